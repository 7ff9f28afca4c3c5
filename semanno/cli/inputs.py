"""The FILE... argument and the reading options that all commands for papers share."""

import codecs
import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import click

from semanno.papers import InputError, Paper, Problem, read_papers

SOME_SKIPPED = 3


@dataclass
class Inputs:
    files: tuple[str, ...] = ()
    columns: dict[str, str] = field(default_factory=dict)
    encoding: str | None = None
    read: int = 0
    skipped: int = 0

    def __bool__(self) -> bool:
        return bool(self.files)

    def papers(self) -> Iterator[Paper]:
        """Lazy. Problems go to standard error as they come."""
        if not self:
            raise click.UsageError("Name a file or folder of papers, or - for standard input.")
        return self.counted(self._papers())

    def counted(self, papers: Iterator[Paper]) -> Iterator[Paper]:
        for paper in papers:
            self.read += 1
            yield paper
        if self.skipped and not self.read:
            raise InputError("No paper could be read.")

    def report(self, problem: Problem) -> None:
        self.skipped += problem.skipped
        click.echo(f"{'Skipped' if problem.skipped else 'Note on'} {problem}", err=True)

    def finish(self) -> None:
        """Call last, once the output is complete: it ends the command if records were skipped."""
        if self:
            summary = f"Read {self.read:,} paper{'' if self.read == 1 else 's'}"
            click.echo(f"{summary}; skipped {self.skipped:,}." if self.skipped else f"{summary}.", err=True)
        if self.skipped:
            raise click.exceptions.Exit(SOME_SKIPPED)

    def _papers(self) -> Iterator[Paper]:
        yield from read_papers(
            *self.files, columns=self.columns, encoding=self.encoding, on_problem=self.report
        )


def _columns(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("Write it as FIELD=HEADER, such as title=Name.")
    return {name.strip().lower(): header for name, _, header in (pair.partition("=") for pair in pairs)}


def _encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")
    except LookupError:
        raise click.BadParameter(f"{name} is not known. Examples are cp1250, gbk and shift_jis.") from None
    return name and codecs.lookup(name).name


_PARAMETERS = (
    click.argument("files", metavar="FILE...", nargs=-1, type=click.Path(exists=True, allow_dash=True)),
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="FIELD=HEADER",
        callback=_columns,
        help="The column of a sheet that holds a field, such as title=Name. Repeatable.",
    ),
    click.option(
        "--encoding",
        metavar="NAME",
        callback=_encoding,
        help="Of text files, if not Unicode or Windows-1252.",
    ),
)


def paper_inputs(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command FILE... and the reading options, which it receives as one parameter, `inputs`."""

    @functools.wraps(command)
    def with_inputs(
        *arguments: Any, files: tuple[str, ...], columns: dict[str, str], encoding: str | None, **options: Any
    ) -> None:
        command(*arguments, inputs=Inputs(files, columns, encoding), **options)

    for parameter in reversed(_PARAMETERS):
        parameter(with_inputs)
    return with_inputs
