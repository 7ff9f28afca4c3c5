"""The user's own sheet with columns added."""

import io
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, Literal

from semanno.papers.formats import format_of
from semanno.papers.paper import Paper
from semanno.papers.problems import InputError, Problem, ProblemHandler
from semanno.papers.readers.sheet import paper_tables, read_rows
from semanno.papers.reading import only_papers, opened
from semanno.papers.rows import Row, Table, is_workbook
from semanno.papers.source import Results, Source
from semanno.papers.writers.cells import write_csv
from semanno.papers.writers.extended import Extended

AddedCells = Callable[[Iterator[Paper]], Iterable[Sequence[object]]]
"""Gives one sequence of cells for each paper, in order. It may read ahead."""
SheetForm = Literal["csv", "tsv", "xlsx"]


def write_sheet(
    path: str | Path,
    header: Sequence[str],
    added_cells: AddedCells,
    out: BinaryIO,
    *,
    form: SheetForm | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    on_problem: ProblemHandler | None = None,
) -> None:
    """Write every row and cell of the sheet at `path`, with the columns `header` added on the right.

    Rows that give no paper are reported and kept. By default a workbook becomes xlsx, and a text file keeps
    its separator.
    """
    source = replace(_only_sheet(path), columns=columns or {}, encoding=encoding)
    try:
        found = list(_extended(source, header, added_cells, on_problem))
    except UnicodeError as error:
        raise InputError(
            f"{source.name} has bytes that are not text. Name its encoding with --encoding."
        ) from error
    if not found:
        raise InputError(f"{source.name} has no table of papers.")
    if form == "xlsx" or (form is None and is_workbook(source)):
        from semanno.papers.writers.workbook import write_workbook

        write_workbook(source, found, out)
    elif len(found) > 1:
        raise InputError(f"{source.name} has papers on {len(found)} sheets, which only xlsx can hold.")
    else:
        first, *others = found[0].cells()
        separator = "\t" if form == "tsv" else found[0].table.separator or ","
        write_csv(first, others, out, separator="," if form == "csv" and separator == "\t" else separator)


def _only_sheet(path: str | Path) -> Source:
    sheets: list[Source] = []
    for source in opened(path):
        if isinstance(source, Problem):
            raise InputError(str(source))
        if sheets or not source.opening or format_of(source) != "sheet":
            raise InputError(f"Columns can be added to one CSV, TSV or Excel file only, which {path} is not.")
        sheets.append(replace(source, stream=io.BytesIO(source.whole())))
    return sheets[0]


def _extended(
    source: Source, header: Sequence[str], added_cells: AddedCells, on_problem: ProblemHandler | None
) -> Iterator[Extended]:
    for table in paper_tables(source):
        if isinstance(table, Problem):
            deque(only_papers(iter([table]), on_problem))
            continue
        body = list(table.body)
        rows = [*table.above, table.header, *body]
        "".join(cell for row in rows for cell in row.cells).encode()  # Undecoded bytes could not be kept.
        numbers: deque[int] = deque()
        papers = only_papers(_noting_rows(source, table, list(table.filled(body)), numbers), on_problem)
        added: dict[int, Sequence[object]] = {table.header.number: _unused(header, table.header.cells)}
        for cells in added_cells(papers):
            added[numbers.popleft()] = cells
        yield Extended(table, rows, max(len(row.cells) for row in rows), added)


def _noting_rows(source: Source, table: Table, rows: list[Row], numbers: deque[int]) -> Results:
    for row, result in zip(rows, read_rows(source, table, rows), strict=True):
        if isinstance(result, Paper):
            numbers.append(row.number)
        yield result


def _unused(names: Sequence[str], existing: list[str]) -> list[str]:
    """A column of the same name is the user's, or an earlier run's, and stays."""
    taken = {cell.strip().casefold() for cell in existing}
    number, result = 1, list(names)
    while any(name.casefold() in taken for name in result):
        number += 1
        result = [f"{name} ({number})" for name in names]
    return result
