"""A classifier's file: a line that names the format, then MessagePack. It holds data and nothing to run."""

import re
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from semanno.categories.examples import MAX_CATEGORIES, Category, category_key
from semanno.categories.methods import AnyWeights
from semanno.categories.results import Term
from semanno.categories.settings import Settings
from semanno.errors import SemannoError
from semanno.vocabulary.concept import one_line

FORMAT = 1

_FIRST_LINE = re.compile(rb"semanno categories (\d{1,6})\n")
_MAX_SIZE = 2 << 30
_LARGEST_WEIGHT = 1e6


class Trained(Struct, frozen=True):
    name: str
    categories: list[Category]
    sizes: list[int]
    """How many papers each category was learnt from."""
    settings: Settings
    weights: AnyWeights
    terms: list[list[Term]]

    def __post_init__(self) -> None:
        count, labels = len(self.categories), [category.label for category in self.categories]
        if not 2 <= count <= MAX_CATEGORIES or len(set(map(category_key, labels)) - {""}) != count:
            raise ValueError("its categories are too few, too many or repeated")
        texts = [self.name, *labels, *(category.description for category in self.categories)]
        if any(text != one_line(text) for text in texts):
            raise ValueError("a name has control characters")
        sizes = {len(self.sizes), len(self.terms), self.weights.category_count}
        if sizes != {count} or not self.weights.shapes_agree():
            raise ValueError("its parts do not fit together")


def encoded(trained: Trained) -> bytes:
    content = b"semanno categories %d\n" % FORMAT + msgspec.msgpack.encode(trained, enc_hook=_packed_array)
    if len(content) > _MAX_SIZE:  # It would not open again.
        raise SemannoError(
            f"The model is larger than the limit of {_MAX_SIZE >> 30} GB. Use fewer papers or categories."
        )
    return content


def read_trained(path: Path) -> Trained:
    with path.open("rb") as file:
        if not (first_line := _FIRST_LINE.fullmatch(file.readline(64))):
            raise SemannoError(
                f"{path} is not a model of categories. `semanno categories export` writes one."
            )
        if int(first_line[1]) > FORMAT:
            raise SemannoError(f"{path} was written by a later semanno. Upgrade to use it.")
        if path.stat().st_size > _MAX_SIZE:
            raise SemannoError(f"{path} is larger than the limit of {_MAX_SIZE >> 30} GB for a model.")
        content = file.read()
    try:
        return msgspec.msgpack.decode(content, type=Trained, dec_hook=_unpacked_array)
    except (ValueError, RecursionError, SemannoError) as error:
        raise SemannoError(f"{path} is damaged ({error}). Get another copy, or train again.") from error


def _packed_array(array: Any) -> tuple[tuple[int, ...], bytes]:
    return array.shape, array.astype("<f4").tobytes()


def _unpacked_array(_kind: type, packed: Any) -> object:
    shape, content = msgspec.convert(packed, tuple[tuple[int, ...], bytes])
    array = np.frombuffer(content, dtype="<f4").reshape(shape)
    if not array.ndim or not (np.abs(array) < _LARGEST_WEIGHT).all():
        raise ValueError("a weight is out of range")
    return array
