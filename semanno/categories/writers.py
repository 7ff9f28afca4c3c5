"""Predictions as a table, JSON Lines and CSV, and in the three text forms of the LPTC paper."""

import sqlite3
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import BinaryIO
from xml.sax.saxutils import escape, quoteattr

from semanno.annotate.writers import write_jsonl
from semanno.categories.classifier import Classifier
from semanno.categories.results import Prediction
from semanno.papers.writers.cells import write_csv
from semanno.vocabulary.concept import one_line

SHEET_COLUMNS = ("Predicted categories", "Category scores", "Category terms", "Flagged")

_WIDTH = 100


def write_table(_classifier: Classifier, predictions: Iterable[Prediction], out: BinaryIO) -> None:
    for prediction in predictions:
        paper = prediction.paper
        lines = [paper.title or textwrap.shorten(paper.abstract or paper.id, _WIDTH, placeholder="…")]
        lines += [
            f"  {c.score:.2f}  {c.label}  {one_line(', '.join(c.terms))}" for c in prediction.categories
        ]
        if prediction.flagged:
            lines.append("  flagged: fits no category well")
        out.write("\n".join([*lines, "", ""]).encode())


def write_scores_csv(classifier: Classifier, predictions: Iterable[Prediction], out: BinaryIO) -> None:
    header = (
        "id",
        "title",
        "categories",
        "score",
        "terms",
        "flagged",
        *(f"score: {x}" for x in classifier.labels),
    )
    rows = ((p.paper.id, p.paper.title, *sheet_cells(p), *p.scores.values()) for p in predictions)
    write_csv(header, rows, out)


def sheet_cells(prediction: Prediction) -> list[str]:
    """The cells under `SHEET_COLUMNS`."""
    choices = prediction.categories
    columns = (
        [c.label for c in choices],
        [str(c.score) for c in choices],
        [", ".join(c.terms) for c in choices],
    )
    return [*map("; ".join, columns), "yes" if prediction.flagged else "no"]


def write_relevance(_classifier: Classifier, predictions: Iterable[Prediction], out: BinaryIO) -> None:
    """LPTC's first output: under each paper, "category#relevance" for every category."""
    for prediction in predictions:
        lines = (f"{label}#{score}" for label, score in prediction.scores.items())
        out.write("\n".join([prediction.paper.id, *lines, "", ""]).encode())


def write_summary(_classifier: Classifier, predictions: Iterable[Prediction], out: BinaryIO) -> None:
    """LPTC's second output: "paper----category#relevance", one line a paper."""
    for prediction in predictions:
        name = f"{prediction.paper.id} {prediction.paper.title}".strip()
        out.write(f"{name}{''.join(f'----{c.label}#{c.score}' for c in prediction.categories)}\n".encode())


def write_by_category(classifier: Classifier, predictions: Iterable[Prediction], out: BinaryIO) -> None:
    """LPTC's third output: XML with the papers under their categories. They wait in a temporary database."""
    with closing(sqlite3.connect("")) as waiting:
        waiting.execute("CREATE TABLE member (label, element)")
        waiting.execute("CREATE INDEX by_label ON member (label)")
        waiting.executemany("INSERT INTO member VALUES (?, ?)", _members(predictions))
        out.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<categories>\n')
        for label in classifier.labels:
            out.write(f"  <category name={quoteattr(label)}>\n".encode())
            found = waiting.execute("SELECT element FROM member WHERE label = ? ORDER BY rowid", [label])
            out.writelines(element.encode() for (element,) in found)
            out.write(b"  </category>\n")
        out.write(b"</categories>\n")


def _members(predictions: Iterable[Prediction]) -> Iterator[tuple[str, str]]:
    for prediction in predictions:
        paper, flag = prediction.paper, ' flagged="true"' if prediction.flagged else ""
        for choice in prediction.categories:
            start = f'<paper id={quoteattr(one_line(paper.id))} relevance="{choice.score}"{flag}>'
            yield choice.label, f"    {start}<title>{escape(one_line(paper.title))}</title></paper>\n"


WRITERS: dict[str, Callable[[Classifier, Iterable[Prediction], BinaryIO], None]] = {
    "table": write_table,
    "jsonl": lambda _classifier, predictions, out: write_jsonl(predictions, out),
    "csv": write_scores_csv,
    "relevance": write_relevance,
    "summary": write_summary,
    "by-category": write_by_category,
}
