"""CMT's XML: workbooks that are named .xls but are SpreadsheetML, and assignments."""

from collections.abc import Iterator
from itertools import chain, islice

from semanno.papers.rows import Row, Table, header_among
from semanno.papers.source import Source
from semanno.papers.xml import Element, elements, text_of
from semanno.review.files.headers import header_score
from semanno.review.records import Link, Upload

SPREADSHEET = "urn:schemas-microsoft-com:office:spreadsheet"
_SS = f"{{{SPREADSHEET}}}"
_MOST_COLUMNS = 16_384
_ROWS_TO_HEADER = 30


def xml_tables(source: Source) -> Iterator[Table]:
    for _, sheet in elements(source, [f"{_SS}Worksheet"]):
        # Lazily, since a few bytes can stand for thousands of empty cells.
        rows = (Row(number, _cells(row)) for number, row in enumerate(sheet.iter(f"{_SS}Row"), 1))
        if top := list(islice(rows, _ROWS_TO_HEADER)):
            header = header_among(top, header_score)
            above, below = top[: header.number - 1], chain(top[header.number :], rows)
            yield Table(above, header, below, sheet=sheet.get(f"{_SS}Name", ""))


def _cells(row: Element) -> list[str]:
    """Empty cells are left out, and the next one then says which it is."""
    cells: list[str] = []
    for cell in row.iter(f"{_SS}Cell"):
        if (index := cell.get(f"{_SS}Index", "")).isdecimal():
            cells += [""] * (min(int(index[:9]), _MOST_COLUMNS) - 1 - len(cells))
        cells.append(text_of(cell.find(f"{_SS}Data")))
    return cells


def read_assignments(source: Source) -> Upload:
    links = [
        Link("assigned", submission.get("submissionId", ""), user.get("email", ""))
        for _, submission in elements(source, ["submission"])
        for user in submission.iter("user")
    ]
    return Upload(name=source.name, kind="assigned", system="CMT", links=links)
