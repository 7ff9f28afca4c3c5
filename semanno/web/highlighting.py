"""A paper's text, cut where its topics' evidence starts and ends."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from semanno.annotate import Topic
from semanno.papers import Paper

_Changes = defaultdict[int, Counter[int]]
"""At each offset, how many quotes of each topic start, less those that end."""


class Passage(NamedTuple):
    text: str
    topics: list[int]
    """The places, from 0, of the topics that it is evidence for."""


class Highlighted(NamedTuple):
    title: list[Passage]
    abstract: list[Passage]
    keywords: list[list[Passage]]


def highlighted(paper: Paper, topics: Sequence[Topic]) -> Highlighted:
    changes: defaultdict[tuple[str, int | None], _Changes] = defaultdict(lambda: defaultdict(Counter))
    for place, topic in enumerate(topics):
        for evidence in topic.evidence:
            in_text = changes[evidence.field, evidence.index]
            in_text[evidence.start][place] += 1
            in_text[evidence.end][place] -= 1
    return Highlighted(
        _passages(paper.title, changes["title", None]),
        _passages(paper.abstract or "", changes["abstract", None]),
        [_passages(keyword, changes["keywords", index]) for index, keyword in enumerate(paper.keywords)],
    )


def _passages(text: str, changes: _Changes) -> list[Passage]:
    covering: Counter[int] = Counter()
    found = []
    for start, end in pairwise(sorted({0, len(text), *changes})):
        covering += changes[start]
        found.append(Passage(text[start:end], sorted(covering)))
    return found
