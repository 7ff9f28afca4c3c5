"""A paper's text, cut where its topics' evidence starts and ends."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from semanno.annotate import Topic


class Passage(NamedTuple):
    text: str
    topics: list[int]
    """The places, from 0, of the topics that it is evidence for."""


def passages(text: str, topics: Sequence[Topic], field: str, index: int | None = None) -> list[Passage]:
    """Together they are `text`, which is the paper's `field`, or its keyword number `index`."""
    changes: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for place, topic in enumerate(topics):
        for evidence in topic.evidence:
            if (evidence.field, evidence.index) == (field, index):
                changes[evidence.start][place] += 1
                changes[evidence.end][place] -= 1
    covering: Counter[int] = Counter()
    found = []
    for start, end in pairwise(sorted({0, len(text), *changes})):
        covering += changes[start]
        found.append(Passage(text[start:end], sorted(covering)))
    return found
