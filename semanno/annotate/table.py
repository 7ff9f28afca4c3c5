"""Annotated papers as a table to read in a terminal."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from rich.cells import cell_len, set_cell_size

from semanno.annotate.results import AnnotatedPaper, Result

_WIDTH = 100
_QUOTES_SHOWN = 3


def write_table(annotated: Iterable[Result], out: BinaryIO) -> None:
    out.writelines(
        "".join(f"{printable(line)}\n" for line in _lines(result)).encode() for result in annotated
    )


def printable(line: str) -> str:
    """A control character in a paper or a label must not steer the terminal."""
    return line if line.isprintable() else "".join(c if c.isprintable() else " " for c in line)


def _lines(result: Result) -> Iterator[str]:
    paper = result.paper
    yield paper.title or textwrap.shorten(
        paper.abstract or "; ".join(paper.keywords), _WIDTH, placeholder="…"
    )
    for part in result.parts:
        if len(result.parts) > 1:
            yield f" {part.run.vocabulary}:"
        yield from _topic_lines(part)
    yield ""


def _topic_lines(result: AnnotatedPaper) -> Iterator[str]:
    width = max((cell_len(topic.label) for topic in result.topics), default=0)
    for topic in result.topics:
        quotes = ", ".join(f'"{quote}"' for quote in topic.quotes()[:_QUOTES_SHOWN])
        reason = quotes if topic.named else f"implied by {quotes}"
        mark = "*" if topic.main else " "
        yield f"  {topic.score:.2f} {mark} {set_cell_size(topic.label, width)}  {reason}"
    if not result.topics:
        yield "  no topics"
    if result.broader:
        labels = "; ".join(above.label for above in result.broader)
        yield from textwrap.wrap(labels, _WIDTH, initial_indent="  broader: ", subsequent_indent=" " * 11)
