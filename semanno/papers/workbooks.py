"""The cells of xlsx, xls and ods files, as text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook

from semanno.papers.problems import InputError
from semanno.papers.source import Source

MAX_CELLS = 50_000_000
# The search is quickest from the rarest character.
_CELL_PLACE = re.compile(rb"""=(?<= r=)["']([A-Z]{1,3})\d""")
_ROW_PLACE = re.compile(rb"""=(?<= r=)["'][A-Z]{0,3}(\d{1,9})""")
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(?![\w-])([^<>]*+)>")
_ODS_REPEAT = re.compile(rb"""-repeated=["'](\d{1,18})""")


def worksheets(source: Source) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """The name and rows of each sheet that is not empty, from cell A1 on."""
    content = io.BytesIO(source.whole())
    try:
        if source.head.startswith(b"PK"):
            _check_extent(zipfile.ZipFile(content))
            content.seek(0)
        with CalamineWorkbook.from_filelike(content) as workbook:
            for name in workbook.sheet_names:
                sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
                if rows := sheet.to_python(skip_empty_area=False):
                    yield (
                        name,
                        ([cell if isinstance(cell, str) else _text(cell) for cell in row] for row in rows),
                    )
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(
            f"The file is damaged, locked or no workbook ({error}). Save it again as xlsx."
        ) from error


def _check_extent(archive: zipfile.ZipFile) -> None:
    """calamine reserves the whole rectangle, so one stray cell far out would take all memory."""
    for name in archive.namelist():
        if name.endswith(".xml") and (name.startswith("xl/") or name == "content.xml"):
            extents = _ods_extents if name == "content.xml" else _xlsx_extents
            for height, width in extents(archive.read(name)):
                if width * height > MAX_CELLS:
                    raise InputError(
                        f"A sheet spans {height:,} rows and {width:,} columns, "
                        f"and the limit is {MAX_CELLS:,} cells. "
                        "Delete the rows and columns beyond the table, or save it as CSV."
                    )


def _xlsx_extents(xml: bytes) -> Iterator[tuple[int, int]]:
    width = max(map(_column_number, set(_CELL_PLACE.findall(xml))), default=0)
    yield max(map(int, set(_ROW_PLACE.findall(xml))), default=0), width


def _ods_extents(xml: bytes) -> Iterator[tuple[int, int]]:
    """As far as each cell with a value. Cells have no address there, but rows and cells can be repeated."""
    row = column = width = 0
    for tag in _ODS_TAG.finditer(xml):
        part, attributes = tag.groups()
        times = int(repeat[1]) if (repeat := _ODS_REPEAT.search(attributes)) else 1
        if part == b"-row":
            row, column = row + times, 0
        elif part == b"-cell":
            column += times
            if b"value" in attributes:
                yield row, (width := max(width, column))
        else:
            row = width = 0


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
