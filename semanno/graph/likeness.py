"""Resources that the shapes cannot tell apart. If one of them is valid, all are.

pySHACL takes a millisecond a resource, and a million resources come in some thousand kinds.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache

import rdflib
from pyoxigraph import Literal, NamedNode, Store, Triple
from rdflib import SH

from semanno.graph.terms import node

UNDERSTOOD = {
    *(SH[name] for name in ("targetSubjectsOf", "property", "path", "message", "or", "not")),
    *(SH[name] for name in ("nodeKind", "class", "datatype", "minCount", "maxCount", "pattern", "minLength")),
    *(SH[name] for name in ("in", "hasValue", "minInclusive", "maxInclusive", "lessThan")),
}
"""The terms that the shapes may use. For another one, `Likeness` must keep what it looks at."""

_TYPE, _STRING = node("rdf:type"), node("xsd:string")
_REMEMBERED = 1 << 16


class Likeness:
    def __init__(self, shapes: rdflib.Graph, store: Store) -> None:
        self._store = store
        self._classes = lru_cache(_REMEMBERED)(self._classes_of)
        self._all_patterns = _patterns_in(shapes)
        self._patterns = defaultdict[NamedNode, list[re.Pattern[str]]](list)
        self._enumerated = {_TYPE}
        for shape, path in shapes.subject_objects(SH.path):
            constraints = shapes.cbd(shape)  # With those nested in it.
            self._patterns[NamedNode(str(path))] += _patterns_in(constraints)
            if {SH["in"], SH.hasValue} & set(constraints.predicates()):
                self._enumerated.add(NamedNode(str(path)))
        bounds = shapes.objects(None, SH.minCount | SH.maxCount | SH.minLength)
        self._many = 1 + max(int(str(bound)) for bound in bounds)

    def of(self, resource: Sequence[Triple]) -> Hashable:
        """For all the triples of one subject."""
        subject = resource[0].subject
        if not isinstance(subject, NamedNode):
            return subject
        counts = Counter([self._of_statement(triple.predicate, triple.object) for triple in resource])
        said = frozenset([(statement, min(count, self._many)) for statement, count in counts.items()])
        return said, _matches(self._all_patterns, subject.value)

    def _of_statement(self, predicate: NamedNode, term: object) -> Hashable:
        if predicate in self._enumerated:
            return predicate, term
        if isinstance(term, NamedNode):
            kind: Hashable = self._classes(term)
        elif isinstance(term, Literal) and (term.language or term.datatype == _STRING) and not term.direction:
            kind = term.language
        else:
            return predicate, term  # Numbers and dates are compared, and may not fit their type.
        text, patterns = term.value, self._patterns[predicate]
        return predicate, kind, min(len(text), self._many), _matches(patterns, text) if patterns else ()

    def _classes_of(self, iri: NamedNode) -> frozenset[object]:
        return frozenset([quad.object for quad in self._store.quads_for_pattern(iri, _TYPE, None)])


def _patterns_in(shapes: rdflib.Graph) -> list[re.Pattern[str]]:
    return [re.compile(str(pattern)) for pattern in shapes.objects(None, SH.pattern)]


def _matches(patterns: Sequence[re.Pattern[str]], text: str) -> tuple[bool, ...]:
    return tuple([pattern.search(text) is not None for pattern in patterns])
