"""Annotators and classifiers from what a workspace holds."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from semanno.annotate import Annotator, Run
from semanno.annotate.methods import DEFAULT_METHOD
from semanno.annotate.together import Annotates
from semanno.errors import SemannoError
from semanno.vocabulary import Vocabulary, bundled_vocabularies, load_vocabulary
from semanno.workspace.shelf import Entry, Shelf, UnknownNameError

if TYPE_CHECKING:
    from semanno.annotate.learning import Learnt
    from semanno.categories import Classifier

TRAINED = "trained"
_CLASSIFIER = "categories@"


def vocabulary_names(shelf: Shelf) -> list[str]:
    held = [entry.name for entry in shelf.entries() if entry.kind != "categories"]
    return sorted(held + [name for name in bundled_vocabularies() if not shelf.named(name)])


def vocabulary_entry(shelf: Shelf, name: str) -> Entry | None:
    """None for a bundled vocabulary that the workspace does not hold."""
    entry = shelf.named(name)
    if entry and entry.kind == "categories":
        raise UnknownNameError(f"{name!r} names categories, not a vocabulary.")
    if entry is None and name not in bundled_vocabularies():
        raise UnknownNameError(
            f"There is no vocabulary {name!r}. Give one of {', '.join(vocabulary_names(shelf))}, "
            "or add it with `semanno vocab add NAME FILE`."
        )
    return entry


def trained_entry(shelf: Shelf, name: str) -> Entry:
    entry = vocabulary_entry(shelf, name)
    if entry is None or entry.model_digest is None:
        raise SemannoError(f"The vocabulary {name} is not trained.")
    return entry


def vocabulary_named(shelf: Shelf, name: str, *, with_rules: bool = True) -> Vocabulary:
    entry = vocabulary_entry(shelf, name)
    return shelf.vocabulary(entry.scheme.iri, with_rules=with_rules) if entry else load_vocabulary(name)


def annotator_for(
    shelf: Shelf, source: str | Path, *, method: str | None = None, **options: Any
) -> Annotator:
    """`source` is a name, or else a file or URL. The default method is the trained one, if there is one."""
    entry = None
    if isinstance(source, str) and (shelf.named(source) or not _is_location(source)):
        entry = vocabulary_entry(shelf, source)
    vocabulary = shelf.vocabulary(entry.scheme.iri) if entry else source
    if entry and entry.model_digest and method in (None, TRAINED):
        return Annotator(vocabulary, method=learnt_for(shelf, entry.scheme.iri).method, **options)
    return Annotator(vocabulary, method=method or DEFAULT_METHOD, **options)


def annotators_for(
    shelf: Shelf, given: Annotates | str | Sequence[Annotates | str], model: str | Path | None
) -> list[Annotates]:
    listed = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
    return [
        annotator_for(shelf, each, model=model) if isinstance(each, str | Path) else each for each in listed
    ]


def repeating(
    shelf: Shelf, scheme: str, run: Run, model: str | Path | None, *, vocabulary: Vocabulary | None = None
) -> Annotator:
    """It annotates as `run` did, with the present training, and `vocabulary` or else the present version."""
    try:
        method = learnt_for(shelf, scheme).method if run.method == TRAINED else None
        vocabulary = shelf.vocabulary(scheme) if vocabulary is None else vocabulary
        return Annotator.repeating(run, vocabulary, model=model, method=method)
    except SemannoError as error:
        raise SemannoError(
            f"Papers cannot be annotated with {run.vocabulary} as before, so nothing was changed. {error}"
        ) from error


def check_models(shelf: Shelf, run: Run) -> None:
    """The workspace repeats a run with its own classifier or training, so that must be the run's."""
    name, entry = run.vocabulary, shelf.of_scheme(run.scheme.iri)
    if run.model.startswith(_CLASSIFIER):
        held = classifier_named(shelf, entry.name, None) if entry and entry.kind == "categories" else None
        if held is None or held.run != run:
            raise SemannoError(
                f"The workspace has {'another' if held else 'no'} classifier {name}, so nothing was added. "
                f"Where the papers were classified, run `semanno categories export {name} FILE`, "
                f"and here `semanno categories import {name} FILE`."
            )
    elif (
        run.method == TRAINED
        and entry
        and entry.model_digest
        and not run.model.endswith(learnt_for(shelf, run.scheme.iri).digest)
    ):
        raise SemannoError(
            f"The papers were annotated with another training of {entry.name} than the workspace's, so "
            f"nothing was added. Annotate them again here, or run `semanno vocab untrain {entry.name}`."
        )


def learnt_for(shelf: Shelf, scheme: str) -> "Learnt":
    from semanno.annotate.learning import Learnt

    if not ((entry := shelf.of_scheme(scheme)) and entry.model_digest):
        raise SemannoError(
            "This workspace lacks the training. Use the one that has it, or run `semanno vocab train` here."
        )
    return shelf.model(scheme, Learnt.load)


def classifier_named(shelf: Shelf, name: str, model: str | Path | None) -> "Classifier":
    scheme = shelf.classifier(name).scheme.iri
    from semanno.categories import Classifier

    return shelf.model(scheme, Classifier.load).using(model)


def _is_location(source: str) -> bool:
    return any(mark in source for mark in "./\\") or Path(source).is_file()
