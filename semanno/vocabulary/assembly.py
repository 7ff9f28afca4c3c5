"""From statements to a vocabulary, in one order whatever the order and form of its source."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from semanno.errors import SemannoError
from semanno.vocabulary import cso, owl
from semanno.vocabulary.concept import Concept, Deprecated, Label, Scheme, english_first, one_line
from semanno.vocabulary.iris import OWL, SKOS, obo_iri, words_in
from semanno.vocabulary.notes import Notes
from semanno.vocabulary.pruning import nearest_kept
from semanno.vocabulary.roles import Role
from semanno.vocabulary.statements import BLANK, Statements
from semanno.vocabulary.vocabulary import Vocabulary

Links = defaultdict[str, set[str]]


def assemble(statements: Statements, *, origin: str) -> Vocabulary:
    """`origin` is the name of the source, which is all that tells CSO's version."""
    iris = _concept_iris(statements, origin)
    deprecated = {iri for iri in iris if _is_deprecated(statements, iri)}
    in_use = iris - deprecated
    if not in_use:
        raise SemannoError("It has no SKOS concept, OWL class or OBO term in use.")
    for ontology in sorted(set[str]().union(*statements.links[Role.IMPORTS].values())):
        statements.notes.add("Imports, not fetched", ontology)
    vocabulary = Vocabulary(
        statements.name,
        _scheme(statements),
        _concepts(statements, in_use, iris),
        deprecated=[_deprecated(statements, iri) for iri in sorted(deprecated)],
    )
    _note_shape(vocabulary, statements.notes)
    vocabulary.notes = statements.notes.lines()
    return vocabulary


def _concept_iris(statements: Statements, origin: str) -> set[str]:
    if statements.instances[cso.TOPIC]:
        version = re.search(r"(?i)cso[._ -]?v?(\d+(?:\.\d+)+)", origin)
        return cso.restate_topics(statements, version=version[1] if version else "")
    concepts, classes = _skos_concepts(statements), owl.classes_in(statements)
    # A thesaurus may declare a few classes for its own use, and an ontology a few concepts.
    if len(classes) > len(concepts):
        owl.restate_classes(statements, classes)
        concepts, classes = classes, concepts
    for iri in sorted(classes - concepts):
        statements.notes.add("Left out, as SKOS concepts and OWL classes are mixed and these are fewer", iri)
    return concepts


def _skos_concepts(statements: Statements) -> set[str]:
    """Those declared, and those with a label and a place in a hierarchy or scheme."""
    links, instances = statements.links, statements.instances
    kinds = [kind for kind, supers in links[Role.SUPERCLASS].items() if SKOS + "Concept" in supers]
    declared = instances[SKOS + "Concept"].union(*(instances[kind] for kind in kinds))
    placed = set(links[Role.IN_SCHEME]).union(
        *(links[role] for role in (Role.BROADER, Role.NARROWER)),
        *(targets for role in (Role.BROADER, Role.NARROWER) for targets in links[role].values()),
    )
    placed = placed.difference(*instances.values())
    concepts = declared | {iri for iri in placed if statements.labels(iri, Role.PREFERRED)}
    blank = {node for node in concepts if node.startswith(BLANK)}
    for label in sorted(statements.text(node, Role.PREFERRED, Role.NAME) for node in blank):
        statements.notes.add("Concepts without an IRI, left out", label)
    return concepts - blank


def _is_deprecated(statements: Statements, iri: str) -> bool:
    is_marked = statements.text(iri, Role.DEPRECATED).lower() in ("true", "1")
    return is_marked or bool(_references(statements, iri, Role.REPLACED_BY))


def _concepts(statements: Statements, in_use: set[str], known: set[str]) -> list[Concept]:
    broader = _links(statements, known, Role.BROADER, inverse=Role.NARROWER)
    related = _links(statements, known, Role.RELATED, inverse=Role.RELATED)
    contributions = _links(statements, known, Role.CONTRIBUTES_TO)
    concepts = []
    for iri in sorted(in_use):
        preferred, surplus = _preferred(statements, iri)
        alternative = {*surplus, *statements.labels(iri, Role.ALTERNATIVE)}.difference(preferred)
        hidden = set(statements.labels(iri, Role.HIDDEN)).difference(preferred, alternative)
        unmatched = set(statements.labels(iri, Role.UNMATCHED)).intersection(preferred)
        has_others = bool(alternative or hidden) or len(unmatched) < len(preferred)
        for label in statements.labels(iri, Role.LOOSE_SYNONYM):
            statements.notes.add("Broad and related synonyms, not matched", label.text)
        concept = Concept(
            iri,
            preferred=preferred,
            alternative=_in_order(alternative),
            hidden=_in_order(hidden),
            unmatched=_in_order(unmatched) if has_others else (),
            broader=nearest_kept(iri, lambda child: broader.get(child, ()), in_use),
            related=tuple(sorted(related.pop(iri, set()) & in_use)),
            contributes_to=tuple(sorted(contributions.pop(iri, set()) & in_use)),
            definition=statements.text(iri, Role.DEFINITION),
            replaces=tuple(old for old in _references(statements, iri, Role.REPLACES) if old not in in_use),
        )
        concepts.append(concept)
    return concepts


