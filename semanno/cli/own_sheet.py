"""`--format sheet`: the user's own sheet, with columns added."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import click

from semanno.cli.inputs import Inputs
from semanno.papers import Paper


def extend_sheet(
    inputs: Inputs,
    header: Sequence[str],
    cells_of: Callable[[Iterator[Paper]], Iterable[Sequence[object]]],
    output: Path | None,
    out: BinaryIO,
) -> None:
    from semanno.papers.writers.sheet import SheetForm, write_sheet

    if len(inputs.files) != 1:
        raise click.UsageError("--format sheet adds columns to one sheet, so name exactly one file.")
    forms: dict[str, SheetForm] = {".csv": "csv", ".tsv": "tsv", ".xlsx": "xlsx"}
    write_sheet(
        inputs.files[0],
        header,
        lambda papers: cells_of(inputs.counted(papers)),
        out,
        form=forms.get(output.suffix.lower()) if output else None,
        columns=inputs.columns,
        encoding=inputs.encoding,
        on_problem=inputs.report,
    )
