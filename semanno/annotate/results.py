"""What annotating gives."""

import hashlib
import heapq
from collections.abc import Iterator
from typing import Any, Literal, Protocol

import msgspec
from msgspec import Struct

from semanno.papers import Paper
from semanno.vocabulary import Scheme

Field = Literal["title", "abstract", "keywords"]

EDITION = 2
"""Raise it when topics have become so much better that stored papers should be annotated again."""


class Evidence(Struct, frozen=True, omit_defaults=True, gc=False):
    """Words behind a topic: `text` is characters `start` to `end` of the paper's `field`."""

    field: Field
    start: int
    end: int
    text: str
    index: int | None = None
    """Which of the keywords, from 0."""


class Topic(Struct, frozen=True, gc=False):
    iri: str
    label: str
    score: float
    """From 0 to 1: how surely it applies."""
    named: bool
    """Whether the paper uses one of its labels; otherwise the evidence only implies it."""
    evidence: list[Evidence]
    main: bool = False
    """Whether it is among the one to five that say what the paper is about."""

    def quotes(self) -> list[str]:
        """The words of its evidence, without repeats."""
        quotes: dict[str, str] = {}
        for evidence in self.evidence:
            quotes.setdefault(evidence.text.casefold(), evidence.text)
        return list(quotes.values())


def topic_weight(score: float, main: bool) -> float:
    """How much a topic counts towards interests and likeness. Any main one outweighs any other."""
    return (1 + score) / 2 if main else score / 4


class SuperTopic(Struct, frozen=True, gc=False):
    iri: str
    label: str


class Run(Struct, frozen=True, omit_defaults=True):
    """All that decides a paper's topics, apart from the paper."""

    vocabulary: str
    scheme: Scheme
    vocabulary_digest: str
    method: str
    model: str
    """The encoder with its revision, and a digest of the ranker's weights."""
    settings: dict[str, str]
    edition: int = 1
    """The annotator's `EDITION`. The first had no main topics and no fitting super-topics."""

    @property
    def public_settings(self) -> dict[str, str]:
        """Less the encoder, which may be a path on the owner's machine. `model` identifies it."""
        return {name: value for name, value in self.settings.items() if name != "encoder"}

    @property
    def id(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self, order="sorted")).hexdigest()[:16]


class AnnotatedPaper(Struct, frozen=True, gc=False):
    paper: Paper
    topics: list[Topic]
    """The main ones first."""
    broader: list[SuperTopic]
    """The super-topics that are not among `topics`."""
    run: Run

    def record(self) -> dict[str, object]:
        """The JSON Lines record, ready for `msgspec.json.encode`."""
        return {
            "id": self.paper.id,
            "title": self.paper.title,
            "topics": self.topics,
            "broader": self.broader,
        }

    @property
    def parts(self) -> tuple["AnnotatedPaper"]:
        return (self,)


class Combined(Struct, frozen=True, gc=False):
    """A paper's topics from several vocabularies."""

    parts: tuple[AnnotatedPaper, ...]

    @property
    def paper(self) -> Paper:
        return self.parts[0].paper

    @property
    def topics(self) -> list[Topic]:
        """The main ones first, and each vocabulary's in its own order."""
        return [topic for topic, _ in self._interleaved()]

    def record(self) -> dict[str, object]:
        """As that of an `AnnotatedPaper`, but each topic and super-topic names its `vocabulary`."""
        return self.parts[0].record() | {
            "topics": [_sourced(topic, run) for topic, run in self._interleaved()],
            "broader": [_sourced(above, part.run) for part in self.parts for above in part.broader],
        }

    def _interleaved(self) -> Iterator[tuple[Topic, Run]]:
        lists = ([(topic, part.run) for topic in part.topics] for part in self.parts)
        return heapq.merge(*lists, key=lambda pair: (not pair[0].main, -pair[0].score))


Result = AnnotatedPaper | Combined


class Recorded(Protocol):
    """A result, or a classifier's prediction."""

    def record(self) -> dict[str, object]: ...


def _sourced(topic: Topic | SuperTopic, run: Run) -> dict[str, Any]:
    return msgspec.structs.asdict(topic) | {"vocabulary": run.vocabulary}
