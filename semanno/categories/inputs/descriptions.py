"""Categories by name and description: a sheet, JSON, or lines of "Name: description"."""

import re
from collections.abc import Iterator, Sequence

import msgspec

from semanno.categories.examples import Category
from semanno.papers import InputError
from semanno.papers.columns import known_columns, plain
from semanno.papers.decoding import Text
from semanno.papers.formats import format_of
from semanno.papers.rows import Table, tables
from semanno.papers.source import HEAD_SIZE, Source

_NAMES = ("category", "categories", "categoryname", "name", "label", "track", "trackname", "chapter", "topic")
_DESCRIPTIONS = ("description", "descriptions", "definition", "scope")
_LONGEST_NAME = 150
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")
_AFTER_NAME = re.compile(r":(?!\d)|\t|\s[-–—]\s")


def parse_category(line: str) -> Category:
    name, *description = _AFTER_NAME.split(_BULLET.sub("", line).strip(), maxsplit=1)
    return Category(name.strip(), "".join(description).strip())


def described_categories(source: Source) -> list[Category]:
    """Empty if the file holds papers."""
    if len(source.head) >= HEAD_SIZE:
        return []
    try:
        form = format_of(source)
    except InputError:
        return []
    if form == "sheet":
        found = [table for table in tables(source, _header_score) if isinstance(table, Table)]
        if any(_has_papers(table.header.cells) for table in found):
            return []
        return [category for table in found for category in _in_table(source, table)]
    if form == "json":
        return _in_json(Text(source).whole(HEAD_SIZE))
    if form == "text":
        lines = [parse_category(line) for line in Text(source).whole(HEAD_SIZE).splitlines() if line.strip()]
        is_paper = any(len(c.label) > _LONGEST_NAME or plain(c.label) == "abstract" for c in lines)
        return [] if is_paper else lines
    return []


def _header_score(cells: Sequence[str]) -> int:
    return sum(plain(cell) in _NAMES + _DESCRIPTIONS for cell in cells) + _has_papers(cells)


def _has_papers(header: Sequence[str]) -> bool:
    others = [cell for cell in header if plain(cell) not in _DESCRIPTIONS]
    return bool({"title", "abstract"} & known_columns(others, {}).keys())


def _column(header: Sequence[str], names: Sequence[str]) -> int | None:
    cells = list(map(plain, header))
    return next((cells.index(name) for name in names if name in cells), None)


def _in_table(source: Source, table: Table) -> Iterator[Category]:
    header = table.header.cells
    name, description = _column(header, _NAMES), _column(header, _DESCRIPTIONS)
    if name is None or (description is None and sum(map(bool, header)) > 1):
        return
    for row in table.filled():
        cells = row.cells + [""] * len(header)
        fault = row.fault or ("The category has no name." if not cells[name].strip() else None)
        if any(map(str.strip, cells[len(header) :])):
            fault = f"The row has too many cells. Put text with {table.separator!r} in quotation marks."
        if fault:
            raise InputError(str(source.skip(f"{table.unit} {row.number}", fault)))
        yield Category(cells[name], "" if description is None else cells[description])


def _in_json(text: str) -> list[Category]:
    """{"Name": "description"}, or records in a list or one a line."""
    try:
        values = msgspec.json.Decoder(dict[str, str] | list[dict[str, str]]).decode_lines(text)
    except msgspec.DecodeError:
        return []
    categories: list[Category] = []
    for record in (each for value in values for each in (value if isinstance(value, list) else [value])):
        keys, cells = list(record), list(record.values())
        name, description = _column(keys, _NAMES), _column(keys, _DESCRIPTIONS)
        if _has_papers(keys):
            return []
        if name is None:
            categories += map(Category, keys, cells)
        else:
            categories.append(Category(cells[name], "" if description is None else cells[description]))
    return categories
