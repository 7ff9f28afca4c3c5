"""The ways in which a paper may write a label."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from semanno.text.lexicon import CAPITALISED, CAPITALS, LOWER_CASE, letter_case
from semanno.text.spelling import folded, normal_form
from semanno.text.stop_words import FUNCTION_WORDS
from semanno.text.tokens import split_texts
from semanno.vocabulary import Concept

_BRACKETED = re.compile(r"(?P<before>[^()]+?)\s*\((?P<inside>[^()]+)\)(?P<after>[^()]*)")
_INVERTED = re.compile(r"(?P<head>[^,]+), (?P<modifier>(?:(?! and | or )[^,])+)")
_LIST_MARK = re.compile(r"\s*/\s*|,? (?:and|or|&) |, ", re.IGNORECASE)
_NUMBERED = re.compile(r"([A-Za-z]{3,})(\d+)")
_MARKS_AND_PLURAL = re.compile(r"\W|(?<=..)s$")
_PREFIXES = frozenset({"bi", "co", "de", "e", "on", "re", "un", "geo", "non", "off", "pre", "sub"})
_LONGEST_UNMARKED_ACRONYM = 4


class Wording(NamedTuple):
    concept: int
    words: tuple[str, ...]
    is_derived: bool
    """Whether it is a variant, which gives way to a concept that has these very words as a label."""
    is_acronym: bool = False
    least_case: int = LOWER_CASE
    """The letter case that tells an acronym from the ordinary word with its letters."""


class _Reading(NamedTuple):
    text: str
    is_derived: bool = True
    is_acronym: bool = False


def abbreviates(acronym: str, words: Sequence[str]) -> bool:
    """Whether the acronym starts as the first word does, and its other letters follow in order."""
    letters = _MARKS_AND_PLURAL.sub("", acronym if acronym.isupper() else folded(acronym)).lower()
    text = folded(" ".join(words))
    rest = iter(text[1:])
    return (
        len(letters) < len(text) and letters[:1] == text[:1] and all(letter in rest for letter in letters[1:])
    )


class Wordings:
    """A vocabulary's labels with their variants. Plurals and spelling are left to `normal_form`."""

    def __init__(self, concepts: Sequence[Concept], ordinary_words: Sequence[str]) -> None:
        readings = [
            (number, reading)
            for number, concept in enumerate(concepts)
            for label in concept.labels
            for reading in _readings(label.text)
        ]
        tokens = split_texts([reading.text for _, reading in readings])
        self._labels = [
            Wording(concept, tuple(words), reading.is_derived, reading.is_acronym and len(words) == 1)
            for (concept, reading), words in zip(readings, tokens, strict=True)
            if words
        ]
        self._ordinary = {normal_form(word)[0] for word in ordinary_words}
        self._label_words = {folded(word) for words in tokens for word in words}
        self._initials = {_initials(words) for words in tokens if len(words) > 1}
        # NASA's keywords are all in capitals, "SNOW" and "ICE" too.
        self._marks_case = sum(reading.text.isupper() for _, reading in readings) < len(readings) / 2
        # CSO is all in lower case. That most of its short labels are no words ("svm") gives "saw" away.
        short = [label.words[0] for label in self._labels if _is_short(label.words) and not label.is_derived]
        short = [word for word in short if not self._marks_case or letter_case(word) != CAPITALS]
        self._hides_acronyms = sum(w.islower() and not self._is_ordinary(w) for w in short) > len(short) / 2

    def __iter__(self) -> Iterator[Wording]:
        for label in self._labels:
            concept, words = label.concept, label.words
            if label.is_acronym or (len(words) == 1 and self._is_acronym(words[0])):
                yield label._replace(is_acronym=True, least_case=self._least_case(words[0], label.is_acronym))
            elif len(words) > 1 or folded(words[0]) not in FUNCTION_WORDS:
                yield label
                yield from (Wording(concept, compound, True) for compound in self._compounds(words))

    def _is_ordinary(self, word: str) -> bool:
        return normal_form(word)[0] in self._ordinary

    def _is_acronym(self, word: str) -> bool:
        if self._marks_case and letter_case(word) == CAPITALS:
            return True
        word = folded(word)
        if word in self._initials and (self._hides_acronyms or not self._is_ordinary(word)):
            return len(word) <= _LONGEST_UNMARKED_ACRONYM or not self._is_ordinary(word)
        inflections = {word + "s", word + "ing", word + word[-1:] + "ing", word[:-1] + "ies"}
        return self._hides_acronyms and _is_short([word]) and inflections.isdisjoint(self._label_words)

    def _least_case(self, acronym: str, is_bracketed: bool) -> int:
        word = folded(acronym)
        if not word.isalpha():
            return LOWER_CASE
        if len(word) <= 2:
            return CAPITALS
        if not re.search("[aeiouy]", word):
            return LOWER_CASE
        if not self._is_ordinary(word):
            return CAPITALISED if len(word) > 3 else LOWER_CASE
        is_certain = is_bracketed or word in self._initials or letter_case(acronym) == CAPITALS
        return CAPITALS if is_certain or len(word) == 3 else CAPITALISED  # It may be a name, like "Ruby".

    def _compounds(self, words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        """Such as "multiagent" for "multi-agent", "block chain" for "blockchain" and "HTML 5" for "HTML5"."""
        for place, word in enumerate(words):
            before, after = words[:place], words[place + 1 :]
            if after and word.isalnum() and after[0].isalnum() and word.isascii():
                joined = word + after[0]
                is_another_word = len(words) == 2 and len(joined) <= 5 and self._is_ordinary(joined)
                if folded(joined) in self._label_words or not is_another_word:
                    yield (*before, joined, *after[1:])
            if numbered := _NUMBERED.fullmatch(word):
                yield (*before, *numbered.groups(), *after)
            for cut in range(1, len(word) - 2):
                head, tail = folded(word[:cut]), folded(word[cut:])
                if (head in _PREFIXES or self._is_part(head)) and self._is_part(tail):
                    yield (*before, head, tail, *after)

    def _is_part(self, word: str) -> bool:
        return len(word) >= 3 and word not in FUNCTION_WORDS and word in self._label_words


def _readings(label: str) -> list[_Reading]:
    """A bracketed acronym is a label of its own. A qualifier stays: "keys (for locks)" is not "keys"."""
    if parts := _BRACKETED.fullmatch(label):
        before, inside, after = parts.groups()
        for acronym, long_form in ((inside, before), (before, inside)):
            if " " not in acronym and len(acronym) <= 8 and abbreviates(acronym, [long_form]):
                short = [_Reading(acronym + after, is_acronym=True)] if after or len(acronym) > 2 else []
                return [_Reading(long_form + after), *short]
    as_written = _Reading(label.rstrip(". "), is_derived=False)
    if parts := _INVERTED.fullmatch(label):
        return [as_written, _Reading(f"{parts['modifier']} {parts['head']}")]
    return [as_written]


def label_parts(label: str) -> list[str]:
    """A label and the alternatives that it lists. One of those hints at the concept but does not name it."""
    readings = [reading.text for reading in _readings(label) if not reading.is_acronym]
    parts = _LIST_MARK.split(readings[-1])
    if len(parts) == 1:
        return readings
    first, last = parts[0].split(), parts[-1].split()
    # "protein sites and motifs" shares its first word, "hardware/software partitioning" its last.
    return [
        readings[-1],
        *(part if " " in part else " ".join([*first[:-1], part, *last[1:]]) for part in parts),
    ]


def _initials(words: Sequence[str]) -> str:
    return "".join(word[0] for word in map(folded, words) if word and word not in FUNCTION_WORDS)


def _is_short(words: Sequence[str]) -> bool:
    return len(words) == 1 and len(words[0]) <= _LONGEST_UNMARKED_ACRONYM and words[0].isascii()
