"""The Computer Science Ontology's topics as concepts: each set of equivalent topics becomes one."""

from __future__ import annotations

from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from semanno.vocabulary.concept import Scheme
from semanno.vocabulary.iris import CSO_SCHEMA, CSO_TOPICS, SKOS
from semanno.vocabulary.roles import Role
from semanno.vocabulary.vocabulary import levels

if TYPE_CHECKING:  # It brings Oxigraph, which a vocabulary from the cache does without.
    from semanno.vocabulary.statements import Statements

TOPIC = CSO_SCHEMA + "Topic"
SCHEME = "https://cso.kmi.open.ac.uk/"
TITLE = "Computer Science Ontology"
CREDIT = "Computer Science Ontology © Knowledge Media Institute, The Open University"
_LICENCE = "https://creativecommons.org/licenses/by/4.0/"


def is_cso(scheme: Scheme) -> bool:
    """Any release, a branch of one too. Those have IRIs of their own, and anyone may use the title."""
    return scheme.credit.startswith(CREDIT)


def topic_iri(label: str) -> str:
    return CSO_TOPICS + quote(label.replace(" ", "_"), safe="")


def topic_label(iri: str) -> str:
    return unquote(iri.removeprefix(CSO_TOPICS)).replace("_", " ")


def restate_topics(statements: Statements, *, version: str) -> set[str]:
    """Says in SKOS's terms what CSO says, and gives the concepts."""
    primary = {topic: _primary(statements, topic) for topic in sorted(statements.instances[TOPIC])}
    names = statements.texts.pop(Role.NAME, {})
    for topic, concept in primary.items():
        role = Role.PREFERRED if topic == concept else Role.ALTERNATIVE
        for text in [label.text for label in names.get(topic, ())] or [topic_label(topic)]:
            statements.add_text(concept, role, text, "en")
    for role in (Role.NARROWER, Role.CONTRIBUTES_TO):
        for topic, targets in statements.links.pop(role, {}).items():
            concept = primary.get(topic, topic)
            for target in sorted({primary.get(target, target) for target in targets} - {concept}):
                statements.add_link(concept, role, target)
    statements.add_link(SCHEME, Role.TYPE, SKOS + "ConceptScheme")
    statements.add_link(SCHEME, Role.LICENCE, _LICENCE)
    for role, text in (
        (Role.TITLE, TITLE),
        (Role.VERSION, version),
        (Role.CREDIT, CREDIT),
    ):
        statements.add_text(SCHEME, role, text)
    return set(primary.values())


def _primary(statements: Statements, topic: str) -> str:
    chain = [topic]
    for _ in levels():
        following = min(statements.targets(chain[-1], Role.PRIMARY), default=chain[-1])
        if following in chain:
            break
        chain.append(following)
    return min(chain[chain.index(following) :])
