"""A spreadsheet of labels, parents and synonyms, as CSV, TSV or a workbook."""

from semanno.errors import SemannoError
from semanno.papers.decoding import Text
from semanno.papers.problems import Problem
from semanno.papers.rows import is_workbook, tables, top_rows
from semanno.papers.source import Source
from semanno.vocabulary.forms.sheet.columns import column_of, header_score
from semanno.vocabulary.forms.sheet.concepts import add_entries
from semanno.vocabulary.forms.sheet.entries import Entry, entries_of
from semanno.vocabulary.statements import Statements


def recognises(source: Source) -> bool:
    if is_workbook(source):
        return True
    if b"\0" in source.opening or source.name.lower().endswith(
        (".md", ".html", ".pdf", ".png", "readme.txt")
    ):
        return False
    return any(_names_concepts(row.cells) for row in top_rows(Text(source).head(), header_score)[1])


def read(source: Source, statements: Statements) -> None:
    entries: list[Entry] = []
    for table in tables(source, header_score):
        if isinstance(table, Problem):
            statements.notes.add("Guessed encodings", table.message)
        elif _names_concepts(table.header.cells):
            entries += entries_of(table, statements.notes)
        else:
            statements.notes.add("Sheets without a label column, left out", table.sheet or source.name)
    if not entries:
        raise SemannoError("It has no rows below a column headed “label” or “level 1”.")
    add_entries(entries, statements)


def _names_concepts(header: list[str]) -> bool:
    return any(column and column.meaning in ("label", "level") for column in map(column_of, header))
