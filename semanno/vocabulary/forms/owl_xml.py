"""OWL/XML, as Protégé saves it."""

import io
import re
from itertools import count

from lxml import etree

from semanno.errors import SemannoError, needs_extra
from semanno.papers.source import Source
from semanno.vocabulary.iris import OWL, is_absolute
from semanno.vocabulary.roles import ROLES
from semanno.vocabulary.statements import BLANK, Statements

MAX_SIZE = 256 << 20
_FIRST_ELEMENT = re.compile(rb"<!--.*?-->|<([\w:.-]+)", re.DOTALL)
_NEEDED = {
    "Prefix",
    "Import",
    "Annotation",
    "Declaration",
    "SubClassOf",
    "EquivalentClasses",
    "AnnotationAssertion",
}


def recognises(source: Source) -> bool:
    names = filter(None, _FIRST_ELEMENT.findall(source.opening))
    return source.opening.startswith(b"<") and next(names, b"").rpartition(b":")[2] == b"Ontology"


def read(source: Source, statements: Statements) -> None:
    with needs_extra("owlxml", "Reading OWL/XML"):
        # Only its parser is used: an owlready2 ontology would fetch its imports.
        from owlready2.owlxml_2_ntriples import parse

    def add_link(subject: str, predicate: str, target: str) -> None:
        if predicate in ROLES:
            statements.add_link(subject, ROLES[predicate], target)

    def add_text(subject: str, predicate: str, value: object, kind: str) -> None:
        if predicate in ROLES:
            statements.add_text(
                subject, ROLES[predicate], str(value), kind[1:] if kind.startswith("@") else ""
            )

    blanks = (f"{BLANK}{source.name} {number}" for number in count())
    try:
        parse(io.BytesIO(_simplified(source, statements.namespace)), add_link, add_text, blanks.__next__)
    except etree.XMLSyntaxError as error:
        raise SemannoError(f"The XML is broken or cut short: {error.msg}") from error
    except SemannoError:
        raise
    except Exception as error:  # owlready2 lets through whatever an unexpected element causes.
        raise SemannoError(
            f"The OWL/XML could not be read ({error.__cause__ or error}). Save it as RDF/XML."
        ) from error


def _simplified(source: Source, namespace: str) -> bytes:
    """With whole IRIs, since owlready2 ignores xml:base and loses the labels of names without a "#"."""
    parser = etree.XMLParser(no_network=True, remove_comments=True, remove_pis=True)
    ontology = etree.fromstring(source.whole(MAX_SIZE), parser)
    ontology.set("ontologyIRI", own := ontology.get("ontologyIRI") or namespace)
    base = ontology.get("{http://www.w3.org/XML/1998/namespace}base") or own
    for axiom in list(ontology):
        if etree.QName(axiom).localname not in _NEEDED:
            ontology.remove(axiom)
    for element in ontology.iter():
        if (iri := element.get("IRI")) is not None and not is_absolute(iri):
            element.set("IRI", base + iri)
        if element.tag == f"{{{OWL}}}IRI" and not is_absolute(element.text or ""):
            element.text = base + (element.text or "")
    return etree.tostring(ontology)
