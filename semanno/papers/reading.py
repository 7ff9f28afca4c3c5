"""From files, folders and streams to papers."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from semanno.papers.archives import files_in, unpacked
from semanno.papers.decoding import ENCODING_ADVICE
from semanno.papers.formats import reader_for
from semanno.papers.gauge import Gauge
from semanno.papers.paper import Paper
from semanno.papers.problems import InputError, Problem, ProblemHandler
from semanno.papers.source import Results, Source
from semanno.progress import Gauged, gauged


def read_papers(
    *sources: str | Path,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    on_problem: ProblemHandler | None = None,
) -> Gauged[Paper]:
    """The papers in files, folders, archives or standard input ("-"), lazily and in order.

    `columns` maps a field such as "title" to a sheet's header. Every record that gives no paper goes to
    `on_problem`; without one it raises `InputError`.
    """
    gauge = Gauge(sources)
    files = (file for source in sources for file in opened(source, gauge))
    return gauged(papers_in(files, columns=columns, encoding=encoding, on_problem=on_problem), gauge.share)


def read_stream(
    stream: BinaryIO,
    name: str,
    *,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    on_problem: ProblemHandler | None = None,
) -> Iterator[Paper]:
    """As `read_papers`, for an upload. No path or URL is ever opened, and `stream` stays open."""
    return papers_in(unpacked(stream, name), columns=columns, encoding=encoding, on_problem=on_problem)


def papers_in(
    sources: Iterable[Source | Problem],
    *,
    columns: Mapping[str, str] | None,
    encoding: str | None,
    on_problem: ProblemHandler | None,
) -> Iterator[Paper]:
    for source in sources:
        results = (
            [source]
            if isinstance(source, Problem)
            else _read(replace(source, columns=columns or {}, encoding=encoding))
        )
        yield from only_papers(results, on_problem)


def only_papers(results: Iterable[Paper | Problem], on_problem: ProblemHandler | None) -> Iterator[Paper]:
    for result in results:
        if isinstance(result, Paper):
            yield result
        elif on_problem is not None:
            on_problem(result)
        elif result.skipped:
            raise InputError(str(result))


def opened(source: str | Path, gauge: Gauge | None = None) -> Iterator[Source | Problem]:
    """Every file that a path stands for, unpacked."""
    if source == "-":
        yield from unpacked(sys.stdin.buffer, "standard input")
        return
    paths = list(files_in(Path(source))) if Path(source).is_dir() else [Path(source)]
    if not paths:
        yield Problem(str(source), "", "The folder has no files.")
    for path in paths:
        try:
            with path.open("rb") as file:
                if gauge:
                    gauge.follow(path, file)
                yield from unpacked(file, str(path))
        except OSError as error:
            yield Problem(str(path), "", f"{error.strerror or error}.")


def _read(source: Source) -> Results:
    count = 0
    try:
        for result in reader_for(source)(source):
            count += isinstance(result, Paper) or result.skipped
            yield result
    except InputError as error:
        yield source.skip(f"after record {count}" if count else "", str(error))
    except UnicodeError:
        message = f"The file has bytes that are not text in its encoding. {ENCODING_ADVICE}"
        yield source.skip(f"after record {count}" if count else "", message)
    else:
        if not count:
            yield source.note("", "The file has no papers in it.")
