"""Added columns in an xlsx file."""

import zipfile
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any, BinaryIO

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils.exceptions import InvalidFileException

from semanno.papers.problems import InputError
from semanno.papers.rows import is_workbook
from semanno.papers.source import Source
from semanno.papers.workbooks import worksheets
from semanno.papers.writers.extended import Extended

_MAX_CELL_LENGTH = 32_767


def write_workbook(source: Source, tables: Sequence[Extended], out: BinaryIO) -> None:
    """An xlsx file keeps its formatting and formulas. From any other file, the values are carried over."""
    workbook = _loaded(source) or _copied(source, tables)
    for extended in tables:
        sheet: Any = workbook[extended.table.sheet] if extended.table.sheet else workbook.worksheets[0]
        # Formulas without a stored result, and merged cells, can lie beyond what was read.
        start = max(extended.width, sheet.max_column) + 1
        places = {row.number: place for place, row in enumerate(extended.rows, 1)}
        for number, cells in extended.added.items():
            _put(sheet, places[number], start, cells)
        header = places[extended.table.header.number]
        for column in range(start, sheet.max_column + 1):
            sheet.cell(header, column).font = copy(sheet.cell(header, 1).font)
    workbook.save(out)


def _loaded(source: Source) -> Workbook | None:
    if (
        not source.head.startswith(b"PK")
        or "xl/workbook.xml" not in zipfile.ZipFile(source.stream).namelist()
    ):
        return None
    try:
        return load_workbook(source.stream, rich_text=True)
    except (InvalidFileException, KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"{source.name} cannot be changed ({error}). Save it again, or write CSV."
        ) from error


def _copied(source: Source, tables: Sequence[Extended]) -> Workbook:
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    sheets: Iterable[tuple[str, Iterable[list[str]]]] = [("Papers", (row.cells for row in tables[0].rows))]
    if is_workbook(source):
        source.stream.seek(0)
        sheets = worksheets(source)
    for name, rows in sheets:
        sheet = workbook.create_sheet(name)
        for number, cells in enumerate(rows, 1):
            _put(sheet, number, 1, cells)
    return workbook


def _put(sheet: Any, row: int, start: int, cells: Iterable[object]) -> None:
    for column, value in enumerate(cells, start):
        if not isinstance(value, str):
            sheet.cell(row, column, value)
        elif len(value) > _MAX_CELL_LENGTH:
            raise InputError(
                f"Row {row} has a cell longer than Excel's {_MAX_CELL_LENGTH:,} characters. Write CSV."
            )
        elif value:
            # Marked as text, or one that starts with "=" would be a formula.
            sheet.cell(row, column, ILLEGAL_CHARACTERS_RE.sub(" ", value)).data_type = "s"
