"""Whether two names could be one person's. It errs towards yes, as a check for conflicts should."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from typing import Generic, NamedTuple, TypeVar

from semanno.papers.names import person

Value = TypeVar("Value")

_WITHOUT_DECOMPOSITION = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "'": "", "’": ""}
)
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_TITLES = {"dr", "prof", "professor", "mr", "ms", "mrs", "jr", "sr", "phd", "ing"}
_PARTICLES = {"van", "von", "der", "den", "de", "la", "del", "da", "dos"}
_MOST_WORDS = 6


class _Spelling(NamedTuple):
    words: tuple[str, ...]
    family: frozenset[str]
    is_split: bool
    """At a hyphen in the given name, half of which is another name: Yi Yang is not Yi-Hsuan Yang."""


def match_key(text: str) -> str:
    """What typed names, roles and institutions are compared by: words without case, accents and marks."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_WITHOUT_DECOMPOSITION))
    return " ".join(re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))))


def same_name(one: str, other: str) -> bool:
    """In full: only accents, case, hyphens and order may differ."""
    return any(
        sorted(a.words) == sorted(b.words) and sum(len(word) > 1 for word in a.words) >= min(len(a.words), 2)
        for a in _spellings(one)
        for b in _spellings(other)
    )


class NameIndex(Generic[Value]):
    """Also finds a name by its initials, and without a middle name or a second family name."""

    def __init__(self) -> None:
        self._entries: dict[tuple[str, str], list[tuple[_Spelling, Value]]] = defaultdict(list)

    def add(self, name: str, value: Value) -> None:
        for spelling in _spellings(name):
            for key in _keys(spelling):
                self._entries[key].append((spelling, value))

    def find(self, name: str) -> set[Value]:
        return {
            value
            for spelling in _spellings(name)
            for key in _keys(spelling)
            for other, value in self._entries.get(key, ())
            if _fit(spelling, other)
        }


@lru_cache(maxsize=1 << 16)
def _spellings(name: str) -> frozenset[_Spelling]:
    author = person(unicodedata.normalize("NFC", name))
    if author is None:
        return frozenset()
    # "JA Casbon" has two initials, but "WU Jun" has a family name in capitals and "BO LIND" neither.
    given = author.given or ""
    may_be_initials = len(given) <= 3 and given.isupper() and not name.isupper()
    givens = {given, " ".join(given)} if may_be_initials else {given}
    parts = {f"{each}|{author.family or author.name}".casefold() for each in givens}
    parts |= {each.translate(_SPELT_OUT) for each in parts}
    spelt = parts | {each.replace("-", "") for each in parts}
    return frozenset(_spelling(*each.split("|", 1)) for each in spelt)


def _spelling(given: str, family: str) -> _Spelling:
    return _Spelling((*_words(given), *_words(family))[:_MOST_WORDS], frozenset(_words(family)), "-" in given)


def _words(text: str) -> list[str]:
    words = [word for word in match_key(text).split() if word not in _TITLES]
    return [word for word in words if word not in _PARTICLES] or words


def _keys(spelling: _Spelling) -> Iterator[tuple[str, str]]:
    if len(spelling.words) == 1:
        yield spelling.words[0], ""
    yield from {(word, other[0]) for word, other in permutations(spelling.words, 2) if len(word) > 1}


def _fit(one: _Spelling, other: _Spelling) -> bool:
    short, long = sorted((one, other), key=lambda spelling: len(spelling.words))
    if long.is_split and len(long.words) > len(short.words):
        return False
    unmatched, rest = [], list(long.words)
    for word in short.words:
        if word in rest and len(word) > 1:
            rest.remove(word)
        else:
            unmatched.append(word)
    # An initial says so little that the family names and the first initials must agree.
    return not unmatched or (
        bool(short.family & long.family)
        and short.words[0][0] == long.words[0][0]
        and any(
            all(a[0] == b[0] and 1 in (len(a), len(b)) for a, b in zip(unmatched, order, strict=False))
            for order in permutations(rest, len(unmatched))
        )
    )
