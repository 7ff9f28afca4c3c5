"""What annotating gives."""

import hashlib
from typing import Literal

import msgspec
from msgspec import Struct

from semanno.papers import Paper
from semanno.vocabulary import Scheme

Field = Literal["title", "abstract", "keywords"]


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
    """From 0 to 1."""
    named: bool
    """Whether the paper uses one of its labels; otherwise the evidence only implies it."""
    evidence: list[Evidence]


class SuperTopic(Struct, frozen=True, gc=False):
    iri: str
    label: str


class Run(Struct, frozen=True):
    """All that decides a paper's topics, apart from the paper."""

    vocabulary: str
    scheme: Scheme
    vocabulary_digest: str
    method: str
    model: str
    """The encoder with its revision, and a digest of the ranker's weights."""
    settings: dict[str, str]

    @property
    def id(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self, order="sorted")).hexdigest()[:16]


class AnnotatedPaper(Struct, frozen=True, gc=False):
    paper: Paper
    topics: list[Topic]
    """Best first."""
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
