"""The CSO model at work on one release of CSO: it suggests concepts, and judges candidates and fields."""

import math
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from semanno.annotate.batch import Batch
from semanno.annotate.candidates import Assessment, Candidates
from semanno.annotate.compiled import CompiledVocabulary
from semanno.annotate.cso.model import PRIORS, CsoModel, Verdicts
from semanno.annotate.features import Features, features_of
from semanno.annotate.hints import Cues, Hints, Kind, follow
from semanno.annotate.homonyms import homonym_lags
from semanno.annotate.logistic import sigmoid
from semanno.annotate.ranker import Ranker
from semanno.annotate.terms import TermFinder, bag_of
from semanno.text.arrays import Flags, Numbers, Values, Vectors, group_max, paired_dots, unit_rows
from semanno.vocabulary import Vocabulary
from semanno.vocabulary.cso import topic_label

UNUSED_FEATURES = {"related named", "similar named", "word near", "word near child", "learnt term"}
"""Those of hints that the model does without."""

_LONGEST_LOGIT = 6
_LEAST_HINT = 0.006  # An abstract has a thousand weaker ones, which change little.
_LIKELY_MAIN = 0.3
_SURELY_APPLIES = 0.75
_PROBABLY_APPLIES = 0.5
_LEAST_GUESS = 0.2
_LEAST_SAFETY = 0.4
_ABSENT_FIELD = 0.3
_SURE_FIELD = 0.7
_COMPUTING = 0.93


class Impression(NamedTuple):
    """What the model makes of a batch's words, before there are candidates."""

    cues: Cues
    vectors: Vectors
    field_logits: Values
    """Papers by the assessor's `fields`."""
    computing: Values
    """The chance that each paper is on computing at all."""


