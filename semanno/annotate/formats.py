"""The output formats by name. RDF's are the graph's, and a sheet is extended rather than written."""

from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO

from semanno.annotate.results import Result
from semanno.annotate.table import write_table
from semanno.annotate.writers import write_jsonl, write_topics_csv
from semanno.papers import Paper


def _write_bibtex(annotated: Iterable[Result], out: BinaryIO) -> None:
    from semanno.papers.writers.bibtex import write_bibtex

    write_bibtex(_labelled(annotated), out)


def _write_ris(annotated: Iterable[Result], out: BinaryIO) -> None:
    from semanno.papers.writers.ris import write_ris

    write_ris(_labelled(annotated), out)


def _labelled(annotated: Iterable[Result]) -> Iterator[tuple[Paper, list[str]]]:
    return ((result.paper, [topic.label for topic in result.topics]) for result in annotated)


WRITERS: dict[str, Callable[[Iterable[Result], BinaryIO], None]] = {
    "table": write_table,
    "jsonl": write_jsonl,
    "csv": write_topics_csv,
    "bibtex": _write_bibtex,
    "ris": _write_ris,
}
