"""An encoder from a file in word2vec's text or binary format."""

import gzip
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from semanno.errors import SemannoError, needs_extra
from semanno.folders import Carried
from semanno.text.arrays import Numbers, Vectors, unit_rows
from semanno.text.model import digest_of
from semanno.text.spelling import folded
from semanno.text.tokens import split_texts

_MOST_ENTRIES = 1_000_000  # The files list the most frequent first.
_LONGEST_PHRASE = 6
_HALF_WEIGHT_RANK = 200
_SHARED_PART = 0.5
_HEADER = re.compile(rb"\d+ \d+\s*")
_TEXT_ROW = re.compile(rb"\S+(?: [-+.\deE]+){2,}\s*")


class _Table(NamedTuple):
    rows: dict[str, int]
    """By an entry's folded tokens, joined with spaces."""
    vectors: Vectors


class Word2VecEncoder:
    """A text's vector is the sum over its longest known phrases and words, the commonest weighing least.

    What all words share would grow with a text's length. It is taken out, and one last dimension of a fixed
    size stands for it, as in a sentence model.
    """

    def __init__(self, path: Path) -> None:
        self._path = path

    def __getstate__(self) -> dict[str, object]:
        return {"_path": Carried(self._path), "id": self.id}

    @cached_property
    def id(self) -> str:
        return f"word2vec@{digest_of(self._path)}"

    @property
    def dimensions(self) -> int:
        return self._table.vectors.shape[1] + 1

    @cached_property
    def is_multilingual(self) -> bool:
        """Whether it is of use beyond English."""
        words = self.words()
        return sum(not word.isascii() for word in words) > len(words) / 20

    def words(self) -> list[str]:
        return [entry for entry in self._table.rows if entry.isalpha()]

    def encode(self, texts: Sequence[str], *, task: str) -> Vectors:
        found = [list(self._rows_in(tokens)) for tokens in split_texts(list(texts))]
        rows = np.array([row for each in found for row in each], dtype=np.int64)
        starts, vectors = np.cumsum([0, *map(len, found)]), self._table.vectors
        sums = unit_rows(csr_array((_weights(rows), rows, starts), (len(texts), len(vectors))) @ vectors)
        return unit_rows(np.column_stack([sums, np.float32(_SHARED_PART) * sums.any(axis=1)]))

    encode_each = encode

    def _rows_in(self, tokens: list[str]) -> Iterator[int]:
        words, rows, start = list(map(folded, tokens)), self._table.rows, 0
        while start < len(words):
            for end in range(min(start + _LONGEST_PHRASE, len(words)), start, -1):
                if (row := rows.get(" ".join(words[start:end]))) is not None:
                    yield row
                    break
            start = end

    @cached_property
    def _table(self) -> _Table:
        entries, vectors = _read(self._path)
        rows: dict[str, int] = {}
        for row, tokens in enumerate(split_texts(entries)):
            rows.setdefault(" ".join(map(folded, tokens)), row)
        vectors, ranks = (
            unit_rows(np.nan_to_num(vectors, copy=False, posinf=0, neginf=0)),
            np.arange(len(vectors)),
        )
        shares = _weights(ranks) / (ranks + 1)  # Zipf's law
        vectors -= (shares / shares.sum()).astype(np.float32) @ vectors
        return _Table(rows, vectors)


def _weights(ranks: Numbers) -> Vectors:
    return ((ranks + 1) / (ranks + _HALF_WEIGHT_RANK)).astype(np.float32)


def _read(path: Path) -> tuple[list[str], Vectors]:
    with needs_extra("word2vec", "Reading word2vec"):
        from gensim.models import KeyedVectors
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            first, second = file.readline(100_000), file.readline(100_000)
        is_text = bool(_TEXT_ROW.fullmatch(second))
        has_header = bool(_HEADER.fullmatch(first))  # GloVe's files have none.
        if not has_header and not is_text:
            raise ValueError("it does not start with the numbers of words and dimensions")
        table = KeyedVectors.load_word2vec_format(
            path, binary=not is_text, no_header=not has_header, limit=_MOST_ENTRIES, unicode_errors="replace"
        )
        if not table.vectors.any():
            raise ValueError("it has no vectors")
    except (ValueError, EOFError, MemoryError, gzip.BadGzipFile) as error:
        raise SemannoError(
            f"{path} is not in word2vec's text or binary format: {error}. "
            "A model that gensim saved is a pickle, which can run code: export it with save_word2vec_format. "
            "For an ONNX model, give its folder."
        ) from error
    return [entry or "" for entry in table.index_to_key], table.vectors
