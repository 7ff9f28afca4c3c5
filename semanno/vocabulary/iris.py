"""Namespaces, and IRIs: minted, repaired, and read as words."""

import re
from urllib.parse import quote, unquote

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
DC = "http://purl.org/dc/elements/1.1/"
DCTERMS = "http://purl.org/dc/terms/"
SCHEMA = "https://schema.org/"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
CSO_SCHEMA = "http://cso.kmi.open.ac.uk/schema/cso#"
CSO_TOPICS = "https://cso.kmi.open.ac.uk/topics/"
SEMANNO = "https://w3id.org/semanno/terms#"
MINTED = "https://w3id.org/semanno/vocabularies/"

_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z0-9])(?=[A-Z][a-z]{2})")
_NOT_IN_IRI = re.compile(r"%(?![0-9A-Fa-f]{2})|[^\w%:/?@!$&'()*+,;=.~-]")


def namespace_of(name: str) -> str:
    """For the concepts of the vocabulary `name` that bring no IRI of their own."""
    return f"{MINTED}{segment(name)}/"


def segment(text: str) -> str:
    """`text` as one step of a path. Letters of any script stay legible."""
    return re.sub(r"[^\w-]", lambda match: f"%{match[0].encode().hex('%').upper()}", text.replace(" ", "_"))


def is_absolute(text: str) -> bool:
    return bool(re.match(r"[A-Za-z][\w+.-]*://|urn:", text))


def escaped(iri: str) -> str:
    """With percent signs for the characters that no IRI may hold."""
    parts = iri.strip().split("#", 1)
    return "#".join(_NOT_IN_IRI.sub(lambda match: quote(match[0], errors="replace"), part) for part in parts)


def obo_iri(identifier: str, *, ontology: str = "") -> str:
    """`ENVO:00000133` as OBO's own tools expand it."""
    if is_absolute(identifier):
        return identifier
    return OBO + identifier.replace(":", "_", 1) if ":" in identifier else f"{OBO}{ontology}#{identifier}"


def words_in(iri: str) -> str:
    """`…#SeaLevel_rise` gives "Sea Level rise"."""
    return spaced(unquote(re.split(r"[#/:]", iri.rstrip("#/"))[-1])) or iri


def spaced(name: str) -> str:
    return " ".join(_WORD_START.sub(" ", name).replace("_", " ").split())
