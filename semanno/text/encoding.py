"""The choice of what gives words, labels and papers their vectors."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from semanno.errors import SemannoError
from semanno.text.model import Model

if TYPE_CHECKING:
    from semanno.text.encoder import SentenceEncoder

STATIC = "static"


@dataclass(frozen=True)
class Encoding:
    model: Model
    setting: str | None = None
    """What the user gave as the encoder, unless that is the static table."""

    @classmethod
    def chosen(cls, encoder: str | Path = STATIC, model: str | Path | None = None) -> "Encoding":
        if encoder != STATIC:
            raise SemannoError(f"There is no encoder {str(encoder)!r}.")
        return cls(Model.chosen(model))

    @cached_property
    def id(self) -> str:
        return self.model.id

    @cached_property
    def encoder(self) -> "SentenceEncoder":
        from semanno.text.encoder import SentenceEncoder

        return SentenceEncoder(self.model)
