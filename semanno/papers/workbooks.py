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
        if name.startswith("xl/") and name.endswith(".xml"):
            xml = archive.read(name)
            width = max(map(_column_number, set(_CELL_PLACE.findall(xml))), default=0)
            height = max(map(int, set(_ROW_PLACE.findall(xml))), default=0)
            if width * height > MAX_CELLS:
                raise InputError(
                    f"A sheet spans {height:,} rows and {width:,} columns, "
                    f"and the limit is {MAX_CELLS:,} cells. "
                    "Delete the rows and columns beyond the table, or save it as CSV."
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
