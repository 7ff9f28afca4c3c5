"""Cutting text into tokens with their offsets, all at once in arrays.

A token is a run of letters and digits, a Chinese or Japanese character, or a punctuation mark.
Hyphens, slashes and quotes only part words, so "peer-to-peer" is "peer to peer". Because every other mark
is a token, a label cannot be found across the end of a sentence or clause.
"""

import sys
import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from semanno.text.arrays import Flags, Numbers

_UNSEEN, _SPACE, _HYPHEN, _LETTER, _SINGLE, _IDEOGRAPH = range(6)
_KINDS = np.zeros(sys.maxunicode + 1, dtype=np.uint8)  # Filled as characters turn up: all would take 0.5 s.


@dataclass(frozen=True)
class Tokens:
    """Making a string of every token costs more than all the rest, so it waits until `words` is asked for."""

    text: str
    codes: NDArray[np.uint32]
    """Of the text's characters."""
    in_token: Flags
    starts: NDArray[np.intp]
    ends: NDArray[np.intp]
    is_ideograph: Flags
    follows_hyphen: Flags

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, token: int) -> str:
        return self.text[self.starts[token] : self.ends[token]]

    def some(self, tokens: Numbers | slice) -> list[str]:
        text, spans = self.text, zip(self.starts[tokens].tolist(), self.ends[tokens].tolist(), strict=True)
        return [text[start:end] for start, end in spans]

    @cached_property
    def words(self) -> list[str]:
        # `str.split` is several times faster than slicing or a regular expression.
        touching = self.starts[1:][self.starts[1:] == self.ends[:-1]]
        spaced = np.insert(np.where(self.in_token, self.codes, ord(" ")), touching, ord(" "))
        return spaced.tobytes().decode("utf-32-le", "surrogatepass").split()


def tokenize(text: str) -> Tokens:
    codes = np.frombuffer(f" {text} ".encode("utf-32-le", "surrogatepass"), dtype="<u4")
    kinds = _kinds(codes)
    hyphens = np.flatnonzero(kinds == _HYPHEN)
    is_dash = (kinds[hyphens - 1] == _SPACE) | (kinds[hyphens - 1] == _HYPHEN)  # "a - b" and "a--b"
    kinds[hyphens[is_dash]] = _SINGLE

    in_token, is_letter = kinds >= _LETTER, kinds == _LETTER
    is_edge = ~(is_letter[:-1] & is_letter[1:])
    starts = np.flatnonzero(in_token[1:] & is_edge)
    ends = np.flatnonzero(in_token[:-1] & is_edge)
    is_ideograph, follows_hyphen = kinds[1:].take(starts) == _IDEOGRAPH, kinds.take(starts) == _HYPHEN
    return Tokens(text, codes[1:-1], in_token[1:-1], starts, ends, is_ideograph, follows_hyphen)


def split_texts(texts: list[str]) -> list[list[str]]:
    """The tokens of each text."""
    tokens = tokenize(" ".join(texts))
    ends = np.searchsorted(tokens.starts, np.cumsum([len(text) + 1 for text in texts])).tolist()
    return [tokens.words[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def _kinds(codes: NDArray[np.uint32]) -> NDArray[np.uint8]:
    kinds = _KINDS.take(codes)
    if kinds.all():
        return kinds
    for code in np.unique(codes[kinds == _UNSEEN]).tolist():
        _KINDS[code] = _kind(chr(code))
    return _KINDS.take(codes)


def _kind(character: str) -> int:
    category = unicodedata.category(character)
    if character in "-‐‑–":
        return _HYPHEN
    if character.isspace() or character in "/_'\"`‘’“”\u200b":
        return _SPACE
    if category == "Lo" and unicodedata.name(character, "").startswith(("CJK", "HIRAGANA", "KATAKANA")):
        return _IDEOGRAPH
    return _LETTER if category[0] in "LNM" or character == "\N{SOFT HYPHEN}" else _SINGLE
