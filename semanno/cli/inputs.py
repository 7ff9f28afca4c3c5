"""The FILE... argument and the reading options that all commands for papers share."""

import codecs
import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import click

from semanno.papers import InputError, Paper, Problem, read_papers
from semanno.papers.columns import check_fields
from semanno.progress import gauged

SOME_SKIPPED = 3


@dataclass
class Inputs:
    files: tuple[str, ...] = ()
    columns: dict[str, str] = field(default_factory=dict)
    encoding: str | None = None
    endpoint: Callable[..., Iterator[Paper]] | None = None
    """Starts reading from the SPARQL endpoint, if one was named."""
    read: int = 0
    skipped: int = 0

    def __bool__(self) -> bool:
        return bool(self.files or self.endpoint)

    def papers(self) -> Iterator[Paper]:
        """Lazy. Problems go to standard error as they come."""
        if not self:
            raise click.UsageError("Name a file or folder of papers, or - for standard input.")
        in_files = read_papers(
            *self.files, columns=self.columns, encoding=self.encoding, on_problem=self.report
        )
        if self.endpoint:
            return self.counted(chain(in_files, self.endpoint(on_problem=self.report)))
        return gauged(self.counted(in_files), in_files.share)

    def counted(self, papers: Iterator[Paper]) -> Iterator[Paper]:
        """For papers that are read some other way than by `papers`, with `report` as their handler."""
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


def _columns(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("Write it as FIELD=HEADER, such as title=Name.")
    columns = {
        name.strip().lower(): header.strip() for name, _, header in (pair.partition("=") for pair in pairs)
    }
    try:
        check_fields(columns)
    except InputError as error:
        raise click.BadParameter(str(error)) from error
    return columns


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
    click.option(
        "--endpoint", metavar="URL", help="Read from a SPARQL endpoint, by default in dblp's schema."
    ),
    click.option(
        "--endpoint-where", metavar="PATTERN", help="Triple patterns that narrow ?paper in dblp's schema."
    ),
    click.option(
        "--endpoint-query",
        type=click.File(encoding="utf-8-sig", errors="replace"),
        help="A file with your own SELECT of ?paper, ?title, ?abstract and so on.",
    ),
    click.option(
        "--endpoint-limit", type=click.IntRange(1), metavar="N", help="Stop after this many papers."
    ),
    click.option(
        "--endpoint-page-size", type=click.IntRange(1), metavar="N", help="Rows a request. Default: 2000."
    ),
    click.option("--endpoint-timeout", type=click.IntRange(1), metavar="SECONDS", help="Default: 60."),
)
_ENDPOINT_OPTIONS = ("where", "query", "limit", "page_size", "timeout")


def _endpoint(url: str | None, options: dict[str, Any]) -> Callable[..., Iterator[Paper]] | None:
    given = {name: value for name, value in options.items() if value is not None}
    if url is None:
        if given:
            raise click.UsageError("The --endpoint-… options need --endpoint URL.")
        return None
    if "where" in given and "query" in given:
        raise click.UsageError("Give --endpoint-where or --endpoint-query, not both.")
    from semanno.papers.endpoint import dblp_query, read_endpoint

    query = given.pop("query").read() if "query" in given else dblp_query(given.pop("where", ""))
    return functools.partial(read_endpoint, url, query, **given)


def paper_inputs(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command FILE... and the reading options, which it receives as one parameter, `inputs`."""

    @functools.wraps(command)
    def with_inputs(*arguments: Any, **options: Any) -> None:
        take = options.pop
        endpoint = _endpoint(take("endpoint"), {name: take(f"endpoint_{name}") for name in _ENDPOINT_OPTIONS})
        inputs = Inputs(take("files"), take("columns"), take("encoding"), endpoint)
        command(*arguments, inputs=inputs, **options)

    for parameter in reversed(_PARAMETERS):
        parameter(with_inputs)
    return with_inputs
