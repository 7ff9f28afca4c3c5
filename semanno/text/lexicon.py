"""The words that are known, by number, each with a static vector."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from semanno.folders import cache_folder, drafted
from semanno.text.arrays import Flags, Numbers, Vectors
from semanno.text.spelling import normal_form, stem
from semanno.text.stop_words import FUNCTION_WORDS, PAPER_WORDS

if TYPE_CHECKING:
    from semanno.text.encoder import SentenceEncoder

UNKNOWN = 0
LOWER_CASE, CAPITALISED, CAPITALS = range(3)

_STOPS = frozenset(".!?;:。！？；：\0")
_HALF_WEIGHT_RANK = 1500
_SHORTEST_PREFIX = 5
_REMEMBERED_SPELLINGS = 100_000


@dataclass(frozen=True)
class Words:
    """Tokens, as a lexicon knows them."""

    numbers: Numbers
    meanings: Numbers
    """As `numbers`, but an unknown word has the longest known one that it starts with."""
    plural: Flags
    case: Numbers
    is_stop: Flags
    """Whether it ends a sentence or a field."""


@dataclass(frozen=True)
class Lexicon:
    forms: list[str]
    """Normal forms, the most common first; that of `UNKNOWN` is empty."""
    vectors: Vectors
    """For as many of the first forms as have a meaning."""
    weights: Vectors
    """From 0 for a stop word towards 1 for a rare one."""
    stems: Numbers

    @classmethod
    def distil(
        cls, encoder: "SentenceEncoder", *, described: Iterable[str], matched: Iterable[str]
    ) -> "Lexicon":
        """The encoder's own words and `described`, each with the vector that it has alone.

        `matched` words get a number but no meaning, which is all that a label's odd spelling needs.
        """
        common = _first_spellings(["", *encoder.words()])
        rare = {form: word for form, word in _first_spellings(described).items() if form not in common}
        forms = list(common | rare | _first_spellings(matched))
        common_vectors = _common_vectors(encoder, list(common.values()))
        rare_vectors = encoder.encode(list(rare.values()), task="Learning the labels' words")
        vectors = np.vstack([common_vectors, rare_vectors]) - common_vectors.mean(axis=0)

        stop_forms = {normal_form(word)[0] for word in FUNCTION_WORDS | PAPER_WORDS}
        is_meaningful = [
            n < len(vectors) and form not in stop_forms and _is_word(form) for n, form in enumerate(forms)
        ]
        ranks = np.minimum(np.arange(len(forms), dtype=np.float32), len(common))
        weights = ranks / (ranks + _HALF_WEIGHT_RANK) * np.array(is_meaningful)
        stems = np.unique([stem(form) for form in forms], return_inverse=True)[1].astype(np.int32)
        return cls(forms, vectors, weights, stems)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {form: number for number, form in enumerate(self.forms)}

    def look_up(self, tokens: Sequence[str]) -> Words:
        codes = np.fromiter(map(self._codes.__getitem__, tokens), dtype=np.int64, count=len(tokens))
        return Words(codes >> 32, codes >> 4 & (1 << 28) - 1, codes & 4 > 0, codes & 3, codes & 8 > 0)

    @cached_property
    def _codes(self) -> "_Codes":
        return _Codes(self.numbers, len(self.vectors))


class _Codes(dict[str, int]):
    """All that is known of a spelling, packed in one number, so that a token costs one look-up."""

    def __init__(self, numbers: dict[str, int], meaning_count: int) -> None:
        self._numbers = numbers
        self._meaning_count = meaning_count

    def __missing__(self, spelling: str) -> int:
        if len(self) >= _REMEMBERED_SPELLINGS:
            self.clear()
        form, is_plural = normal_form(spelling)
        number = self._numbers.get(form, UNKNOWN)
        meaning = number if UNKNOWN < number < self._meaning_count else self._longest_prefix(form)
        marks = (spelling in _STOPS) << 3 | is_plural << 2 | letter_case(spelling)
        self[spelling] = code = number << 32 | meaning << 4 | marks
        return code

    def _longest_prefix(self, form: str) -> int:
        for length in range(min(len(form) - 1, 20), _SHORTEST_PREFIX - 1, -1):
            if (number := self._numbers.get(form[:length], self._meaning_count)) < self._meaning_count:
                return number
        return UNKNOWN


def letter_case(word: str) -> int:
    """`CAPITALS` covers "SVM", "SVMs" and "QoS"."""
    if word[1:] != word[1:].lower():
        return CAPITALS
    return CAPITALISED if word[:1].isupper() else LOWER_CASE


def _is_word(form: str) -> bool:
    return any(map(str.isalpha, form)) and not (len(form) == 1 and form.isascii())


def _first_spellings(words: Iterable[str]) -> dict[str, str]:
    spellings: dict[str, str] = {}
    for word in words:
        spellings.setdefault(normal_form(word)[0], word)
    return spellings


def _common_vectors(encoder: "SentenceEncoder", words: list[str]) -> Vectors:
    """These serve every vocabulary, so they are computed once."""
    path = cache_folder("words") / f"{encoder.model.id}-{len(words)}.npy"
    if not path.exists():
        with drafted(path) as draft, draft.open("wb") as file:
            np.save(file, encoder.encode(words, task="Learning common words").astype(np.float16))
    vectors: Vectors = np.load(path).astype(np.float32)
    return vectors
