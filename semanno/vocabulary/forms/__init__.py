"""The forms that a vocabulary's file can have. To add one, write its module and name it in `FORMS`."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from semanno.errors import SemannoError
from semanno.papers.archives import unpacked
from semanno.papers.problems import Problem
from semanno.papers.source import Source
from semanno.vocabulary.assembly import assemble
from semanno.vocabulary.forms import annif, cso_csv, obo, owl_xml, rdf, sheet
from semanno.vocabulary.statements import Statements
from semanno.vocabulary.vocabulary import Vocabulary

MAX_FILE_SIZE = 2 << 30


class Form(NamedTuple):
    recognises: Callable[[Source], bool]
    read: Callable[[Source, Statements], None]


FORMS = {
    "OWL/XML": Form(owl_xml.recognises, owl_xml.read),
    "OBO": Form(obo.recognises, obo.read),
    "CSO's CSV": Form(cso_csv.recognises, cso_csv.read),
    "Annif's subject file": Form(annif.recognises, annif.read),
    "SKOS or OWL in an RDF syntax": Form(rdf.recognises, rdf.read),
    "a spreadsheet with a column headed “label” or “level 1”": Form(sheet.recognises, sheet.read),
}
"""In the order in which they are tried."""


def read_file(path: Path, *, name: str, origin: str, encoding: str | None) -> Vocabulary:
    """All files of an archive make one vocabulary."""
    if path.stat().st_size > MAX_FILE_SIZE:
        raise SemannoError(f"It is larger than the limit of {MAX_FILE_SIZE >> 30} GB. Load a part of it.")
    if not path.stat().st_size:
        raise SemannoError("The file is empty.")
    statements = Statements(name)
    read = []
    with path.open("rb") as file:
        for source in unpacked(file, origin):
            if isinstance(source, Problem):
                raise SemannoError(source.message)
            source.encoding = encoding
            if form := next((form for form in FORMS.values() if form.recognises(source)), None):
                _read_member(form, source, statements, member=source.name.removeprefix(origin).lstrip("/"))
                read.append(source.name)
            else:
                statements.notes.add("Files that are no vocabulary, left out", source.name)
    if not read:
        raise SemannoError(
            f"It is in none of the forms that are read: {'; '.join(FORMS)}. Save it as one of them."
        )
    return assemble(statements, origin=" ".join(read))


def _read_member(form: Form, source: Source, statements: Statements, *, member: str) -> None:
    try:
        form.read(source, statements)
    except SemannoError as error:
        if not member:
            raise
        raise SemannoError(f"{member}: {error}") from error
