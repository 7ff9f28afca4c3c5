"""Cutting a stream of papers into batches. Where they are cut depends on the papers alone."""

from collections.abc import Iterable, Iterator

import numpy as np

from semanno.errors import SemannoError
from semanno.papers import Paper, paper_from_text

_MAX_PAPERS = 2000
_MAX_CHARACTERS = 600_000  # About 500 abstracts. A third of it is a tenth slower, and more only takes memory.


def batches(papers: Iterable[Paper | str]) -> Iterator[list[Paper]]:
    """A string is a paper's text."""
    if isinstance(papers, str | Paper):
        raise SemannoError("This takes many papers. Put one in a list, and give a file to read_papers.")
    return _batches(paper_from_text(paper) if isinstance(paper, str) else paper for paper in papers)


def _batches(papers: Iterable[Paper]) -> Iterator[list[Paper]]:
    # After freeing so large a block, glibc keeps each batch's memory for the next: a tenth faster.
    np.empty(30 << 20, dtype=np.uint8)
    batch: list[Paper] = []
    characters = 0
    for paper in papers:
        batch.append(paper)
        characters += len(paper.title) + len(paper.abstract or "") + sum(map(len, paper.keywords))
        if len(batch) >= _MAX_PAPERS or characters >= _MAX_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
