"""What all methods share: they read papers, learn weights from a lesson, and judge papers by them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np
from msgspec import Struct, structs
from scipy.sparse import csr_array

from semanno.categories.reading import Layout, Reading, numbered
from semanno.categories.settings import Settings
from semanno.categories.words import words_and_pairs
from semanno.papers import Paper
from semanno.text.arrays import Flags, Numbers, Values, Vectors

FEWEST_TO_TUNE = 10
"""Held-out papers. Fewer say less than the defaults do."""

_STRAY_SHARE = 0.02


@dataclass(frozen=True)
class Lesson:
    """The rows of `reading` and `truth` are labelled papers, then each category's name and description."""

    reading: Reading
    truth: Flags
    is_multi_label: bool

    @property
    def named(self) -> int:
        return self.truth.shape[1]

    @property
    def labelled(self) -> Flags:
        """The papers' part of `truth`."""
        return self.truth[: -self.named]

    def with_names(self, papers: Numbers) -> Numbers:
        return np.append(papers, np.arange(len(self.labelled), len(self.truth)))

    def only(self, papers: Numbers) -> "Lesson":
        rows = self.with_names(papers)
        return Lesson(self.reading.take(rows), self.truth[rows], self.is_multi_label)


class Verdict(NamedTuple):
    scores: Values
    """Papers by categories, from 0 to 1."""
    chosen: Flags
    flagged: Flags
    features: csr_array
    """Papers by terms, entry for entry as the counts. Times `term_weights`, they are the terms' votes."""
    first: Numbers
    """Where in the reading each entry first occurs."""


class Weights(Struct, kw_only=True, dict=True, tag_field="kind"):
    """All that training finds. The fields of these classes are the stored format."""

    terms: list[str]
    term_weights: Vectors
    """Terms by categories."""
    thresholds: Vectors
    """For each category, the score from which it is chosen beside the best. Empty for one label a paper."""
    least_closeness: float
    """Below it a paper is flagged."""

    def __post_init__(self) -> None:
        """As in a file, since the type and layout of an array decide how its sums are rounded."""
        for field, value in structs.asdict(self).items():
            if isinstance(value, np.ndarray):
                setattr(self, field, np.ascontiguousarray(value, dtype=np.float32))

    @property
    def category_count(self) -> int:
        return self.term_weights.shape[-1]

    @property
    def dimensions(self) -> int:
        """Of the vectors that it expects in a reading."""
        return 0

    def judge(self, reading: Reading) -> Verdict:
        counts, first = reading.bags(self._numbers)
        features, scores, closeness = self._score(counts, reading.vectors)
        chosen = best_only(scores)
        flagged = closeness <= self.least_closeness
        if len(self.thresholds):
            chosen, is_doubtful = self._choose(scores)
            flagged |= is_doubtful
        return Verdict(scores.clip(0, 1), chosen, flagged, features, first)

    def shapes_agree(self) -> bool:
        count = self.category_count
        return (
            self.term_weights.shape == (len(self.terms), count)
            and len(self._numbers) == len(self.terms)
            and self.thresholds.shape in ((0,), (count,))
        )

    def _score(self, counts: csr_array, vectors: Vectors) -> tuple[csr_array, Values, Values]:
        """The features, the scores, and how close each paper is to the nearest category."""
        raise NotImplementedError

    def _choose(self, scores: Values) -> tuple[Flags, Flags]:
        """Several categories for each paper, and whether none reached its threshold."""
        reached = scores >= self.thresholds
        return reached | best_only(scores), np.equal(reached.sum(axis=1), 0)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return numbered(self.terms)


class Method(ABC):
    learns: ClassVar[type[Weights]]

    def __init__(self, settings: Settings, encoder: str | Path | None) -> None:
        self.settings = settings
        self._encoder_name = encoder

    def read(self, papers: Sequence[Paper]) -> Reading:
        """Each paper's part depends on that paper alone, so cross-validation reads once."""
        return words_and_pairs(Layout(papers))

    @abstractmethod
    def fit(self, lesson: Lesson) -> Weights: ...

    def prepare(self, weights: Weights) -> None:  # noqa: B027
        """Finds the models that it reads with. Raises if they are not those that `weights` came from."""

    def concept_label(self, term: str) -> str | None:
        """The label, if the term is the IRI of a concept."""
        return None


def best_only(scores: Values) -> Flags:
    return np.equal(np.arange(scores.shape[1]), scores.argmax(axis=1)[:, None])


def jaccard(chosen: Flags, truth: Flags) -> Values:
    return np.divide((chosen & truth).sum(axis=1), (chosen | truth).sum(axis=1))


def best_threshold(choose: Callable[[float], Flags], truth: Flags, *, default: float) -> float:
    """The threshold with the best Jaccard overlap on held-out papers, smoothed so that luck counts less."""
    if len(truth) < FEWEST_TO_TUNE:
        return default
    options = np.linspace(0.01, 0.99, 99)
    overlaps = np.array([jaccard(choose(option), truth).mean() for option in options])
    nearness = np.exp(-(((options[:, None] - options) / 0.05) ** 2))
    return float(options[(nearness @ overlaps / nearness.sum(axis=1)).argmax()])


def least_closeness(closeness: Values, *, default: float = 0) -> float:
    """The closeness that nearly all of the expert's own papers pass."""
    return (
        default if len(closeness) < FEWEST_TO_TUNE else max(0.0, float(np.quantile(closeness, _STRAY_SHARE)))
    )


def as_thresholds(lesson: Lesson, value: float | Values) -> Vectors:
    return np.full(lesson.named, value, dtype=np.float32)[: lesson.named if lesson.is_multi_label else 0]
