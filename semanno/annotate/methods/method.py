"""The stages in which methods differ."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import ClassVar

from semanno.annotate.batch import Batch
from semanno.annotate.candidates import Candidates
from semanno.annotate.compiled import CompiledVocabulary
from semanno.errors import SemannoError
from semanno.text.arrays import Flags, Values
from semanno.vocabulary import Vocabulary


class Method(ABC):
    name: ClassVar[str]
    modules: ClassVar[tuple[str, ...]] = ()
    """The parts that can be switched off."""

    def __init__(
        self, vocabulary: Vocabulary, compiled: CompiledVocabulary, *, without: Collection[str] = ()
    ) -> None:
        if unknown := sorted(set(without) - set(self.modules)):
            known = (
                f"Its modules are {', '.join(self.modules)}."
                if self.modules
                else "It has none to switch off."
            )
            raise SemannoError(f"The method {self.name} has no module {unknown[0]!r}. {known}")
        self.vocabulary = vocabulary
        self.compiled = compiled
        self.without = frozenset(without)

    def uses(self, module: str) -> bool:
        return module not in self.without

    @property
    def version(self) -> str:
        """Differs whenever the method's results may."""
        return "1"

    @abstractmethod
    def candidates(self, batch: Batch, *, at_least: int = 0) -> Candidates:
        """With `at_least` for each paper, where there are so many."""

    @abstractmethod
    def score(self, candidates: Candidates) -> Values:
        """From 0 to 1."""

    def aboutness(self, candidates: Candidates, scores: Values) -> Values:
        """How likely each is what its paper is about. It orders the topics, and picks the main ones."""
        return scores

    @abstractmethod
    def is_chosen(self, candidates: Candidates, scores: Values) -> Flags:
        """Which are topics, unless the user asks for a number of them or a least score."""
