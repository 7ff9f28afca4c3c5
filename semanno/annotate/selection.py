"""Which of the scored candidates become a paper's topics and super-topics."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np
from scipy.sparse import csr_array

from semanno.annotate.candidates import Assessment, Candidates
from semanno.annotate.main_topics import main_topics
from semanno.annotate.methods.method import Method
from semanno.errors import SemannoError
from semanno.text.arrays import (
    Flags,
    Numbers,
    Values,
    best_first,
    distinct,
    row_entries,
    stable_order,
    starts_run,
)
from semanno.vocabulary import Vocabulary

Broader = Literal["fitting", "direct", "all", "none"]
BROADER_CHOICES: tuple[Broader, ...] = get_args(Broader)
DEFAULT_BROADER: Broader = "fitting"

_FITTING_FIELD = 0.36
_UNDER_MAIN_TOPIC = 0.2
_SURE_TOPIC = 0.6


@dataclass(frozen=True)
class Selection:
    top: int | None = None
    min_score: float | None = None
    broader: Broader = DEFAULT_BROADER
    branch: str | None = None

    def __post_init__(self) -> None:
        if self.top is not None and self.top < 1:
            raise SemannoError(f"top must be 1 or more, not {self.top}.")
        if self.min_score is not None and not 0 <= self.min_score <= 1:
            raise SemannoError(f"min_score must be from 0 to 1, not {self.min_score}.")
        if self.broader not in BROADER_CHOICES:
            raise SemannoError(f"broader must be one of {', '.join(BROADER_CHOICES)}, not {self.broader!r}.")


class Chosen(NamedTuple):
    """The candidates that are topics, by paper and in their order."""

    places: Numbers
    scores: Values
    is_main: Flags


class Selector:
    def __init__(self, selection: Selection, vocabulary: Vocabulary, method: Method) -> None:
        self._selection = selection
        self._method = method
        self._allowed: Flags = (
            vocabulary.branch(selection.branch) if selection.branch else np.ones(len(vocabulary), dtype=bool)
        )
        self._above = _super_topic_links(vocabulary, method, selection.broader)

    def topics(self, candidates: Candidates, scores: Values) -> Chosen:
        """The main topics lead. The others follow by how likely each is what the paper is about."""
        top, least = self._selection.top, self._selection.min_score
        allowed, aboutness = self._allowed[candidates.concepts], self._method.aboutness(candidates, scores)
        by_default = self._method.is_chosen(candidates, scores) & allowed
        is_main = main_topics(candidates, aboutness, by_default)
        passing = np.flatnonzero(
            by_default if top is None and least is None else allowed & (scores >= (least or 0))
        )
        places = passing[best_first(candidates.papers[passing], (aboutness + is_main)[passing], count=top)]
        return Chosen(places, scores[places], is_main[places] | starts_run(candidates.papers[places]))

    def super_topics(self, candidates: Candidates, chosen: Chosen) -> tuple[Numbers, Numbers]:
        """Papers and the concepts above their topics that are no topics, the best topic's first."""
        papers, concepts = candidates.papers[chosen.places], candidates.concepts[chosen.places]
        if self._selection.broader == "fitting" and candidates.assessment:
            above = fitting_super_topics(papers, concepts, chosen, candidates.assessment, self._above)
        else:
            topics, links = row_entries(self._above, concepts)
            above = papers[topics], self._above.indices[links]
        all_papers, all_concepts = np.concatenate([papers, above[0]]), np.concatenate([concepts, above[1]])
        first = np.sort(distinct(all_papers * len(self._allowed) + all_concepts)[0])
        new = first[(first >= len(papers)) & self._allowed[all_concepts[first]]]
        new = new[stable_order(all_papers[new])]
        return all_papers[new], all_concepts[new]


def fitting_super_topics(
    papers: Numbers, concepts: Numbers, chosen: Chosen, assessment: Assessment, ancestors: csr_array
) -> tuple[Numbers, Numbers]:
    """The fields that the text is in, and what is above those and above its surer topics.

    A field is never reached by the hierarchy alone: a paper that uses a database is not on database systems.
    """
    chances = assessment.field_chances
    has_topics = np.bincount(papers, minlength=len(chances)) > 0
    in_field, fields = np.nonzero((chances >= _FITTING_FIELD) & has_topics[:, None])
    field_of = np.full(ancestors.shape[0], -1)
    field_of[assessment.fields] = np.arange(len(assessment.fields))

    sure = np.flatnonzero(chosen.is_main | (chosen.scores >= _SURE_TOPIC))
    owners = np.concatenate([in_field, papers[sure]])
    sources = np.concatenate([assessment.fields[fields], concepts[sure]])
    needed = np.concatenate(
        [np.zeros(len(fields)), np.where(chosen.is_main[sure], _UNDER_MAIN_TOPIC, _FITTING_FIELD)]
    )
    source, links = row_entries(ancestors, sources)
    above = ancestors.indices[links]
    fits = field_of[above] < 0
    fits[~fits] = chances[owners[source[~fits]], field_of[above[~fits]]] >= needed[source[~fits]]
    return np.concatenate([in_field, owners[source[fits]]]), np.concatenate(
        [sources[: len(fields)], above[fits]]
    )


def _super_topic_links(vocabulary: Vocabulary, method: Method, broader: Broader) -> csr_array:
    match broader:
        case "fitting":
            return method.compiled.sound_ancestors
        case "direct":
            return vocabulary.parents
        case "all":
            return vocabulary.ancestors
    return csr_array((len(vocabulary), len(vocabulary)), dtype=bool)
