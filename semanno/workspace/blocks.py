"""Every paper's year, venue, topics and authors as arrays, which pages filter and count whole.

They are stored in blocks of consecutive papers, so a write replaces few of them and a reader loads few rows.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from semanno.graph.names import digest
from semanno.workspace.catalogue import Catalogue
from semanno.workspace.changes import Changes
from semanno.workspace.topics import Corrections, corrected_weights, decode_scored

SIZE = 128
SETTLED = 2.0
"""The certainty of a paper that leaves a person nothing to check."""

_LEAST_WEIGHT = 1e-6  # For a topic that a small `--min-score` let in with a score of 0.
_PAPER = np.dtype([("number", "<i4"), ("year", "<i4"), ("venue", "<u8"), ("certainty", "<f4")])
_TOPIC = np.dtype([("paper", "<i4"), ("concept", "<u8"), ("weight", "<f4")])
"""A super-topic has the weight 0, and a paper's own topic more."""
_AUTHOR = np.dtype([("paper", "<i4"), ("person", "<u8")])
_TABLE = "CREATE TABLE block (number INTEGER PRIMARY KEY, papers BLOB, topics BLOB, authors BLOB)"


class Arrays(NamedTuple):
    """Each is in the order of the papers' numbers. A missing year or venue is 0."""

    papers: NDArray[Any]
    topics: NDArray[Any]
    authors: NDArray[Any]


def key_of(name: str) -> int:
    """The names of people and venues are 64-bit digests, so arrays hold them with no table of ids."""
    return int(name, 16)


def name_of(key: int) -> str:
    return f"{key:016x}"


@lru_cache(maxsize=1 << 16)
def concept_key(iri: str) -> int:
    return key_of(digest(iri))


def build(catalogue: Catalogue) -> None:
    catalogue.execute("DROP TABLE IF EXISTS block")
    catalogue.execute(_TABLE)
    _write(catalogue, catalogue.column(f"SELECT DISTINCT number / {SIZE} FROM paper"))


def update(catalogue: Catalogue, changes: Changes) -> None:
    _write(catalogue, catalogue.column(f"SELECT DISTINCT paper / {SIZE} FROM ({changes.papers})"))


def load(catalogue: Catalogue) -> Arrays:
    rows = catalogue.execute("SELECT papers, topics, authors FROM block ORDER BY number").fetchall()
    kinds = enumerate((_PAPER, _TOPIC, _AUTHOR))
    return Arrays(*(np.frombuffer(b"".join(row[column] for row in rows), kind) for column, kind in kinds))


def _write(catalogue: Catalogue, blocks: Iterable[int]) -> None:
    for block in sorted(blocks):
        arrays = _gathered(catalogue, (block * SIZE, (block + 1) * SIZE - 1))
        catalogue.execute(
            "REPLACE INTO block VALUES (?, ?, ?, ?)", (block, *(each.tobytes() for each in arrays))
        )


def _gathered(catalogue: Catalogue, span: tuple[int, int]) -> Arrays:
    execute, corrections = catalogue.execute, Corrections(catalogue, *span)
    topics: list[tuple[int, int, float]] = []
    certainties = defaultdict[int, list[float]](list)
    sql = "SELECT paper, scheme, topics, broader FROM annotation WHERE paper BETWEEN ? AND ? ORDER BY paper"
    for paper, scheme, content, broader in execute(sql, span).fetchall():
        scored, said = decode_scored(content), corrections.of(paper, scheme)
        if not said or {each.iri for each in scored} - {each.concept for each in said}:
            certainties[paper].append(sum([each.score for each in scored]) / (len(scored) or 1))
        own = corrected_weights(scored, said).items()
        topics += [(paper, concept_key(iri), weight or _LEAST_WEIGHT) for iri, weight in own]
        topics += [
            (paper, concept_key(iri), 0) for iri in corrections.broader(paper, scheme, scored, broader)
        ]
    sql = "SELECT number, json_extract(content, '$.year'), venue FROM paper WHERE number BETWEEN ? AND ?"
    papers = [
        (number, year or 0, key_of(venue or "0"), min(certainties[number], default=SETTLED))
        for number, year, venue in execute(f"{sql} ORDER BY number", span)
    ]
    rows = execute("SELECT paper, person FROM authorship WHERE paper BETWEEN ? AND ? ORDER BY paper", span)
    authors = [(paper, key_of(person)) for paper, person in dict.fromkeys(rows)]
    return Arrays(np.array(papers, _PAPER), np.array(topics, _TOPIC), np.array(authors, _AUTHOR))