class Assessor:
    def __init__(self, model: CsoModel, vocabulary: Vocabulary, compiled: CompiledVocabulary) -> None:
        self.model = model
        self._finder = TermFinder(model.terms, compiled.lexicon)
        numbers = _numbers_in(vocabulary, model.iris)
        present = np.flatnonzero(numbers >= 0)
        ones = np.ones(len(present), np.float32)
        renumbering = csr_array((ones, (present, numbers[present])), shape=(len(numbers), len(vocabulary)))
        self._associations = csr_array(model.associations @ renumbering)
        self._greatest_shares = self._associations.max(axis=1).toarray()
        self._priors = renumbering.T @ model.priors
        # A concept that the model has not met is taken to be like those near it.
        unmet = np.flatnonzero(np.bincount(numbers[present], minlength=len(vocabulary)) == 0)
        self._topics, self._keywords = (
            renumbering.T @ model.concept_vectors,
            renumbering.T @ model.keyword_vectors,
        )
        for vectors in (self._topics, self._keywords):
            vectors[unmet] = unit_rows(compiled.links.similar[unmet] @ vectors)

        fields = _numbers_in(vocabulary, model.fields)
        self._classifier_of_field = np.flatnonzero(fields >= 0)
        self.fields: Numbers = fields[self._classifier_of_field]
        self._spans_fields = compiled.sound_ancestors[self.fields].sum(axis=0) > 0
        self._field_of = np.full(len(vocabulary), -1)
        self._field_of[self.fields] = np.arange(len(self.fields))

    def impression(self, batch: Batch) -> Impression:
        cues = self._finder.cues(batch)
        bags = bag_of(cues, batch, len(self.model.term_vectors))
        vectors = bags @ self.model.term_vectors
        logits = self.model.classifiers(np.column_stack([vectors, np.log1p(np.diff(bags.indptr))]))
        return Impression(
            cues, unit_rows(vectors), logits[:, self._classifier_of_field], sigmoid(logits[:, -1])
        )

    def hints(self, impression: Impression) -> Hints:
        cues = impression.cues
        is_telling = cues.weights * self._greatest_shares[cues.rows] >= _LEAST_HINT
        telling = Cues(*(column.compress(is_telling) for column in cues))
        return follow(telling, self._associations, Kind.ASSOCIATED_TERM, least=_LEAST_HINT)

    def features(self, candidates: Candidates, impression: Impression) -> Features:
        papers, concepts = candidates.papers, candidates.concepts
        features = features_of(candidates) | dict(zip(PRIORS, self._priors[concepts].T, strict=True))
        features["affinity"] = paired_dots(impression.vectors, papers, self._topics, concepts)
        features["keyword affinity"] = paired_dots(impression.vectors, papers, self._keywords, concepts)
        for name in ("affinity", "keyword affinity", "associated term"):
            features[f"{name} lag"] = (
                group_max(papers, features[name], candidates.batch.size)[papers] - features[name]
            )
        fields, logits = self._field_candidates(candidates, impression)
        is_field, field_logits = np.zeros((2, len(candidates)), np.float32)
        is_field[fields], field_logits[fields] = 1, logits.clip(-_LONGEST_LOGIT, _LONGEST_LOGIT)
        return features | {
            "in title or keyword": np.maximum(features["in title"], features["in keyword"]),
            "is field": is_field,
            "field logit": field_logits,
            "computing": impression.computing[papers],
        }

    def assess(self, candidates: Candidates, impression: Impression, ranker: Ranker) -> Assessment:
        """The ranker, which experts' labels taught, says what applies. The network says what is main."""
        features = self.features(candidates, impression)
        lags = homonym_lags(candidates)
        verdicts = Verdicts(*(chances * (lags == 0) for chances in self.model.verdicts(features)))
        is_computing = impression.computing[candidates.papers] > _COMPUTING
        fields, logits = self._field_candidates(candidates, impression)
        in_field = np.zeros(len(candidates))
        in_field[fields] = sigmoid(logits)
        is_main = _is_main(candidates, verdicts, in_field, is_computing)

        # The experts were offered no topic of the supplement. One of those counts if it probably applies.
        even_at_cut_off = verdicts.applies ** -math.log2(ranker.cut_off)
        scores = np.where(
            features["in supplement"], even_at_cut_off, ranker.score(candidates, features, lags)
        )
        scores[fields] *= np.minimum(in_field[fields] / _ABSENT_FIELD, 1)
        # Artificial intelligence is sure of half of all papers, and stays their super-topic.
        is_sure_field = (in_field >= _SURE_FIELD) & ~self._spans_fields[candidates.concepts]
        scores = np.maximum(scores, in_field * is_sure_field)
        scores[features["filler"] > 0] *= ranker.cut_off * 0.9
        scores[is_main] = np.maximum(scores, verdicts.applies)[is_main].clip(ranker.cut_off)
        scores[~is_computing & ~candidates.is_named()] *= ranker.cut_off * 0.9
        # After the main topics come those that authors would most likely give as keywords.
        aboutness = np.where(is_main, 0.5 + verdicts.main / 2, verdicts.keyword * 0.49)
        return Assessment(scores, aboutness, self.fields, sigmoid(impression.field_logits))

    def _field_candidates(self, candidates: Candidates, impression: Impression) -> tuple[Numbers, Values]:
        """The candidates that are fields, and their classifiers' logits."""
        places = np.flatnonzero(self._field_of[candidates.concepts] >= 0)
        return places, impression.field_logits[
            candidates.papers[places], self._field_of[candidates.concepts[places]]
        ]


def _is_main(candidates: Candidates, verdicts: Verdicts, in_field: Values, is_computing: Flags) -> Flags:
    """A paper on computing has a subject. Where the likeliest is doubtful, a broad one that is true does."""
    papers, size = candidates.papers, candidates.batch.size

    def is_best(values: Values) -> Flags:
        values = values.astype(np.float32)
        return (values > 0) & (values == group_max(papers, values, size)[papers])

    is_main = (verdicts.main >= _LIKELY_MAIN) & (verdicts.applies >= _SURELY_APPLIES)
    is_plausible = (verdicts.applies >= _PROBABLY_APPLIES) & (verdicts.main >= _LEAST_GUESS)
    is_main |= is_best(verdicts.main * is_plausible) & (is_computing | (verdicts.main >= 0.5))
    safety = np.maximum(in_field, verdicts.applies)
    has_none = np.bincount(papers[is_main], minlength=size)[papers] == 0
    return is_main | (has_none & is_computing & is_best(safety * (safety >= _LEAST_SAFETY)))


def _numbers_in(vocabulary: Vocabulary, iris: list[str]) -> Numbers:
    """-1 for a concept that it lacks. Another release may have it under the IRI of a synonym."""
    numbers = np.array([vocabulary.numbers.get(iri, -1) for iri in iris])
    taken = set(numbers.tolist())
    for place in np.flatnonzero(numbers < 0):
        if (number := vocabulary.lookup(topic_label(iris[place]))) is not None and number not in taken:
            numbers[place] = number
            taken.add(number)
    return numbers
