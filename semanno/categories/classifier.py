"""The classifier: papers in, an expert's categories out."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path

import numpy as np
from msgspec import structs

from semanno.annotate import AnnotatedPaper, Run, Topic
from semanno.annotate.batching import batches
from semanno.annotate.main_topics import MOST_MAIN_TOPICS
from semanno.categories.examples import Category, category_key
from semanno.categories.methods import method_for
from semanno.categories.methods.method import Method
from semanno.categories.reasons import contrasts, reasons
from semanno.categories.results import Choice, Prediction, Term
from semanno.categories.settings import Settings
from semanno.categories.storage import Trained, encoded, read_trained
from semanno.errors import SemannoError
from semanno.folders import drafted
from semanno.papers import Paper
from semanno.text.arrays import Vectors, split_by
from semanno.vocabulary import Concept, Label, Scheme, Vocabulary
from semanno.vocabulary.iris import namespace_of, segment

_SCORE_DECIMALS = 3


class Classifier:
    """Made by a `Trainer`, or by `load`. Threads may share it, and other processes take it by `pickle`.

    A paper's result depends on that paper alone, not on those beside it.
    """

    def __init__(self, trained: Trained, *, encoder: str | Path | None = None) -> None:
        self._trained = trained
        self._encoder = encoder

    def __getstate__(self) -> dict[str, object]:
        """With the method ready, so that the receiver uses this process's encoder, not one of its own."""
        return {"_trained": self._trained, "_encoder": self._encoder, "_method": self._method}

    @classmethod
    def load(cls, path: str | Path, *, encoder: str | Path | None = None) -> "Classifier":
        """Safe for a stranger's file: nothing in it is run, and it names no file or address to open."""
        trained = read_trained(Path(path))
        method = trained.settings.method
        learns = method_for(trained.settings).learns
        if not isinstance(trained.weights, learns) or bool(trained.weights.dimensions) != (method == "fused"):
            raise SemannoError(f"{path} is damaged: its weights are not those of the method {method}.")
        return cls(trained, encoder=encoder)

    def save(self, path: str | Path) -> None:
        """One file with weights, words, and the phrases that several papers share; no paper is in it."""
        with drafted(Path(path)) as draft:
            draft.write_bytes(self.content())

    def content(self) -> bytes:
        """What `save` writes."""
        return encoded(self._trained)

    def named(self, name: str) -> "Classifier":
        """The same under another name, and so with other IRIs."""
        return Classifier(structs.replace(self._trained, name=name), encoder=self._encoder)

    def using(self, encoder: str | Path | None) -> "Classifier":
        """The same, told where the encoder is that it was trained with."""
        return Classifier(self._trained, encoder=encoder)

    @property
    def name(self) -> str:
        return self._trained.name

    @property
    def settings(self) -> Settings:
        return self._trained.settings

    @property
    def categories(self) -> list[Category]:
        return self._trained.categories

    @cached_property
    def labels(self) -> list[str]:
        return [category.label for category in self.categories]

    @property
    def is_multi_label(self) -> bool:
        return len(self._trained.weights.thresholds) > 0

    @property
    def sizes(self) -> dict[str, int]:
        """How many papers each category was learnt from."""
        return dict(zip(self.labels, self._trained.sizes, strict=True))

    @property
    def terms(self) -> dict[str, list[Term]]:
        """What characterises each category, the strongest first."""
        return dict(zip(self.labels, self._trained.terms, strict=True))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The categories as a SKOS scheme. An IRI derives from the two names, so it outlasts retraining."""
        namespace = f"{namespace_of('categories')}{segment(self.name)}/"
        concepts = [
            Concept(namespace + segment(category_key(c.label)), (Label(c.label),), definition=c.description)
            for c in self.categories
        ]
        return Vocabulary(self.name, Scheme(namespace, self.name), concepts)

    @cached_property
    def run(self) -> Run:
        vocabulary, method = self.vocabulary, self.settings.title
        model = f"categories@{hashlib.sha256(self.content()).hexdigest()[:12]}"
        return Run(vocabulary.name, vocabulary.scheme, vocabulary.digest, method, model, {})

    def predict(self, papers: Iterable[Paper | str]) -> Iterator[Prediction]:
        """Lazily and in order, in memory that does not grow with their number."""
        return chain.from_iterable(map(self._predict_batch, batches(papers)))

    def stream(self, papers: Iterable[Paper | str]) -> Iterator[AnnotatedPaper]:
        """As `predict`, with the chosen categories as topics of `vocabulary`."""
        return map(self.as_topics, self.predict(papers))

    def as_topics(self, prediction: Prediction) -> AnnotatedPaper:
        topics = [
            Topic(self._iris[c.label], c.label, c.score, False, c.evidence, place < MOST_MAIN_TOPICS)
            for place, c in enumerate(prediction.categories)
        ]
        return AnnotatedPaper(prediction.paper, topics, [], self.run)

    def _predict_batch(self, papers: Sequence[Paper]) -> list[Prediction]:
        reading = self._method.read(self.settings.narrowed(papers))
        verdict = self._trained.weights.judge(reading)
        owners, categories = np.nonzero(verdict.chosen)
        categories = categories[np.lexsort((-verdict.scores[owners, categories], owners))]
        scores, labels = verdict.scores.astype(np.float64).round(_SCORE_DECIMALS), self.labels
        choices = map(
            Choice,
            [labels[number] for number in categories.tolist()],
            scores[owners, categories].tolist(),
            reasons(owners, categories, reading, verdict, self._contrasts),
        )
        return list(
            map(
                Prediction,
                papers,
                split_by(list(choices), owners, len(papers)),
                [dict(zip(labels, row, strict=True)) for row in scores.tolist()],
                verdict.flagged.tolist(),
            )
        )

    @cached_property
    def _method(self) -> Method:
        method = method_for(self.settings, self._encoder)
        method.prepare(self._trained.weights)
        return method

    @cached_property
    def _contrasts(self) -> Vectors:
        return contrasts(self._trained.weights)

    @cached_property
    def _iris(self) -> dict[str, str]:
        return {concept.label: concept.iri for concept in self.vocabulary.concepts}
