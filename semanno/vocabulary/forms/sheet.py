"""A spreadsheet of labels, parents and synonyms, as CSV, TSV or a workbook."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from semanno.errors import SemannoError
from semanno.papers.decoding import Text
from semanno.papers.problems import Problem
from semanno.papers.rows import Table, is_workbook, tables, top_rows
from semanno.papers.source import Source
from semanno.vocabulary.concept import Label, folded
from semanno.vocabulary.forms.sheet_columns import Column, column_of, header_score
from semanno.vocabulary.forms.text import is_garbled
from semanno.vocabulary.iris import SKOS, is_absolute, segment
from semanno.vocabulary.roles import Role
from semanno.vocabulary.statements import Statements

_LISTS = {"synonym": Role.ALTERNATIVE, "hidden": Role.HIDDEN}
_LINKS = {"parent": Role.BROADER, "related": Role.RELATED, "replaced": Role.REPLACED_BY}
_SEPARATOR = re.compile(r"[;|\n；、]")
_COMMA = re.compile(r"(?<!\d),|,(?!\d)|，")
_YES = {"true", "yes", "y", "x", "1", "deprecated", "obsolete", "是"}
_NOTHING = {"", "-", "–", "—", "n/a", "none", "null", "nan"}


class _Entry(NamedTuple):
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
        if steps and own and folded(own[0].text) == folded(steps[-1][0].text):
            steps.pop()
        return [*steps, own] if own else steps


def recognises(source: Source) -> bool:
    if is_workbook(source):
        return True
    if b"\0" in source.opening or source.name.lower().endswith(
        (".md", ".html", ".pdf", ".png", "readme.txt")
    ):
        return False
    return any(_names_concepts(row.cells) for row in top_rows(Text(source).head(), header_score)[1])


def read(source: Source, statements: Statements) -> None:
    entries: list[_Entry] = []
    for table in tables(source, header_score):
        if isinstance(table, Problem):
            statements.notes.add("Guessed encodings", table.message)
        elif _names_concepts(table.header.cells):
            entries += _entries(table, statements)
        else:
            statements.notes.add("Sheets without a label column, left out", table.sheet or source.name)
    if not entries:
        raise SemannoError("It has no rows below a column headed “label” or “level 1”.")
    entries.sort(key=lambda entry: len(entry.steps()))  # A level's own row, with its id, may come last.
    sheet = _Sheet(statements)
    concepts = [sheet.add_concept(entry) for entry in entries]
    listed = [text for entry in entries for column, text in entry.cells if column.meaning in _LISTS]
    separator = _SEPARATOR if any(map(_SEPARATOR.search, listed)) else _COMMA
    for iri, entry in zip(concepts, entries, strict=True):
        sheet.add_texts(iri, entry, separator)
    for iri, entry in zip(concepts, entries, strict=True):
        sheet.add_links(iri, entry)


def _names_concepts(header: list[str]) -> bool:
    return any(column and column.meaning in ("label", "level") for column in map(column_of, header))


def _columns(table: Table, statements: Statements) -> dict[int, Column]:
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
            statements.notes.add("Columns not used", header)
    return dict(sorted(columns.items()))


def _entries(table: Table, statements: Statements) -> Iterator[_Entry]:
    columns, width = _columns(table, statements), len(table.header.cells)
    above: list[tuple[Column, str]] = []
    for row in table.filled():
        place = f"{table.unit} {row.number}"
        if row.fault or is_garbled("".join(row.cells)):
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
            yield _Entry(place, cells)


class _Sheet:
    def __init__(self, statements: Statements) -> None:
        self._statements = statements
        self._by_id: dict[str, str] = {}
        self._by_label = defaultdict[str, set[str]](set)
        self._by_synonym = defaultdict[str, set[str]](set)
        self._by_path: dict[tuple[str, ...], str] = {}

    def add_concept(self, entry: _Entry) -> str:
        """With the levels above it. A concept is known by its id, or else by its label and those levels'."""
        steps = entry.steps()
        if not steps:
            raise SemannoError(f"{entry.place}: The row has no label. Give it one, or delete the row.")
        identifier = next((_identifier(label.text) for label in entry.labels("id")), "")
        path: tuple[str, ...] = ()
        for labels in steps:
            parent, path = self._by_path.get(path), (*path, folded(labels[0].text))
            if identifier and labels is steps[-1]:
                iri = identifier if is_absolute(identifier) else self._minted(identifier)
                self._by_id[identifier] = self._by_path[path] = iri
            iri = self._by_path.setdefault(path, self._minted(*path))
            self._declare(iri, labels)
            if parent:
                self._statements.add_link(iri, Role.BROADER, parent)
        return iri

    def add_texts(self, iri: str, entry: _Entry, separator: re.Pattern[str]) -> None:
        for column, text in entry.cells:
            if column.meaning in _LISTS:
                for synonym in _items(text, separator):
                    self._statements.add_text(iri, _LISTS[column.meaning], synonym, column.language)
                    self._by_synonym[folded(synonym)].add(iri)
            elif column.meaning == "definition":
                self._statements.add_text(iri, Role.DEFINITION, text, column.language)
            elif column.meaning == "deprecated" and text.casefold() in _YES:
                self._statements.add_text(iri, Role.DEPRECATED, "true")

    def add_links(self, iri: str, entry: _Entry) -> None:
        for column, text in entry.cells:
            if column.meaning in _LINKS:
                for name in self._names(text):
                    self._statements.add_link(
                        iri, _LINKS[column.meaning], self._target(name, iri, entry.place)
                    )

    def _names(self, text: str) -> Iterator[str]:
        """A label may hold a comma, so commas part only the names of concepts that have rows."""
        for name in [text] if self._named(text) else _items(text, _SEPARATOR):
            parts = _items(name, _COMMA)
            yield from parts if not self._named(name) and all(map(self._named, parts)) else [name]

    def _named(self, name: str) -> set[str]:
        if iri := self._by_id.get(_identifier(name)):
            return {iri}
        return self._by_label.get(folded(name)) or self._by_synonym.get(folded(name), set())

    def _target(self, name: str, own: str, place: str) -> str:
        targets = self._named(name) - {own} or self._named(name)
        if len(targets) > 1:
            raise SemannoError(
                f"{place}: Several concepts are called “{name}”. Give the id of the one meant."
            )
        if targets or is_absolute(name):
            return min(targets, default=name)
        if self._by_id and re.fullmatch(r"\S*\d", name):
            raise SemannoError(f"{place}: No row has the id “{name}”. Add that row, or correct the id.")
        self._statements.notes.add("Concepts that are named but have no row, added", name)
        self._declare(iri := self._minted(folded(name)), [Label(name)])
        return iri

    def _declare(self, iri: str, labels: list[Label]) -> None:
        self._statements.add_link(iri, Role.TYPE, SKOS + "Concept")
        for label in labels:
            self._statements.add_text(iri, Role.PREFERRED, label.text, label.language)
            self._by_label[folded(label.text)].add(iri)

    def _minted(self, *steps: str) -> str:
        return self._statements.namespace + "/".join(map(segment, steps))


def _identifier(text: str) -> str:
    """pandas writes 7 as 7.0 in a column that has empty cells."""
    return re.sub(r"^(\d+)\.0$", r"\1", text.strip("<>"))


def _items(text: str, separator: re.Pattern[str]) -> list[str]:
    return [item for item in map(str.strip, separator.split(text)) if item.casefold() not in _NOTHING]
