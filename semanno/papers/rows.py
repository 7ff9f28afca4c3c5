"""The tables in a CSV, TSV or spreadsheet file, whatever they are about."""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from semanno.papers.decoding import Text
from semanno.papers.problems import Problem
from semanno.papers.source import MAX_RECORD_SIZE, Source

HeaderScore = Callable[[Sequence[str]], int]
"""How many of a row's cells are headers that the caller knows."""

_SEPARATORS = ",\t;|"
_MAX_TITLE_ROWS = 30
_FENCE = ["```"]  # Ends a table that was copied out of Markdown.
_SURE_SCORE = 4
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


class Row(NamedTuple):
    number: int
    """Counted from 1: its first line in a text file, its row in a workbook."""
    cells: list[str]
    fault: str | None = None
    """Why the cells cannot be trusted."""


@dataclass
class Table:
    above: list[Row]
    """Titles and notes above the header."""
    header: Row
    body: Iterator[Row]
    """All rows below the header, empty ones too."""
    separator: str | None = None
    """None in a workbook."""
    sheet: str | None = None
    """The worksheet's name."""

    @property
    def unit(self) -> str:
        """What a row's number counts, for messages."""
        return "line" if self.sheet is None else f"sheet “{self.sheet}”, row"

    def filled(self, rows: Iterable[Row] | None = None) -> Iterator[Row]:
        """The body without empty rows, and without the header again where files were joined."""
        body = self.body if rows is None else rows
        return (
            row
            for row in body
            if any(map(str.strip, row.cells)) and row.cells not in (self.header.cells, _FENCE)
        )


def is_workbook(source: Source) -> bool:
    return source.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def tables(source: Source, score: HeaderScore) -> Iterator[Table | Problem]:
    """One table for a text file, and one for each worksheet that is not empty."""
    if is_workbook(source):
        from semanno.papers.workbooks import worksheets

        for name, cells in worksheets(source):
            rows = (Row(number, row) for number, row in enumerate(cells, 1))
            yield _table(rows, score, sheet=name)
        return
    text = Text(source)
    yield from text.notes()
    separator = top_rows(text.head(), score)[0]
    # Web of Science never quotes, so a quotation mark there is always part of the text.
    quoted = not source.opening.startswith(b"PT\t")
    yield _table(_rows(text.lines(own_ends=True), separator, quoted=quoted), score, separator=separator)


def top_rows(head: str, score: HeaderScore) -> tuple[str, list[Row]]:
    """The separator that gives the best header, and the first rows split at it."""
    options = {}
    for mark in sorted(_SEPARATORS, key=head[:200].count, reverse=True):
        options[mark] = _top(_rows(io.StringIO(head[: 1 << 16], newline=""), mark), score)
        if options[mark] and score(options[mark][-1].cells) >= _SURE_SCORE:
            return mark, options[mark]
    ranks = {mark: max((_rank(row, score) for row in rows), default=(0, 0)) for mark, rows in options.items()}
    best = max(ranks, key=ranks.__getitem__)
    if ranks[best][0] < 2:  # The header says little, so the rows must agree on their width.
        best = max(options, key=lambda mark: (ranks[mark][0], _agreement(options[mark], score)))
    return best, options[best]


def header_among(rows: Sequence[Row], score: HeaderScore) -> Row:
    return max(rows, key=lambda row: _rank(row, score), default=Row(1, []))


def _rank(row: Row, score: HeaderScore) -> tuple[int, int]:
    return score(row.cells), sum(1 for cell in row.cells if cell.strip())


def _agreement(rows: list[Row], score: HeaderScore) -> tuple[float, int]:
    header = header_among(rows, score)
    below = [row for row in rows if row.cells and row.number >= header.number]
    width = len(header.cells)
    if width < 2 and not score(header.cells):
        return 0, width
    return sum(len(row.cells) == width for row in below) / max(len(below), 2), width


def _top(rows: Iterator[Row], score: HeaderScore) -> list[Row]:
    """The rows among which the header must be."""
    top = []
    filled = 0
    for row in rows:
        top.append(row)
        filled += any(row.cells)
        if filled == _MAX_TITLE_ROWS or (any(row.cells) and score(row.cells) >= _SURE_SCORE):
            break
    return top


def _table(
    rows: Iterator[Row], score: HeaderScore, *, separator: str | None = None, sheet: str | None = None
) -> Table:
    top = _top(rows, score)
    header = header_among(top, score)
    place = top.index(header) if top else 0
    return Table(top[:place], header, chain(top[place + 1 :], rows), separator, sheet)


def _rows(lines: Iterator[str], separator: str, *, quoted: bool = True) -> Iterator[Row]:
    """A stray quotation mark costs one row at most: reading starts again at the line after it."""
    if not quoted:
        yield from (_lone_row(number, line, separator) for number, line in enumerate(lines, 1))
        return
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_SIZE))
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(lines, None)) is not None:
            taken.append(line)
            yield line
            if taken and again:  # Inside a quotation, these lines have led to an error before.
                return

    number = 1
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=True):
                yield Row(number, cells)
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            yield _lone_row(number, taken[0], separator)
            number += 1
            again.extendleft(reversed(taken[1:]))
            taken.clear()


def _lone_row(number: int, line: str, separator: str) -> Row:
    """One line whose quotation marks follow no rule."""
    line = line.rstrip("\r\n")
    if separator == "\t":
        cells = line.split(separator)
    elif line.count('"') % 2:
        return Row(number, line.split(separator), "A quotation mark is opened and never closed.")
    else:
        mark = re.escape(separator)
        cells = re.findall(rf'{mark}((?:"[^"]*+"|[^"{mark}]++)*+)', separator + line)
    return Row(number, [_unquoted(cell) for cell in cells] if '"' in line else cells)


def _unquoted(cell: str) -> str:
    return match[1].replace('""', '"') if (match := _QUOTED.fullmatch(cell)) else cell
