"""Annotated papers as JSON Lines, as CSV and as cells of a sheet."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import BinaryIO

import msgspec

from semanno.annotate.results import AnnotatedPaper, Recorded, Result
from semanno.papers.writers.cells import write_csv

SHEET_COLUMNS = ("Topics", "Topic scores", "Topic IRIs", "Super-topics", "Main topics")

_ENCODER = msgspec.json.Encoder()


def write_jsonl(results: Iterable[Recorded], out: BinaryIO) -> None:
    out.writelines(json_lines([result]) for result in results)


def json_lines(results: Iterable[Recorded]) -> bytes:
    return _ENCODER.encode_lines([result.record() for result in results])


def write_topics_csv(annotated: Iterable[Result], out: BinaryIO) -> None:
    """A row for each topic and super-topic. A paper without any keeps one row."""
    results = iter(annotated)
    first = next(results, None)
    is_combined = first is not None and len(first.parts) > 1
    extra = ("vocabulary",) if is_combined else ()
    rows = (
        (part.paper.id, part.paper.title, *row, *((part.run.vocabulary,) if is_combined else ()), main)
        for result in chain([first] if first else [], results)
        for part in result.parts
        for *row, main in _rows(part)
    )
    write_csv(("id", "title", "kind", "iri", "label", "score", "evidence", *extra, "main"), rows, out)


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
    broader, main = [above.label for above in result.broader], [t.label for t in topics if t.main]
    return ["; ".join(cells) for cells in (*columns, broader, main)]


def _rows(result: AnnotatedPaper) -> list[tuple[object, ...]]:
    rows: list[tuple[object, ...]] = [
        (
            "named" if topic.named else "implied",
            topic.iri,
            topic.label,
            topic.score,
            "; ".join(topic.quotes()),
            "true" if topic.main else "false",
        )
        for topic in result.topics
    ]
    rows += [("broader", above.iri, above.label, None, None, None) for above in result.broader]
    return rows or [(None,) * 6]
