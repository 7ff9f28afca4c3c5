"""Concepts from a spreadsheet's entries, which name each other by label or id."""

import re
from collections import defaultdict
from collections.abc import Iterator

from semanno.errors import SemannoError
from semanno.vocabulary.concept import Label, label_key
from semanno.vocabulary.forms.sheet.entries import Entry
from semanno.vocabulary.iris import SKOS, is_absolute, segment
from semanno.vocabulary.roles import Role
from semanno.vocabulary.statements import Statements

_LISTS = {"synonym": Role.ALTERNATIVE, "hidden": Role.HIDDEN}
_LINKS = {"parent": Role.BROADER, "related": Role.RELATED, "replaced": Role.REPLACED_BY}
_SEPARATOR = re.compile(r"[;|\n；、]")
_COMMA = re.compile(r"(?<!\d),|,(?!\d)|，")
_YES = {"true", "yes", "y", "x", "1", "deprecated", "obsolete", "是"}
_NOTHING = {"", "-", "–", "—", "n/a", "none", "null", "nan"}


def add_entries(entries: list[Entry], statements: Statements) -> None:
    entries.sort(key=lambda entry: len(entry.steps()))  # A level's own row, with its id, may come last.
    sheet = _Sheet(statements)
    concepts = [sheet.add_concept(entry) for entry in entries]
    listed = [text for entry in entries for column, text in entry.cells if column.meaning in _LISTS]
    separator = _SEPARATOR if any(map(_SEPARATOR.search, listed)) else _COMMA
    for iri, entry in zip(concepts, entries, strict=True):
        sheet.add_texts(iri, entry, separator)
    for iri, entry in zip(concepts, entries, strict=True):
        sheet.add_links(iri, entry)


class _Sheet:
    def __init__(self, statements: Statements) -> None:
        self._statements = statements
        self._by_id: dict[str, str] = {}
        self._by_label = defaultdict[str, set[str]](set)
        self._by_synonym = defaultdict[str, set[str]](set)
        self._by_path: dict[tuple[str, ...], str] = {}

    def add_concept(self, entry: Entry) -> str:
        """With the levels above it. A concept is known by its id, or else by its label and those levels'."""
        steps = entry.steps()
        if not steps:
            raise SemannoError(f"{entry.place}: The row has no label. Give it one, or delete the row.")
        identifier = next((_identifier(label.text) for label in entry.labels("id")), "")
        path: tuple[str, ...] = ()
        for labels in steps:
            parent, path = self._by_path.get(path), (*path, label_key(labels[0].text))
            if identifier and labels is steps[-1]:
                iri = identifier if is_absolute(identifier) else self._minted(identifier)
                self._by_id[identifier] = self._by_path[path] = iri
            iri = self._by_path.setdefault(path, self._minted(*path))
            self._declare(iri, labels)
            if parent:
                self._statements.add_link(iri, Role.BROADER, parent)
        return iri

    def add_texts(self, iri: str, entry: Entry, separator: re.Pattern[str]) -> None:
        for column, text in entry.cells:
            if column.meaning in _LISTS:
                for synonym in _items(text, separator):
                    self._statements.add_text(iri, _LISTS[column.meaning], synonym, column.language)
                    self._by_synonym[label_key(synonym)].add(iri)
            elif column.meaning == "definition":
                self._statements.add_text(iri, Role.DEFINITION, text, column.language)
            elif column.meaning == "deprecated" and text.casefold() in _YES:
                self._statements.add_text(iri, Role.DEPRECATED, "true")

    def add_links(self, iri: str, entry: Entry) -> None:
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
        return self._by_label.get(label_key(name)) or self._by_synonym.get(label_key(name), set())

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
        self._declare(iri := self._minted(label_key(name)), [Label(name)])
        return iri

    def _declare(self, iri: str, labels: list[Label]) -> None:
        self._statements.add_link(iri, Role.TYPE, SKOS + "Concept")
        for label in labels:
            self._statements.add_text(iri, Role.PREFERRED, label.text, label.language)
            self._by_label[label_key(label.text)].add(iri)

    def _minted(self, *steps: str) -> str:
        return self._statements.namespace + "/".join(map(segment, steps))


def _identifier(text: str) -> str:
    """pandas writes 7 as 7.0 in a column that has empty cells."""
    return re.sub(r"^(\d+)\.0$", r"\1", text.strip("<>"))


def _items(text: str, separator: re.Pattern[str]) -> list[str]:
    return [item for item in map(str.strip, separator.split(text)) if item.casefold() not in _NOTHING]
