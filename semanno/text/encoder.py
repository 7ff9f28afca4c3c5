"""A transformer that gives each text a vector."""

import os
import re
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer, Tokenizer, Truncation

from semanno.errors import SemannoError
from semanno.folders import Carried
from semanno.progress import tracked
from semanno.text.arrays import unit_rows
from semanno.text.model import TOKENIZER_FILE, Model

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

_MAX_TOKENS = 256  # The length that the model was trained on.
_TOKENS_PER_CALL = 512
_WORD_START_MARKS = "▁Ġ"  # Of SentencePiece and of byte-level BPE. WordPiece marks the other pieces instead.
_IDEOGRAPH = re.compile("[\u4e00-\u9fff]")


class SentenceEncoder:
    def __init__(self, model: Model) -> None:
        self.model = model

    def __getstate__(self) -> dict[str, object]:
        return {"model": self.model, "id": self.id, "_files": tuple(map(Carried, self._files))}

    @cached_property
    def id(self) -> str:
        return self.model.id

    @cached_property
    def dimensions(self) -> int:
        return self._pooled(np.array([self._tokenizer.encode("a").ids], dtype=np.int64)).shape[1]

    @cached_property
    def is_multilingual(self) -> bool:
        """English models have about 30,000 word pieces, multilingual ones over 100,000."""
        return self._tokenizer.get_vocab_size() > 100_000

    def words(self) -> list[str]:
        """The whole words that the model knows, the most common first."""
        numbers = self._tokenizer.get_vocab()
        words = sorted(numbers, key=numbers.__getitem__)
        for mark in _WORD_START_MARKS:
            if f"{mark}the" in numbers:  # Chinese has no spaces, so its characters come unmarked.
                words = [w.removeprefix(mark) for w in words if w[:1] == mark or _IDEOGRAPH.fullmatch(w)]
        return [word for word in words if word.isalpha() and (word.isascii() or self.is_multilingual)]

    def encode(self, texts: Sequence[str], *, task: str) -> NDArray[np.float32]:
        """Unit vectors. With an 8-bit model they vary by about 1% with the texts beside them."""
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        calls = _equally_long(tokens)
        vectors = np.empty((len(texts), self.dimensions), dtype=np.float32)
        for rows in tracked(calls, task, unit="batches"):
            vectors[rows] = unit_rows(self._pooled(np.array([tokens[row] for row in rows], dtype=np.int64)))
        return vectors

    def encode_each(self, texts: Sequence[str], *, task: str) -> NDArray[np.float32]:
        """As `encode`, but a vector depends on its own text alone. For whole papers it is as fast."""
        vectors = np.empty((len(texts), self.dimensions), dtype=np.float32)
        for row, text in enumerate(tracked(texts, task, unit="texts")):
            vectors[row] = self._pooled(np.array([self._tokenizer.encode(text).ids], dtype=np.int64))
        return unit_rows(vectors)

    def _pooled(self, ids: NDArray[np.int64]) -> NDArray[np.float32]:
        offered = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        wanted = {each.name for each in self._session.get_inputs()}
        if unknown := wanted - set(offered):
            raise SemannoError(
                f"{self.model} is no sentence model: it asks for {', '.join(sorted(unknown))}."
            )
        states = self._session.run(None, {name: offered[name] for name in wanted})[0]
        return states.mean(axis=1) if states.ndim == 3 else states

    @cached_property
    def _files(self) -> tuple[Path, Path]:
        return self.model.file(TOKENIZER_FILE), self.model.weights

    @cached_property
    def _tokenizer(self) -> CompiledTokenizer:
        return read_tokenizer(self._files[0])

    @cached_property
    def _session(self) -> "InferenceSession":
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        path, options = self._files[1], onnxruntime.SessionOptions()
        threads = os.environ.get("OMP_NUM_THREADS", "")  # It is 1 in a worker, and ONNX Runtime ignores it.
        options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
        try:
            return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no base class.
            raise SemannoError(f"{path} is not an ONNX model: {error}") from error


def read_tokenizer(path: Path, *, max_tokens: int = _MAX_TOKENS) -> CompiledTokenizer:
    try:
        tokenizer = Tokenizer.from_file(str(path))
    except Exception as error:
        raise SemannoError(f"{path} is not a tokenizer: {error}") from error
    tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=max_tokens)
    return tokenizer.compile()


def _equally_long(tokens: Sequence[Sequence[int]]) -> list[list[int]]:
    """The rows in groups of one length, so that no work goes into padding."""
    by_length = sorted(range(len(tokens)), key=lambda row: len(tokens[row]))
    calls: list[list[int]] = []
    for length, group in groupby(by_length, key=lambda row: len(tokens[row])):
        rows, step = list(group), _TOKENS_PER_CALL // length
        calls.extend(rows[start : start + step] for start in range(0, len(rows), step))
    return calls
