"""Annif's subject file: lines of an IRI in angle brackets, a tab and a label, with no header."""

import re

from semanno.errors import SemannoError
from semanno.papers.source import Source
from semanno.vocabulary.forms.text import lines_of
from semanno.vocabulary.iris import SKOS
from semanno.vocabulary.roles import Role
from semanno.vocabulary.statements import Statements


def recognises(source: Source) -> bool:
    return bool(re.match(rb"<\w+:[^<>\n]+>\t(?!a\s)[^<\s]", source.opening))


def read(source: Source, statements: Statements) -> None:
    for number, line in enumerate(lines_of(source), 1):
        if subject := re.match(r"<([^<>]+)>\t([^\t]+)", line):
            statements.add_link(subject[1], Role.TYPE, SKOS + "Concept")
            statements.add_text(subject[1], Role.PREFERRED, subject[2])
        elif line.strip():
            raise SemannoError(f"line {number}: It is not of the form “<IRI>, a tab, a label”.")
