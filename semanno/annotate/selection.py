"""Which of the scored candidates become a paper's topics and super-topics."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from scipy.sparse import csr_array

from semanno.annotate.candidates import Candidates
from semanno.annotate.methods.method import Method
from semanno.errors import SemannoError
from semanno.text.arrays import Flags, Numbers, Values, best_first, distinct, row_entries
from semanno.vocabulary import Vocabulary

Broader = Literal["direct", "all", "none"]
BROADER_CHOICES: tuple[Broader, ...] = get_args(Broader)


@dataclass(frozen=True)
class Selection:
    top: int | None = None
    min_score: float | None = None
    broader: Broader = "direct"
    branch: str | None = None

    def __post_init__(self) -> None:
        if self.top is not None and self.top < 1:
            raise SemannoError(f"top must be 1 or more, not {self.top}.")
        if self.min_score is not None and not 0 <= self.min_score <= 1:
            raise SemannoError(f"min_score must be from 0 to 1, not {self.min_score}.")
        if self.broader not in BROADER_CHOICES:
            raise SemannoError(f"broader must be one of {', '.join(BROADER_CHOICES)}, not {self.broader!r}.")


class Selector:
    def __init__(self, selection: Selection, vocabulary: Vocabulary, method: Method) -> None:
        self._selection = selection
        self._method = method
        self._allowed: Flags = (
            vocabulary.branch(selection.branch) if selection.branch else np.ones(len(vocabulary), dtype=bool)
        )
        self._above = _super_topic_links(vocabulary, selection.broader)

    def topics(self, candidates: Candidates, scores: Values) -> Numbers:
        """The chosen candidates, by paper and best first."""
        top, least = self._selection.top, self._selection.min_score
        is_default = top is None and least is None
        passes = self._method.is_chosen(candidates, scores) if is_default else scores >= (least or 0)
        passing = np.flatnonzero(passes & self._allowed[candidates.concepts])
        return passing[best_first(candidates.papers[passing], scores[passing], count=top)]

    def super_topics(self, papers: Numbers, concepts: Numbers) -> tuple[Numbers, Numbers]:
        """Papers and the concepts above their topics that are no topics, the best topic's first."""
        topics, links = row_entries(self._above, concepts)
        all_papers = np.concatenate([papers, papers[topics]])
        all_concepts = np.concatenate([concepts, self._above.indices[links]])
        first = np.sort(distinct(all_papers * len(self._allowed) + all_concepts)[0])
        new = first[(first >= len(papers)) & self._allowed[all_concepts[first]]]
        return all_papers[new], all_concepts[new]


def _super_topic_links(vocabulary: Vocabulary, broader: Broader) -> csr_array:
    if broader == "none":
        return csr_array((len(vocabulary), len(vocabulary)), dtype=bool)
    return vocabulary.parents if broader == "direct" else vocabulary.ancestors
