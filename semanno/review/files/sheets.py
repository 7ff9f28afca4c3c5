"""What a conference's table holds, with or without a header, and which cell is what."""

import re
from collections.abc import Callable, Iterable
from itertools import chain

from semanno.papers import InputError
from semanno.papers.readers.sheet import read_rows
from semanno.papers.reading import only_papers
from semanno.papers.rows import Row, Table
from semanno.papers.source import Source
from semanno.review.files.headers import (
    Columns,
    columns_of,
    is_header,
    is_interest,
    kind_by_header,
    system_of,
)
from semanno.review.files.lists import layout_of
from semanno.review.files.rows import LINKS, TAKERS, Cells
from semanno.review.files.scores import ScoreList
from semanno.review.records import Kind, Upload

_NEEDED: dict[Kind, tuple[str, ...]] = {
    "submissions": ("title",),
    "authors": ("paper",),
    "paper-topics": ("paper", "topic"),
    "reviewer-topics": ("topic",),
    "loads": ("max_load",),
    "bids": ("paper", "bid"),
    "scores": ("paper", "score"),
    **dict.fromkeys(LINKS, ("paper",)),
}


def read_table(source: Source, table: Table, kind: Kind | None) -> Upload:
    header = table.header.cells
    rows: Iterable[Row] = table.filled()
    if is_header(header):
        columns, system = columns_of(header), system_of(header)
        kind = kind or kind_by_header(header, source.name)
    else:
        # A row with one cell above wider ones is a title.
        above = (row for row in table.above if sum(map(bool, row.cells)) > 1)
        rows = chain(above, [table.header], rows)
        kind, columns, system = layout_of(source.name, header, kind)
    headers = f"Its first row is: {', '.join(cell[:40] for cell in header[:30])}."
    if kind is None:
        raise InputError(f"It is unclear what this table holds. {headers} Say what it holds, or rename it.")
    if kind == "publications":
        upload = Upload(name=source.name, kind=kind)
        upload.publications += only_papers(read_rows(source, table, rows), upload.problems.append)
        return upload
    if kind != "committee" and "id" in columns:
        columns.setdefault("paper", columns["id"])
    if "abstract" in columns:
        columns.setdefault("title", [])
    if missing := [field for field in _NEEDED.get(kind, ()) if field not in columns]:
        raise InputError(f"A table of {kind} needs a column “{missing[0]}”. {headers}")
    upload = Upload(name=source.name, kind=kind, system=system)
    scores = ScoreList(has_decimal_commas=table.separator == ";")
    take: Callable[[Cells], None] = (
        scores.add if kind == "scores" else lambda cells: TAKERS[kind](cells, upload)
    )
    columns |= {cell: [place] for place, cell in enumerate(header) if is_interest(cell)}
    for row in rows:
        try:
            take(_cells_of(row, columns, len(header)))
        except InputError as error:
            upload.problems.append(source.skip(f"{table.unit} {row.number}", str(error)))
    upload.scores = scores.as_matrix()
    return upload


def _cells_of(row: Row, columns: Columns, width: int) -> Cells:
    """Of several columns for one field the first filled one counts, except that topics add up."""
    if row.fault:
        raise InputError(row.fault)
    if any(map(str.strip, row.cells[width:])):
        raise InputError(f"The row has {len(row.cells)} cells, not {width}. Quote text with separators.")
    if not all(map(str.isascii, row.cells)) and re.search("[\udc80-\udcff]", "".join(row.cells)):
        raise InputError("The row has bytes that are not text. Save the file as UTF-8.")
    fields = Cells(dict.fromkeys(columns, ""))
    for field, places in columns.items():
        for place in places:
            if place < len(row.cells) and (value := row.cells[place].strip()):
                value = value[1:] if value[0] == "'" and value[1:2] in tuple("=+-@") else value
                fields[field] = f"{fields[field]};{value}" if field == "topic" else fields[field] or value
    return fields
