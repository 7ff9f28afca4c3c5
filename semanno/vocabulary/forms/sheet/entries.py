"""The rows of a vocabulary's spreadsheet, as cells with a meaning."""

from collections.abc import Iterator
from typing import NamedTuple

from semanno.errors import SemannoError
from semanno.papers.decoding import UNDECODED
from semanno.papers.rows import Table
from semanno.vocabulary.concept import Label, label_key
from semanno.vocabulary.forms.sheet.columns import Column, column_of
from semanno.vocabulary.notes import Notes


class Entry(NamedTuple):
    """A row's cells that are not empty."""

    place: str
    cells: list[tuple[Column, str]]

    def labels(self, meaning: str, level: int = 0) -> list[Label]:
        wanted = (meaning, level)
        return [
            Label(text, column.language)
            for column, text in self.cells
            if (column.meaning, column.level) == wanted
        ]

    def steps(self) -> list[list[Label]]:
        """The labels of each level, and then the row's own unless they repeat the last level's."""
        levels = sorted({column.level for column, _ in self.cells if column.meaning == "level"})
        steps, own = [self.labels("level", level) for level in levels], self.labels("label")
        if steps and own and label_key(own[0].text) == label_key(steps[-1][0].text):
            steps.pop()
        return [*steps, own] if own else steps


def entries_of(table: Table, notes: Notes) -> Iterator[Entry]:
    columns, width = _columns(table, notes), len(table.header.cells)
    above: list[tuple[Column, str]] = []
    for row in table.filled():
        place = f"{table.unit} {row.number}"
        if row.fault or UNDECODED.search("".join(row.cells)):
            raise SemannoError(
                f"{place}: {row.fault or 'A byte does not fit the encoding. Save the file as UTF-8.'}"
            )
        if table.separator and any(map(str.strip, row.cells[width:])):
            raise SemannoError(
                f"{place}: It has more cells than the header. Quote cells with {table.separator!r}."
            )
        cells = [
            (columns[i], text.strip()) for i, text in enumerate(row.cells) if i in columns and text.strip()
        ]
        # An outline, or merged cells, leave the upper levels to the rows above.
        if levels := [column.level for column, _ in cells if column.meaning == "level"]:
            cells = [cell for cell in above if cell[0].level < min(levels)] + cells
            above = [cell for cell in cells if cell[0].meaning == "level"]
        if cells:
            yield Entry(place, cells)


def _columns(table: Table, notes: Notes) -> dict[int, Column]:
    columns: dict[int, Column] = {}
    # An IRI is a better identifier than a code beside it.
    headers = sorted(enumerate(table.header.cells), key=lambda item: item[1].casefold() not in ("iri", "uri"))
    for index, header in headers:
        column = column_of(header)
        if column and column.meaning in ("label", "level") and column in columns.values():
            raise SemannoError(
                f"{table.unit} {table.header.number}: “{header}” is a second column of labels. "
                "Head it “parent” or “synonyms”, or give each a level or language: “level 2”, “label@zh”."
            )
        if column and not (column.meaning == "id" and column in columns.values()):
            columns[index] = column
        elif header.strip():
            notes.add("Columns not used", header)
    return dict(sorted(columns.items()))
