"""From examples to weights."""

from functools import cached_property
from pathlib import Path
from typing import cast

import numpy as np

from semanno.categories.classifier import Classifier
from semanno.categories.examples import Examples
from semanno.categories.methods import AnyWeights, method_for
from semanno.categories.methods.method import Lesson, Verdict
from semanno.categories.reasons import characteristic_terms
from semanno.categories.settings import (
    DEFAULT_METHOD,
    DEFAULT_SCORER,
    FIELDS,
    CarriedVocabulary,
    Settings,
)
from semanno.categories.storage import Trained
from semanno.errors import SemannoError
from semanno.papers import Paper
from semanno.text.arrays import Numbers
from semanno.vocabulary import DEFAULT_VOCABULARY, Vocabulary, bundled_vocabularies, load_vocabulary


class Trainer:
    """Reads the examples once, however often it learns from them.

    `fields` are those of a paper that count. `scorer` and `vocabulary` are for the method `lptc`, and
    `encoder`, a sentence model, is for `fused`. Papers get several categories if `multi_label` says so, or by
    default if an example has.
    """

    def __init__(
        self,
        examples: Examples,
        *,
        method: str = DEFAULT_METHOD,
        fields: tuple[str, ...] = FIELDS,
        scorer: str = DEFAULT_SCORER,
        vocabulary: str | Path | Vocabulary = DEFAULT_VOCABULARY,
        encoder: str | Path | None = None,
        multi_label: bool | None = None,
    ) -> None:
        self.examples = examples
        concepts = (
            _portable(vocabulary) if (method, scorer) == ("lptc", DEFAULT_SCORER) else DEFAULT_VOCABULARY
        )
        self.settings = Settings(method, tuple(fields), scorer, concepts)
        self.is_multi_label = examples.is_multi_label if multi_label is None else multi_label
        self._encoder = encoder
        self._method = method_for(self.settings, encoder)

    def train(self, name: str) -> Classifier:
        """`name` is part of the categories' IRIs."""
        weights = cast(AnyWeights, self._method.fit(self._lesson))
        terms = characteristic_terms(self._method, weights, self._lesson)
        sizes = self.examples.truth.sum(axis=0).tolist()
        trained = Trained(name, self.examples.categories, sizes, self.settings, weights, terms)
        return Classifier(trained, encoder=self._encoder)

    def trial(self, learnt: Numbers, tested: Numbers) -> Verdict:
        """What a classifier that has seen only the papers `learnt` says of the papers `tested`."""
        return self._method.fit(self._lesson.only(learnt)).judge(self._lesson.reading.take(tested))

    @cached_property
    def _lesson(self) -> Lesson:
        examples, fields = self.examples, self.settings.fields
        if examples.papers and not any(getattr(p, field) for p in examples.papers for field in fields):
            raise SemannoError(f"No paper has anything in {' or '.join(fields)}. Choose other fields.")
        names = [Paper(title=c.label.replace("_", " "), abstract=c.description) for c in examples.categories]
        reading = self._method.read([*self.settings.narrowed(examples.papers), *names])
        truth = np.vstack([examples.truth, np.eye(len(names), dtype=bool)])
        return Lesson(reading, truth, self.is_multi_label)


def _portable(vocabulary: str | Path | Vocabulary) -> str | CarriedVocabulary:
    if isinstance(vocabulary, str) and vocabulary in bundled_vocabularies():
        return vocabulary
    return CarriedVocabulary.of(
        vocabulary if isinstance(vocabulary, Vocabulary) else load_vocabulary(vocabulary)
    )
