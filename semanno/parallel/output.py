"""Formats that the workers write too, which leaves the main process only reading."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from semanno.annotate.results import Recorded, Result
from semanno.annotate.writers import json_lines
from semanno.graph.ledger import Ledger
from semanno.graph.stream import Describer
from semanno.papers import Paper
from semanno.parallel.pieces import pieces
from semanno.parallel.workers import Stream, Workers
from semanno.vocabulary import Vocabulary

Item = TypeVar("Item")


def json_texts(work: Stream[Recorded], papers: Iterable[Paper], workers: Workers) -> Iterator[bytes]:
    return workers.map(partial(_json_lines, work), pieces(papers))


def rdf_texts(
    work: Callable[[Item], Iterable[Result]],
    items: Iterable[Item],
    workers: Workers,
    *,
    describer: Describer,
    vocabularies: Sequence[Vocabulary],
    pack: Callable[[bytes], bytes] = bytes,
) -> Iterator[bytes]:
    """A text for each item, and then more for the people and the rest, each through `pack`.

    They belong between the describer's head and tail.
    """
    with Ledger() as ledger:
        for text, notes in workers.map(partial(_papers, work, describer, pack), items):
            ledger.note(notes)
            yield text
        yield from workers.map(partial(_people, describer, pack), ledger.groups())
        yield pack(ledger.rest(describer, vocabularies))


def _json_lines(work: Stream[Recorded], papers: Iterable[Paper]) -> bytes:
    return json_lines(work(papers))


def _papers(
    work: Callable[[Item], Iterable[Result]], describer: Describer, pack: Callable[[bytes], bytes], item: Item
) -> tuple[bytes, bytes]:
    text, notes = describer.papers(list(work(item)))
    return pack(text), notes


def _people(describer: Describer, pack: Callable[[bytes], bytes], group: bytes) -> bytes:
    return pack(describer.people(group))
