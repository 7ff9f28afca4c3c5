"""OWL classes as concepts."""

import re
from collections.abc import Iterator

from semanno.vocabulary.iris import OBO_IN_OWL, OWL, RDFS, spaced, words_in
from semanno.vocabulary.roles import Role
from semanno.vocabulary.statements import BLANK, Statements

CLASS_TYPES = (OWL + "Class", RDFS + "Class", OWL + "DeprecatedClass")
_OBSOLETE = {OWL + "DeprecatedClass", OBO_IN_OWL + "ObsoleteClass"}
_BUILT_IN = (
    BLANK,
    "http://www.w3.org/1999/",
    "http://www.w3.org/2000/",
    OWL,
    "http://www.w3.org/2004/02/skos/",
    "http://www.w3.org/2008/05/skos-xl",
    OBO_IN_OWL,
)
_RUN_TOGETHER = re.compile(r"(?:[A-Z][a-z]+){2,}|[^\W_]+(?:_[^\W_]+)+")


def classes_in(statements: Statements) -> set[str]:
    """Those declared, and those with a superclass and a label. Others belong to an import."""
    declared = set[str]().union(*(statements.instances[kind] for kind in CLASS_TYPES))
    described = statements.links[Role.SUPERCLASS].keys() & statements.texts[Role.NAME].keys()
    return {iri for iri in declared | described if not iri.startswith(_BUILT_IN)}


def restate_classes(statements: Statements, classes: set[str]) -> None:
    """Says in SKOS's terms what the axioms say. No reasoner runs."""
    for iri in sorted(classes):
        for role, target in _links(statements, iri):
            if role is Role.BROADER and target in _OBSOLETE:
                statements.add_text(iri, Role.DEPRECATED, "true")
            elif not target.startswith(_BUILT_IN):
                statements.add_link(iri, role, target)
        if iri in statements.instances[OWL + "DeprecatedClass"]:
            statements.add_text(iri, Role.DEPRECATED, "true")
        _add_implied_labels(statements, iri)
    for iri in sorted(statements.instances[OWL + "NamedIndividual"] - classes):
        statements.notes.add("Individuals, which are no concepts", words_in(iri))


def _links(statements: Statements, iri: str) -> Iterator[tuple[Role, str]]:
    """A class defined as "A and has some B" is below A and related to B."""
    equivalents = statements.targets(iri, Role.EQUIVALENT)
    yield from ((Role.RELATED, node) for node in equivalents)
    waiting = [*statements.targets(iri, Role.SUPERCLASS), *statements.targets(iri, Role.PART)]
    waiting += (node for node in equivalents if node.startswith(BLANK))
    seen = set()
    while waiting:
        node = waiting.pop()
        if not node.startswith(BLANK):
            yield Role.BROADER, node
        elif node not in seen:
            seen.add(node)
            waiting += statements.targets(node, Role.PART)
            yield from ((Role.RELATED, value) for value in statements.targets(node, Role.SOME_VALUES))


def _add_implied_labels(statements: Statements, iri: str) -> None:
    """In Protégé the IRI is often the name, with labels only for translations, or written like IRIs."""
    labels = statements.labels(iri, Role.PREFERRED) + statements.labels(iri, Role.NAME)
    for label in labels:
        if _RUN_TOGETHER.fullmatch(label.text):
            statements.add_text(iri, Role.HIDDEN, spaced(label.text), label.language)
    name = words_in(iri)
    has_english = any(label.language.partition("-")[0] in ("", "en") for label in labels)
    is_new = name.casefold() not in {spaced(label.text).casefold() for label in labels}
    if labels and not has_english and is_new and re.fullmatch(r"[^\W\d]{2,}(?:[ -][^\W\d]+)*", name):
        statements.add_text(iri, Role.NAME, name)