def _preferred(statements: Statements, iri: str) -> tuple[tuple[Label, ...], list[Label]]:
    """One label for each language, and those left over."""
    labels = statements.labels(iri, Role.PREFERRED) + statements.labels(iri, Role.NAME)
    if not labels and re.search(r"\d", words_in(iri)):  # A synonym is a better name than a number.
        labels = statements.labels(iri, Role.ALTERNATIVE)[:1]
    if not labels:
        labels = [_label_from(iri)]
        statements.notes.add("Concepts without a label, named after their IRI", labels[0].text)
    chosen = {label.language: label for label in reversed(labels)}
    return _in_order(chosen.values()), [label for label in labels if label != chosen[label.language]]


def _label_from(iri: str) -> Label:
    return Label(one_line(words_in(iri)) or iri)


def _in_order(labels: Iterable[Label]) -> tuple[Label, ...]:
    return tuple(sorted(labels, key=english_first))


def _links(statements: Statements, known: set[str], role: Role, *, inverse: Role | None = None) -> Links:
    links = Links(set)
    for stated in dict.fromkeys((role, inverse or role)):
        for subject, targets in statements.links[stated].items():
            for target in targets if subject in known else ():
                if target not in known:
                    statements.notes.add("Links to concepts that are not described, dropped", target)
                elif target != subject:
                    if stated is role:
                        links[subject].add(target)
                    if stated is inverse:
                        links[target].add(subject)
    return links


def _references(statements: Statements, iri: str, role: Role) -> tuple[str, ...]:
    """OBO ontologies often give a replacement as text: "ENVO:00000133"."""
    spelt = (statements.iri(obo_iri(label.text)) for label in statements.texts[role].get(iri, ()))
    targets = {*statements.targets(iri, role), *spelt} - {iri}
    return tuple(sorted(target for target in targets if not target.startswith(BLANK)))


def _deprecated(statements: Statements, iri: str) -> Deprecated:
    labels = statements.labels(iri, Role.PREFERRED) or statements.labels(iri, Role.NAME)
    label = labels[0] if labels else _label_from(iri)
    replaced_by, consider = (_references(statements, iri, role) for role in (Role.REPLACED_BY, Role.CONSIDER))
    return Deprecated(iri, label, replaced_by, consider)


def _scheme(statements: Statements) -> Scheme:
    """Of several schemes, the one with most concepts."""
    sizes = Counter(iri for schemes in statements.links[Role.IN_SCHEME].values() for iri in schemes)
    schemes = statements.instances[SKOS + "ConceptScheme"] or statements.instances[OWL + "Ontology"] or sizes
    named = sorted(iri for iri in schemes if not iri.startswith(BLANK))
    iri = max(named, key=sizes.__getitem__, default=statements.namespace)
    licences = [link for link in statements.targets(iri, Role.LICENCE) if not link.startswith(BLANK)]
    return Scheme(
        iri,
        title=statements.text(iri, Role.TITLE, Role.PREFERRED, Role.NAME) or statements.name,
        version=statements.text(iri, Role.VERSION),
        credit=statements.text(iri, Role.CREDIT),
        licence=min(licences, default=statements.text(iri, Role.LICENCE)),
    )


def _note_shape(vocabulary: Vocabulary, notes: Notes) -> None:
    ancestors = vocabulary.climbed(limited=True)
    for concept, is_own_ancestor in zip(vocabulary.concepts, ancestors.diagonal(), strict=True):
        if is_own_ancestor:
            notes.add("Concepts in a cycle", concept.label)
        if len(concept.broader) > 1:
            notes.add("Concepts with several parents", concept.label)
    for old in vocabulary.deprecated:
        notes.add("Deprecated concepts, not matched", old.label.text)
