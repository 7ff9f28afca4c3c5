"""The words that are known, by number, each with a static vector."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from semanno.text.arrays import Flags, Numbers, Vectors
from semanno.text.spelling import normal_form
from semanno.text.token_cache import TokenCache
from semanno.text.tokens import Tokens

UNKNOWN = 0
LOWER_CASE, CAPITALISED, CAPITALS = range(3)

_STOPS = frozenset(".!?;:。！？；：\0")
_SHORTEST_PREFIX = 5
_REMEMBERED_SPELLINGS = 150_000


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
    """For as many of the first forms as have a meaning, as are `weights` and `stems`."""
    weights: Vectors
    """From 0 for a stop word towards 1 for a rare one."""
    stems: Numbers

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {form: number for number, form in enumerate(self.forms)}

    def look_up(self, tokens: Tokens | Sequence[str]) -> Words:
        if isinstance(tokens, Tokens):
            codes = self._cache.numbers(tokens)
        else:
            codes = np.fromiter(map(self._codes.__getitem__, tokens), dtype=np.int64, count=len(tokens))
        return Words(codes >> 32, codes >> 4 & (1 << 28) - 1, codes & 4 > 0, codes & 3, codes & 8 > 0)

    def bags(self, texts: Sequence[Sequence[str]]) -> csr_array:
        """Texts by the weights of their meaningful words."""
        words = self.look_up([word for text in texts for word in text]).meanings
        rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
        bags = csr_array((self.weights[words], (rows, words)), shape=(len(texts), len(self.vectors)))
        bags.eliminate_zeros()
        return bags

    @cached_property
    def _codes(self) -> "_Codes":
        return _Codes(self.numbers, len(self.vectors))

    @cached_property
    def _cache(self) -> TokenCache:
        return TokenCache(self._codes.__getitem__)

    def __getstate__(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self)}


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
    if word.islower():
        return LOWER_CASE
    if word[1:] != word[1:].lower():
        return CAPITALS
    return CAPITALISED if word[:1].isupper() else LOWER_CASE
