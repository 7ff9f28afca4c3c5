"""Cutting text into tokens with their offsets, all at once in arrays.

A token is a run of letters and digits, a Chinese or Japanese character, or a punctuation mark.
Hyphens, slashes and quotes only part words, so "peer-to-peer" is "peer to peer". Because every other mark
is a token, a label cannot be found across the end of a sentence or clause.
"""

import sys
import unicodedata
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_UNSEEN, _SPACE, _HYPHEN, _LETTER, _SINGLE, _IDEOGRAPH = range(6)
_KINDS = np.zeros(sys.maxunicode + 1, dtype=np.uint8)  # Filled as characters turn up: all would take 0.5 s.


@dataclass(frozen=True, slots=True)
class Tokens:
    words: list[str]
    starts: NDArray[np.intp]
    ends: NDArray[np.intp]
    is_ideograph: NDArray[np.bool_]
    follows_hyphen: NDArray[np.bool_]


def tokenize(text: str) -> Tokens:
    codes = np.frombuffer(f" {text} ".encode("utf-32-le", "replace"), dtype="<u4")
    kinds = _kinds(codes)
    hyphens = np.flatnonzero(kinds == _HYPHEN)
    is_dash = (kinds[hyphens - 1] == _SPACE) | (kinds[hyphens - 1] == _HYPHEN)  # "a - b" and "a--b"
    kinds[hyphens[is_dash]] = _SINGLE

    in_token, is_letter = kinds >= _LETTER, kinds == _LETTER
    is_edge = ~(is_letter[:-1] & is_letter[1:])
    starts = np.flatnonzero(in_token[1:] & is_edge)
    ends = np.flatnonzero(in_token[:-1] & is_edge)

    # Let `str.split` make the strings: it is several times faster than slicing or a regular expression.
    touching = starts[1:][starts[1:] == ends[:-1]]
    spaced = np.insert(np.where(in_token, codes, ord(" ")), touching + 1, ord(" "))
    words = spaced.tobytes().decode("utf-32-le").split()
    return Tokens(words, starts, ends, kinds[starts + 1] == _IDEOGRAPH, kinds[starts] == _HYPHEN)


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
