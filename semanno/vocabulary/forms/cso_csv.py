"""The Computer Science Ontology's tables of triples: of labels up to 3.1, of IRIs since."""

import csv
import re

from semanno.errors import SemannoError
from semanno.papers.source import Source
from semanno.vocabulary.cso import TOPIC, topic_iri
from semanno.vocabulary.forms.text import lines_of
from semanno.vocabulary.roles import ROLES, Role
from semanno.vocabulary.statements import Statements

_ROW = re.compile(rb'([;,\t])"?(?:klink:\w+|<http://cso\.kmi\.open\.ac\.uk/schema/cso#\w+>)"?\1')
_KLINK = {
    "klink:broaderGeneric": Role.NARROWER,
    "klink:primaryLabel": Role.PRIMARY,
    "klink:contributesTo": Role.CONTRIBUTES_TO,
}


def recognises(source: Source) -> bool:
    return bool(_ROW.search(source.opening)) and not re.match(rb"<[^<>]*>\t<", source.opening)


def read(source: Source, statements: Statements) -> None:
    separator = _ROW.findall(source.opening)[0].decode()
    rows = csv.reader(lines_of(source), delimiter=separator)
    try:
        for row in filter(any, rows):
            subject, predicate, value = row
            if predicate.startswith("<"):
                _add_iris(statements, subject.strip("<>"), predicate.strip("<>"), value)
            else:
                _add_labels(statements, subject, predicate, value)
    except (ValueError, csv.Error) as error:
        raise SemannoError(
            f"line {rows.line_num}: A row of CSO has three cells. Fetch the file again."
        ) from error


def _add_iris(statements: Statements, subject: str, predicate: str, value: str) -> None:
    role = ROLES.get(predicate)
    if role is Role.NAME:
        statements.add_text(subject, role, value.removesuffix(" .").removesuffix("@en"))
    elif role:
        statements.add_link(subject, role, value.strip("<>"))


def _add_labels(statements: Statements, label: str, relation: str, value: str) -> None:
    if relation == "rdfs:label":
        statements.add_link(topic_iri(label), Role.TYPE, TOPIC)
        statements.add_text(topic_iri(label), Role.NAME, value)
    elif relation in _KLINK:
        statements.add_link(topic_iri(label), _KLINK[relation], topic_iri(value))
