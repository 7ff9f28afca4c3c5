"""`semanno read`: the papers as understood."""

import sys
from collections.abc import Iterable
from pathlib import Path
from textwrap import shorten
from typing import BinaryIO

import click
import msgspec

from semanno.cli.inputs import Inputs, paper_inputs
from semanno.cli.output import chosen_format, opened, output_option
from semanno.papers import Author, Paper, paper_record
from semanno.papers.writers.cells import write_csv


def _write_jsonl(papers: Iterable[Paper], out: BinaryIO) -> None:
    out.writelines(msgspec.json.encode(paper_record(paper)) + b"\n" for paper in papers)


def _write_csv(papers: Iterable[Paper], out: BinaryIO) -> None:
    header = ("id", "title", "abstract", "keywords", "authors", "year", "venue", "doi")
    rows = (
        (p.id, p.title, p.abstract, "; ".join(p.keywords), _names(p.authors), p.year, p.venue, p.doi)
        for p in papers
    )
    write_csv(header, rows, out)


def _write_table(papers: Iterable[Paper], out: BinaryIO) -> None:
    for paper in papers:
        fields = {
            "id": paper.id,
            "authors": _names(paper.authors),
            "year": paper.year,
            "venue": paper.venue,
            "doi": paper.doi,
            "keywords": "; ".join(paper.keywords),
            "abstract": paper.abstract,
        }
        lines = (f"  {name:<9} {shorten(str(value), 100)}\n" for name, value in fields.items() if value)
        out.write(f"{paper.title or '(no title)'}\n{''.join(lines)}\n".encode())


def _names(authors: Iterable[Author]) -> str:
    return "; ".join(author.name for author in authors)


_WRITERS = {"table": _write_table, "jsonl": _write_jsonl, "csv": _write_csv}


@click.command("read")
@paper_inputs
@click.option(
    "--format",
    "given_format",
    type=click.Choice(list(_WRITERS)),
    help="Default: by the output's name, else a table on a terminal and jsonl elsewhere.",
)
@output_option
def command(inputs: Inputs, given_format: str | None, output: Path | None) -> None:
    """Show the papers in files, folders or archives as semanno understands them."""
    on_terminal = output is None and sys.stdout.isatty()
    write = _WRITERS[chosen_format(given_format, output, _WRITERS, "table" if on_terminal else "jsonl")]
    papers = inputs.papers()
    with opened(output, inputs=inputs.files) as out:
        write(papers, out)
    inputs.finish()
