"""`semanno query`"""

import os
import re
from pathlib import Path
from typing import BinaryIO, TextIO

import click
import msgspec

from semanno.cli.output import chosen_format, opened, output_option
from semanno.cli.workspace_option import workspace_option
from semanno.graph import RDF_FORMATS
from semanno.graph.answers import Answer, Value
from semanno.graph.sparql import RESULT_FORMATS, Query
from semanno.papers.writers.cells import write_csv
from semanno.workspace import Workspace

FORMATS = list(dict.fromkeys(["table", "jsonl", *RESULT_FORMATS, *RDF_FORMATS]))
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_WIDEST_PADDING = 70


@click.command("query")
@click.argument("text", metavar="[QUERY]", required=False)
@click.option(
    "-f", "--file", type=click.File(encoding="utf-8-sig"), help="Read the query from here, or from -."
)
@click.option(
    "--format",
    "name",
    type=click.Choice(FORMATS),
    help="json, tsv and xml are SPARQL's result formats.  [default: by -o, or table]",
)
@output_option
@workspace_option
def command(
    text: str | None, file: TextIO | None, name: str | None, output: Path | None, workspace: Workspace
) -> None:
    """Ask the stored collection a question in SPARQL. The model's prefixes need no declaration."""
    if (text is None) == (file is None):
        raise click.UsageError("Give either a query or --file.")
    if text and "{" not in text and os.path.isfile(text):  # noqa: PTH113 (Path fails on a long query.)
        raise click.UsageError(f"To run the query in that file, give --file {text}.")
    try:
        sparql = file.read() if file else text or ""
    except UnicodeDecodeError:
        raise click.BadParameter("Save the query as UTF-8.", param_hint="--file") from None
    name = chosen_format(name, output, FORMATS, "table")
    with opened(output, inputs=[workspace.catalogue_file, file.name if file else ""]) as out:
        if name in _WRITERS:
            _WRITERS[name](workspace.query(sparql), out)
        else:
            graph_type = RDF_FORMATS[name].media_type if name in RDF_FORMATS else None
            workspace.write_result(Query(sparql, RESULT_FORMATS.get(name), graph_type), out)


def _table(answer: Answer, out: BinaryIO) -> None:
    """No cell is cut or wrapped, so IRIs can be copied."""
    rows = [answer.columns, *([_cell(value) for value in row] for row in answer.rows)]
    widths = [min(max(map(len, column)), _WIDEST_PADDING) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    out.writelines("  ".join(map(str.ljust, row, widths)).rstrip().encode() + b"\n" for row in rows)


def _cell(value: Value) -> str:
    if isinstance(value, str):
        return _CONTROLS.sub(" ", value)
    return "" if value is None else str(round(value, 6) if isinstance(value, float) else value).lower()


def _json_lines(answer: Answer, out: BinaryIO) -> None:
    out.write(msgspec.json.Encoder().encode_lines(answer))


def _csv(answer: Answer, out: BinaryIO) -> None:
    write_csv(answer.columns, answer.rows, out)


_WRITERS = {"table": _table, "jsonl": _json_lines, "csv": _csv}
