"""The annotators and classifiers that requests name."""

import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from semanno.annotate import Annotator, Run
from semanno.annotate.methods import DEFAULT_METHOD
from semanno.vocabulary import Scheme, Vocabulary
from semanno.workspace import Workspace
from semanno.workspace.annotators import (
    TRAINED,
    annotator_for,
    classifier_named,
    repeating,
    vocabulary_entry,
    vocabulary_named,
    vocabulary_names,
)
from semanno.workspace.shelf import Entry, shelf_in

if TYPE_CHECKING:
    from semanno.categories import Classifier

Made = TypeVar("Made")


class Annotators:
    """By name, and never by a path: callers may be strangers. Thread-safe.

    Each is loaded once, and again when the workspace's version, rules or training have changed.
    """

    def __init__(self, workspace: Workspace, defaults: Sequence[Annotator]) -> None:
        self._workspace = workspace
        self._defaults = {each.vocabulary.name: each for each in defaults}
        self._loaded: dict[str, tuple[object, Any]] = {}
        self._loading: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._trained_at_start: set[str] = set()
        with shelf_in(workspace.folder) as shelf:
            for each in defaults:
                entry = shelf.of_scheme(each.vocabulary.scheme.iri)
                if entry and entry.digest == each.vocabulary.digest:
                    self._loaded[entry.name] = _version(entry), each
                if entry and entry.model_digest:
                    self._trained_at_start.add(entry.name)

    def defaults(self) -> list[Annotator]:
        return [self.named(name) for name in self._defaults]

    def available(self) -> dict[str, Scheme]:
        with shelf_in(self._workspace.folder) as shelf:
            schemes = {name: each.vocabulary.scheme for name, each in self._defaults.items()}
            for name in vocabulary_names(shelf):
                schemes[name] = (shelf.named(name) or self.vocabulary(name)).scheme
            return dict(sorted(schemes.items()))

    def named(self, name: str) -> Annotator:
        """It has the workspace's version of the vocabulary, so adding with it changes no other paper."""
        model = self._workspace.model
        with shelf_in(self._workspace.folder) as shelf:
            if (default := self._defaults.get(name)) is None:
                held = vocabulary_entry(shelf, name)
                return self._kept(
                    held.name if held else name, held, lambda: annotator_for(shelf, name, model=model)
                )
            entry = shelf.of_scheme(default.vocabulary.scheme.iri) or shelf.named(name)
            if entry is None:
                return default
            run = self._with_present_method(default.run, entry)
            return self._kept(entry.name, entry, lambda: repeating(shelf, entry.scheme.iri, run, model))

    def vocabulary(self, name: str) -> Vocabulary:
        """For browsing: it need not be compiled."""
        with shelf_in(self._workspace.folder) as shelf:
            if name in self._defaults and not shelf.named(name):
                return self._defaults[name].vocabulary
            entry = vocabulary_entry(shelf, name)
            key = f"{entry.name if entry else name}/concepts"
            return self._kept(key, entry, lambda: vocabulary_named(shelf, name))

    def default_names(self) -> list[str]:
        return list(self._defaults)

    def classifier(self, name: str) -> "Classifier":
        with shelf_in(self._workspace.folder) as shelf:
            entry = shelf.classifier(name)
            return self._kept(entry.name, entry, lambda: classifier_named(shelf, name, self._workspace.model))

    def _with_present_method(self, run: Run, entry: Entry) -> Run:
        """The default method changes when the vocabulary is trained, or its training forgotten."""
        was_default = run.method == (TRAINED if entry.name in self._trained_at_start else DEFAULT_METHOD)
        return replace(run, method=TRAINED if entry.model_digest else DEFAULT_METHOD) if was_default else run

    def _kept(self, name: str, entry: Entry | None, make: Callable[[], Made]) -> Made:
        if not self._has(name, entry):
            with self._loading[name]:
                if not self._has(name, entry):
                    self._loaded[name] = _version(entry), make()
        made: Made = self._loaded[name][1]
        return made

    def _has(self, name: str, entry: Entry | None) -> bool:
        return name in self._loaded and self._loaded[name][0] == _version(entry)


def _version(entry: Entry | None) -> object:
    return entry and (entry.digest, entry.model_digest)
