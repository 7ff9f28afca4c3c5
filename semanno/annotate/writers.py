"""Annotated papers as a table to read, as JSON Lines and as CSV."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import msgspec
from rich.cells import cell_len, set_cell_size

from semanno.annotate.results import AnnotatedPaper, Topic
from semanno.papers.writers.cells import write_csv

SHEET_COLUMNS = ("Topics", "Topic scores", "Topic IRIs", "Super-topics")

_WIDTH = 100
_QUOTES_SHOWN = 3


def write_jsonl(annotated: Iterable[AnnotatedPaper], out: BinaryIO) -> None:
    encode = msgspec.json.Encoder().encode
    out.writelines(encode(result.record()) + b"\n" for result in annotated)


def write_topics_csv(annotated: Iterable[AnnotatedPaper], out: BinaryIO) -> None:
    """A row for each topic and super-topic. A paper without any keeps one row."""
    header = ("id", "title", "kind", "iri", "label", "score", "evidence")
    write_csv(header, ((r.paper.id, r.paper.title, *row) for r in annotated for row in _rows(r)), out)


def write_table(annotated: Iterable[AnnotatedPaper], out: BinaryIO) -> None:
    out.writelines(
        "".join(f"{_printable(line)}\n" for line in _lines(result)).encode() for result in annotated
    )


def sheet_cells(result: AnnotatedPaper) -> list[str]:
    """The cells under `SHEET_COLUMNS`."""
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


def _lines(result: AnnotatedPaper) -> Iterator[str]:
    paper = result.paper
    yield paper.title or textwrap.shorten(
        paper.abstract or "; ".join(paper.keywords), _WIDTH, placeholder="…"
    )
    width = max((cell_len(topic.label) for topic in result.topics), default=0)
    for topic in result.topics:
        quotes = ", ".join(f'"{quote}"' for quote in _quotes(topic)[:_QUOTES_SHOWN])
        yield f"  {topic.score:.2f}  {set_cell_size(topic.label, width)}  {'' if topic.named else 'implied by '}{quotes}"
    if not result.topics:
        yield "  no topics"
    if result.broader:
        labels = "; ".join(above.label for above in result.broader)
        yield from textwrap.wrap(labels, _WIDTH, initial_indent="  broader: ", subsequent_indent=" " * 11)
    yield ""


def _quotes(topic: Topic) -> list[str]:
    """Its evidence, without repeats."""
    quotes: dict[str, str] = {}
    for evidence in topic.evidence:
        quotes.setdefault(evidence.text.casefold(), evidence.text)
    return list(quotes.values())


def _printable(line: str) -> str:
    """A control character in a paper or a label must not steer the terminal."""
    return line if line.isprintable() else "".join(c if c.isprintable() else " " for c in line)
