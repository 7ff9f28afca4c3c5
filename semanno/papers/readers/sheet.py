"""CSV, TSV and workbooks: databases' exports and users' own sheets."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from semanno.papers.columns import checked_columns, export_of, known_columns
from semanno.papers.paper import Paper
from semanno.papers.problems import InputError, Problem
from semanno.papers.readers.cells import paper_from_cells
from semanno.papers.rows import HeaderScore, Row, Table, header_among, tables, top_rows
from semanno.papers.source import Results, Source

# Scopus leaves further "Funding Text" columns out of its header, which shifts the last ones in a row.
_SCOPUS_LAST_COLUMNS = 16
_GUARDED = re.compile(r"'\s*[=+\-@]")


def read(source: Source) -> Results:
    for found in paper_tables(source):
        if isinstance(found, Problem):
            yield found
        else:
            yield from read_rows(source, found, found.filled())


def is_sheet(source: Source) -> bool:
    """Whether text without a telling name has known headers, or short ones above rows of the same width."""
    score = _scorer(source.columns)
    separator, rows = top_rows(source.opening.decode("utf-8", "replace"), score)
    header = header_among(rows, score)
    below = [row for row in rows if row.cells and row.number > header.number]
    if score(header.cells) > 1 or (source.columns and score(header.cells)):
        return True
    if len(header.cells) < 2 or not below or any(len(cell.split()) > 4 for cell in header.cells):
        return False
    reads_as_prose = separator != "\t" and f"{separator} ".encode() in source.opening.partition(b"\n")[0]
    return (
        not reads_as_prose
        and header == rows[0]
        and all(len(row.cells) == len(header.cells) for row in below[:-1] or below)
    )


def paper_tables(source: Source) -> Iterator[Table | Problem]:
    """The tables that hold papers. A workbook may have other sheets beside them."""
    passed_over: list[tuple[Table, InputError]] = []
    found_any = False
    for table in tables(source, _scorer(source.columns)):
        if isinstance(table, Table):
            try:
                checked_columns(table.header.cells, source.columns)
            except InputError as error:
                passed_over.append((table, error))
                continue
            found_any = True
        yield table
    for table, reason in passed_over:
        place = "" if table.sheet is None else f"sheet “{table.sheet}”"
        has_papers = not found_any or "abstract" in known_columns(table.header.cells, {})
        yield (
            source.skip(place, str(reason))
            if has_papers
            else source.note(place, "No titles here, so not read.")
        )


def read_rows(source: Source, table: Table, rows: Iterable[Row]) -> Results:
    """Exactly one paper or problem for each row."""
    header = table.header.cells
    columns = checked_columns(header, source.columns)
    export = export_of(header)
    width = len(header)

    def paper(row: Row) -> Paper:
        if row.fault:
            raise InputError(row.fault)
        cells = row.cells if len(row.cells) == width else _fitted(row.cells, width, export, table.separator)
        fields = {}
        for field, indexes in columns.items():
            if field == "index_keywords":
                fields[field] = ";".join([cells[index] for index in indexes])
                continue
            for index in indexes:
                if value := cells[index].strip():
                    fields[field] = value[1:] if value[0] == "'" and _GUARDED.match(value) else value
                    break
        return paper_from_cells(fields, export)

    return source.convert(((row.number, row) for row in rows), paper, table.unit)


def _fitted(cells: list[str], width: int, export: str, separator: str | None) -> list[str]:
    if not any(map(str.strip, cells[width:])) or export == "wos":
        return cells + [""] * (width - len(cells))
    if export == "scopus" and width > 2 * _SCOPUS_LAST_COLUMNS:
        return cells[: width - _SCOPUS_LAST_COLUMNS] + cells[-_SCOPUS_LAST_COLUMNS:]
    raise InputError(
        f"The row has {len(cells)} cells, but the header has {width}. "
        f"Put text that contains {separator!r} in quotation marks."
    )


def _scorer(named: Mapping[str, str]) -> HeaderScore:
    def score(cells: Sequence[str]) -> int:
        return len({index for indexes in known_columns(cells, named).values() for index in indexes})

    return score
