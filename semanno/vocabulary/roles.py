"""What each RDF property means to a vocabulary. All other properties are passed over."""

from enum import StrEnum, auto

from semanno.vocabulary.iris import (
    CSO_SCHEMA,
    DC,
    DCTERMS,
    OBO,
    OBO_IN_OWL,
    OWL,
    RDF,
    RDFS,
    SCHEMA,
    SEMANNO,
    SKOS,
    SKOS_XL,
)


class Role(StrEnum):
    TYPE = auto()
    PREFERRED = auto()
    NAME = auto()
    """Preferred in the languages that have no preferred label."""
    ALTERNATIVE = auto()
    HIDDEN = auto()
    UNMATCHED = auto()
    LOOSE_SYNONYM = auto()
    WORDING = auto()
    """The text of a label or definition that is a resource."""
    DEFINITION = auto()
    BROADER = auto()
    NARROWER = auto()
    RELATED = auto()
    CONTRIBUTES_TO = auto()
    PRIMARY = auto()
    """The one among CSO's equivalent topics that stands for them all."""
    SUPERCLASS = auto()
    EQUIVALENT = auto()
    PART = auto()
    """Leads from an intersection of classes, through an RDF list, to its members."""
    SOME_VALUES = auto()
    DEPRECATED = auto()
    REPLACED_BY = auto()
    REPLACES = auto()
    CONSIDER = auto()
    IN_SCHEME = auto()
    IMPORTS = auto()
    TITLE = auto()
    VERSION = auto()
    CREDIT = auto()
    LICENCE = auto()


_PROPERTIES = {
    Role.TYPE: [RDF + "type"],
    Role.PREFERRED: [SKOS + "prefLabel", SKOS_XL + "prefLabel"],
    Role.NAME: [RDFS + "label"],
    Role.ALTERNATIVE: [
        SKOS + "altLabel",
        SKOS_XL + "altLabel",
        OBO_IN_OWL + "hasExactSynonym",
        OBO_IN_OWL + "hasNarrowSynonym",
        OBO + "IAO_0000118",
        "http://www.ebi.ac.uk/efo/alternative_term",
    ],
    Role.HIDDEN: [SKOS + "hiddenLabel", SKOS_XL + "hiddenLabel"],
    Role.UNMATCHED: [SEMANNO + "unmatchedLabel"],
    Role.LOOSE_SYNONYM: [OBO_IN_OWL + "hasBroadSynonym", OBO_IN_OWL + "hasRelatedSynonym"],
    Role.WORDING: [SKOS_XL + "literalForm", RDF + "value"],
    Role.DEFINITION: [SKOS + "definition", OBO_IN_OWL + "hasDefinition", OBO + "IAO_0000115"],
    Role.BROADER: [SKOS + "broader"],
    Role.NARROWER: [SKOS + "narrower", CSO_SCHEMA + "superTopicOf"],
    Role.RELATED: [SKOS + "related"],
    Role.CONTRIBUTES_TO: [CSO_SCHEMA + "contributesTo"],
    Role.PRIMARY: [CSO_SCHEMA + "preferentialEquivalent"],
    Role.SUPERCLASS: [RDFS + "subClassOf"],
    Role.EQUIVALENT: [OWL + "equivalentClass"],
    Role.PART: [OWL + "intersectionOf", RDF + "first", RDF + "rest"],
    Role.SOME_VALUES: [OWL + "someValuesFrom"],
    Role.DEPRECATED: [OWL + "deprecated"],
    Role.REPLACED_BY: [DCTERMS + "isReplacedBy", OBO + "IAO_0100001", OBO_IN_OWL + "replacedBy"],
    Role.REPLACES: [DCTERMS + "replaces", OBO_IN_OWL + "hasAlternativeId"],
    Role.CONSIDER: [OBO_IN_OWL + "consider"],
    Role.IN_SCHEME: [SKOS + "inScheme", SKOS + "topConceptOf"],
    Role.IMPORTS: [OWL + "imports"],
    Role.TITLE: [DCTERMS + "title", DC + "title"],
    Role.VERSION: [OWL + "versionInfo"],
    Role.CREDIT: [DCTERMS + "rights", DC + "rights", SCHEMA + "copyrightNotice"],
    Role.LICENCE: [DCTERMS + "license", SCHEMA + "license", "http://creativecommons.org/ns#license"],
}
ROLES = {iri: role for role, iris in _PROPERTIES.items() for iri in iris}
