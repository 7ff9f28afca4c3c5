"""Annotated papers as a table to read, as JSON Lines and as CSV."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import BinaryIO

import msgspec
from rich.cells import cell_len, set_cell_size

from semanno.annotate.results import AnnotatedPaper, Result, Topic
from semanno.papers.writers.cells import write_csv

SHEET_COLUMNS = ("Topics", "Topic scores", "Topic IRIs", "Super-topics")

_WIDTH = 100
_QUOTES_SHOWN = 3


def write_jsonl(annotated: Iterable[Result], out: BinaryIO) -> None:
    encode = msgspec.json.Encoder().encode
    out.writelines(encode(result.record()) + b"\n" for result in annotated)


def write_topics_csv(annotated: Iterable[Result], out: BinaryIO) -> None:
    """A row for each topic and super-topic. A paper without any keeps one row."""
    results = iter(annotated)
    first = next(results, None)
    is_combined = first is not None and len(first.parts) > 1
    extra = ("vocabulary",) if is_combined else ()
    rows = (
        (part.paper.id, part.paper.title, *row, *((part.run.vocabulary,) if is_combined else ()))
        for result in chain([first] if first else [], results)
        for part in result.parts
        for row in _rows(part)
    )
    write_csv(("id", "title", "kind", "iri", "label", "score", "evidence", *extra), rows, out)


def write_table(annotated: Iterable[Result], out: BinaryIO) -> None:
    out.writelines(
        "".join(f"{printable(line)}\n" for line in _lines(result)).encode() for result in annotated
    )


def sheet_columns(vocabularies: Sequence[str]) -> Sequence[str]:
    if len(vocabularies) == 1:
        return SHEET_COLUMNS
    return [f"{column} ({name})" for name in vocabularies for column in SHEET_COLUMNS]


def sheet_cells(result: Result) -> list[str]:
    """The cells under `sheet_columns`."""
    return [cell for part in result.parts for cell in _cells(part)]


def _cells(result: AnnotatedPaper) -> list[str]:
    topics = result.topics
    columns = ([t.label for t in topics], [str(t.score) for t in topics], [t.iri for t in topics])
    return ["; ".join(cells) for cells in (*columns, [above.label for above in result.broader])]


def _rows(result: AnnotatedPaper) -> list[tuple[object, ...]]:
    rows: list[tuple[object, ...]] = [
        (
            "named" if topic.named else "implied",
            topic.iri,
            topic.label,
            topic.score,
            "; ".join(_quotes(topic)),
        )
        for topic in result.topics
    ]
    rows += [("broader", above.iri, above.label, None, None) for above in result.broader]
    return rows or [(None,) * 5]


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
        quotes = ", ".join(f'"{quote}"' for quote in _quotes(topic)[:_QUOTES_SHOWN])
        reason = quotes if topic.named else f"implied by {quotes}"
        yield f"  {topic.score:.2f}  {set_cell_size(topic.label, width)}  {reason}"
    if not result.topics:
        yield "  no topics"
    if result.broader:
        labels = "; ".join(above.label for above in result.broader)
        yield from textwrap.wrap(labels, _WIDTH, initial_indent="  broader: ", subsequent_indent=" " * 11)


def _quotes(topic: Topic) -> list[str]:
    """Its evidence, without repeats."""
    quotes: dict[str, str] = {}
    for evidence in topic.evidence:
        quotes.setdefault(evidence.text.casefold(), evidence.text)
    return list(quotes.values())


def printable(line: str) -> str:
    """A control character in a paper or a label must not steer the terminal."""
    return line if line.isprintable() else "".join(c if c.isprintable() else " " for c in line)
