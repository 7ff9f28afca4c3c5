"""What the `vocab` commands print."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import click
import msgspec
from rich.cells import cell_len, set_cell_size

from semanno.annotate.table import printable
from semanno.cli.output import chosen_format, format_option, opened
from semanno.papers.writers.cells import write_csv
from semanno.workspace import Updated
from semanno.workspace.update_report import update_lines

_FORMATS = ("table", "jsonl", "csv")

record_format = format_option(_FORMATS)


def write_records(
    records: Sequence[Mapping[str, object]],
    columns: Sequence[str],
    given_format: str | None,
    output: Path | None,
    *,
    upright: bool = False,
    inputs: Sequence[str] = (),
) -> None:
    """JSON Lines has the whole records. An `upright` table has a line for each column."""
    form = chosen_format(given_format, output, _FORMATS, "table")
    rows = [[_cell(record[column]) for column in columns] for record in records]
    with opened(output, inputs=inputs) as out:
        if form == "jsonl":
            out.write(msgspec.json.Encoder().encode_lines(records))
        elif form == "csv":
            write_csv(columns, rows, out)
        else:
            table = list(zip(columns, *rows, strict=True)) if upright else [columns, *rows]
            out.writelines(f"{line}\n".encode() for line in _aligned(table))


def report_update(updated: Updated, *, notes: bool = False) -> None:
    click.echo("\n".join(map(printable, update_lines(updated, notes=notes))), err=True)
    report_again(updated.annotated_again)


def report_again(count: int) -> None:
    if count:
        click.echo(f"Stored papers annotated again: {count:,}.", err=True)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "; ".join(value) if isinstance(value, list) else str(value)


def _aligned(table: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        yield "  ".join(map(set_cell_size, map(printable, row), widths)).rstrip()
