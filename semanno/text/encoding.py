"""The choice of what gives words, labels and papers their vectors."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from semanno.errors import SemannoError
from semanno.text.arrays import Vectors
from semanno.text.model import Model, digest_of

if TYPE_CHECKING:
    from semanno.text.encoder import SentenceEncoder

STATIC = "static"

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_FILE_SUFFIXES = (".bin", ".gz", ".onnx", ".txt", ".vec")


class Encoder(Protocol):
    """Gives texts unit vectors, or zeros if it knows none of their words."""

    @property
    def id(self) -> str:
        """Differs whenever the vectors may."""

    @property
    def dimensions(self) -> int: ...

    @property
    def is_multilingual(self) -> bool: ...

    def words(self) -> list[str]:
        """The whole words that it knows, the most common first."""

    def encode(self, texts: Sequence[str], *, task: str) -> Vectors:
        """The fastest way for many short texts. A vector may vary a little with the texts beside it."""

    def encode_each(self, texts: Sequence[str], *, task: str) -> Vectors:
        """A vector depends on its own text alone."""


@dataclass(frozen=True)
class Encoding:
    default: Model
    """It makes the static table. For another encoder it tells what is plain English, and sets the scale."""
    source: Model | Path | None = None
    """Another sentence model, or a word2vec file."""

    @classmethod
    def chosen(cls, encoder: str | Path = STATIC, model: str | Path | None = None) -> "Encoding":
        """`encoder` is as `--encoder` takes it, and `model` as `--model` does."""
        default, path = Model.chosen(model), Path(encoder).expanduser()
        if isinstance(encoder, str) and encoder.lower() == STATIC:
            return cls(default)
        if path.is_file():
            return cls(default, path.resolve())
        if encoder and path.is_dir():
            return cls(default, Model.named(path))
        if isinstance(encoder, str) and _HUB_NAME.fullmatch(encoder) and path.suffix not in _FILE_SUFFIXES:
            return cls(default, default if encoder == default.name else Model(name=encoder))
        raise SemannoError(
            f"There is no encoder {str(encoder)!r}. Give {STATIC}, a word2vec file, "
            f"or a sentence model's folder or Hugging Face name, such as {default.name}."
        )

    def __getstate__(self) -> dict[str, object]:
        """Another machine gets the encoder in use with its files, and the static table needs none."""
        state: dict[str, object] = {"default": self.default, "source": self.source, "id": self.id}
        return state | {"encoder": self.encoder} if self.source else state

    @property
    def setting(self) -> str | None:
        """What chooses the same encoder again from any folder; none for the static table."""
        if self.source is None:
            return None
        return self.default.name if self.source is self.default else str(self.source)

    @property
    def reads_papers(self) -> bool:
        return isinstance(self.source, Model)

    @cached_property
    def id(self) -> str:
        """It holds no path, and needs no model to be loaded."""
        if self.source is None:
            return self.default.id
        own = self.source.id if isinstance(self.source, Model) else f"word2vec@{digest_of(self.source)}"
        return f"{own}+{self.default.id}"

    @cached_property
    def default_encoder(self) -> "SentenceEncoder":
        from semanno.text.encoder import SentenceEncoder

        return SentenceEncoder(self.default)

    @cached_property
    def encoder(self) -> Encoder:
        """Whichever it is, its cosines are on the scale of the default's."""
        from semanno.text.calibration import Calibrated
        from semanno.text.encoder import SentenceEncoder
        from semanno.text.word2vec import Word2VecEncoder

        if self.source is None or self.source == self.default:
            return self.default_encoder
        own = SentenceEncoder(self.source) if isinstance(self.source, Model) else Word2VecEncoder(self.source)
        return Calibrated(own, self.default_encoder)
