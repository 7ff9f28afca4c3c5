"""Annotators for the vocabularies that a workspace holds."""

import threading
from dataclasses import asdict
from typing import Any

import msgspec

from semanno.annotate import Annotator, Run
from semanno.annotate.selection import Selection
from semanno.errors import SemannoError
from semanno.vocabulary import DEFAULT_VOCABULARY, Scheme, load_vocabulary
from semanno.workspace.catalogue import Catalogue


class UnknownVocabularyError(SemannoError):
    pass


def selection_of(run: Run) -> dict[str, Any]:
    """The options with which an `Annotator` selects topics as `run` did."""
    return asdict(msgspec.convert(run.settings, Selection, strict=False))


def default_annotator(catalogue: Catalogue) -> Annotator:
    """With the workspace's version of the default vocabulary, if it has one."""
    bundled = load_vocabulary(DEFAULT_VOCABULARY)
    is_held = any(stored.scheme.iri == bundled.scheme.iri for stored in catalogue.vocabularies())
    return Annotator(catalogue.vocabulary(bundled.scheme.iri) if is_held else bundled)


class Annotators:
    """By their vocabulary's name, and never by a path: callers may be strangers. Thread-safe."""

    def __init__(self, default: Annotator) -> None:
        self._default = default
        self._loaded = {default.vocabulary.digest: default}
        self._loading = threading.Lock()

    def available(self, catalogue: Catalogue) -> dict[str, Scheme]:
        default = self._default.vocabulary
        held = {stored.name: stored.scheme for stored in catalogue.vocabularies()}
        return held | {default.name: default.scheme}

    def named(self, name: str | None, catalogue: Catalogue) -> Annotator:
        """It has the workspace's version of the vocabulary, so adding with it changes no other paper."""
        available = self.available(catalogue)
        scheme = available.get(name or self._default.vocabulary.name)
        if scheme is None:
            raise UnknownVocabularyError(
                f"There is no vocabulary {name!r}. Give one of {', '.join(available)}."
            )
        digest = catalogue.value("SELECT digest FROM vocabulary WHERE scheme = ?", scheme.iri)
        if digest is None:
            return self._default
        if digest not in self._loaded:
            with self._loading:
                if digest not in self._loaded:
                    self._loaded[digest] = Annotator(catalogue.vocabulary(scheme.iri))
        return self._loaded[digest]
