"""The annotator: papers in, ranked topics out."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from semanno.annotate import storage
from semanno.annotate.batch import Batch
from semanno.annotate.batching import batches
from semanno.annotate.compiled import VERSION, CompiledVocabulary, compiled_folder
from semanno.annotate.evidence import evidence_of
from semanno.annotate.methods import DEFAULT_METHOD, method_named
from semanno.annotate.methods.method import Method
from semanno.annotate.results import EDITION, AnnotatedPaper, Run, SuperTopic, Topic
from semanno.annotate.selection import DEFAULT_BROADER, Broader, Selection, Selector
from semanno.folders import Carried
from semanno.papers import Paper
from semanno.text.arrays import split_by
from semanno.text.encoding import STATIC, Encoding
from semanno.text.reader import Reader
from semanno.vocabulary import DEFAULT_VOCABULARY, Vocabulary, load_vocabulary

MethodMaker = Callable[..., Method]
"""Called as a subclass of `Method` is."""

_SCORE_DECIMALS = 3


class _Parts(NamedTuple):
    vocabulary: Vocabulary
    make_method: MethodMaker
    without: Collection[str]
    encoding: Encoding
    language: str | None


class Annotator:
    """Gives papers topics from one vocabulary. Threads may share it.

    A paper's topics depend on that paper alone. `top` gives that many topics whatever their score, and
    `min_score` replaces the default cut-off. `branch`, a concept's label or IRI, keeps only it and what is
    below it. `language` is that of the labels in the results. `without` switches modules of `method` off.
    `encoder` is a sentence model's folder or Hugging Face name, or a word2vec file. `model` is a local folder
    to use instead of downloading the default model.
    """

    def __init__(
        self,
        vocabulary: str | Path | Vocabulary = DEFAULT_VOCABULARY,
        *,
        top: int | None = None,
        min_score: float | None = None,
        broader: Broader = DEFAULT_BROADER,
        branch: str | None = None,
        language: str | None = None,
        method: str | MethodMaker = DEFAULT_METHOD,
        without: Collection[str] = (),
        encoder: str | Path = STATIC,
        model: str | Path | None = None,
    ) -> None:
        vocabulary = vocabulary if isinstance(vocabulary, Vocabulary) else load_vocabulary(vocabulary)
        selection = Selection(top, min_score, broader, branch)
        if branch:
            vocabulary.find(branch)  # A typo is reported before the wait for compiling.
        make_method = method_named(method) if isinstance(method, str) else method
        encoding = Encoding.chosen(encoder, model)
        parts = _Parts(vocabulary, make_method, without, encoding, language)
        self._open(parts, selection, compiled_folder(vocabulary, encoding))

    def __getstate__(self) -> tuple[_Parts, Selection, Carried]:
        return self._parts, self.selection, Carried(self._folder)

    def __setstate__(self, state: tuple[_Parts, Selection, Path]) -> None:
        self._open(*state)

    @classmethod
    def repeating(
        cls,
        run: Run,
        vocabulary: Vocabulary,
        *,
        model: str | Path | None = None,
        method: MethodMaker | None = None,
    ) -> "Annotator":
        """With the method and settings of `run`, on this version of its vocabulary.

        `method` makes a method that its name alone does not, such as a trained one.
        """
        settings = run.settings
        if run.edition == 1:  # Its choice of super-topics was neither stored nor published.
            settings = settings | {"broader": DEFAULT_BROADER}
        return cls(
            vocabulary,
            **asdict(msgspec.convert(settings, Selection, strict=False)),
            language=settings.get("language"),
            method=method or run.method,
            without=settings["without"].split(",") if "without" in settings else (),
            encoder=settings.get("encoder", STATIC),
            model=model,
        )

    @property
    def run(self) -> Run:
        """Its `settings` are the options that differ from none, as text."""
        options = asdict(self.selection) | {
            "language": self._parts.language,
            "without": ",".join(sorted(self.method.without)) or None,
            "encoder": self._parts.encoding.setting,
        }
        settings = {name: str(value) for name, value in options.items() if value is not None}
        model = f"{self._parts.encoding.id}, {self.method.name} {VERSION}.{self.method.version}"
        vocabulary = self.vocabulary
        return Run(
            vocabulary.name, vocabulary.scheme, vocabulary.digest, self.method.name, model, settings, EDITION
        )

    def selecting(
        self,
        *,
        top: int | None = None,
        min_score: float | None = None,
        broader: Broader = DEFAULT_BROADER,
        branch: str | None = None,
    ) -> "Annotator":
        """The same annotator with other options, at almost no cost."""
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        other._select(Selection(top, min_score, broader, branch))
        return other

    def annotate(self, paper: Paper | str) -> AnnotatedPaper:
        """One paper, or a text. For many, `stream` is several times as fast."""
        return next(self.stream([paper]))

    def stream(self, papers: Iterable[Paper | str]) -> Iterator[AnnotatedPaper]:
        """Lazily and in order, in memory that does not grow with their number."""
        return chain.from_iterable(map(self._annotate_batch, batches(papers)))

    def batch(self, papers: Sequence[Paper]) -> Batch:
        """The papers as `method` takes them, with the encoder in use."""
        return Batch(papers, self._compiled.lexicon, self._reader)

    def _open(self, parts: _Parts, selection: Selection, folder: Path) -> None:
        """Every process maps the same files, so they share the compiled vocabulary's memory."""
        vocabulary, make_method, without, encoding, language = parts
        self.vocabulary, self._parts, self._folder = vocabulary, parts, folder
        self._compiled = storage.load(CompiledVocabulary, folder)
        self._reader = Reader(encoding, self._compiled.axes) if encoding.source else None
        self.method = make_method(vocabulary, self._compiled, without=without)
        self._select(selection)
        labels = [c.label_in(language) for c in vocabulary.concepts] if language else vocabulary.shown_labels
        self._subjects = np.fromiter(map(SuperTopic, vocabulary.iris, labels), dtype=object)

    def _select(self, selection: Selection) -> None:
        self.selection = selection
        self._selector = Selector(selection, self.vocabulary, self.method)

    def _annotate_batch(self, papers: Sequence[Paper]) -> list[AnnotatedPaper]:
        candidates = self.method.candidates(self.batch(papers), at_least=self.selection.top or 0)
        scores = self.method.score(candidates).astype(np.float64).round(_SCORE_DECIMALS)
        chosen = self._selector.topics(candidates, scores)
        owners, concepts = candidates.papers[chosen.places], candidates.concepts[chosen.places]
        topics = [
            Topic(subject.iri, subject.label, score, is_named, evidence, is_main)
            for subject, score, is_named, evidence, is_main in zip(
                self._subjects[concepts].tolist(),
                chosen.scores.tolist(),
                candidates.is_named()[chosen.places].tolist(),
                evidence_of(chosen.places, candidates),
                chosen.is_main.tolist(),
                strict=True,
            )
        ]
        super_owners, super_concepts = self._selector.super_topics(candidates, chosen)
        broader = split_by(self._subjects[super_concepts].tolist(), super_owners, len(papers))
        run = self.run
        return [
            AnnotatedPaper(*parts, run)
            for parts in zip(papers, split_by(topics, owners, len(papers)), broader, strict=True)
        ]
