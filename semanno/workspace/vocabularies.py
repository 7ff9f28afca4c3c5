"""What a user does with the vocabularies of a workspace."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from semanno.errors import SemannoError
from semanno.papers import Paper
from semanno.progress import tracked
from semanno.vocabulary import Rule, Vocabulary, apply_rules, fetch_vocabulary, load_vocabulary, make_rule
from semanno.vocabulary.gaps import MissingTerm, missing_terms
from semanno.vocabulary.rules import Action
from semanno.workspace.annotating import Annotating
from semanno.workspace.annotators import trained_entry, vocabulary_entry, vocabulary_named, vocabulary_names
from semanno.workspace.catalogue import decode_paper, reading
from semanno.workspace.shelf import checked_name, shelf_in
from semanno.workspace.updating import Updated, Updating
from semanno.workspace.writer import Writer

if TYPE_CHECKING:
    from semanno.annotate.learning import Learnt


class Summary(Struct, frozen=True):
    name: str
    concepts: int
    """Those in use."""
    deprecated: int
    languages: list[str]
    title: str
    version: str
    scheme: str
    licence: str
    credit: str
    rules: int
    trained: bool
    papers: int
    """The stored papers that are annotated with it."""
    notes: list[str]
    """What loading met with."""


class Vocabularies:
    """A workspace's own vocabularies and the bundled ones, by name.

    Each change is all or nothing, and annotates the stored papers that it affects again.
    """

    def __init__(self, writer: Writer, model: str | Path | None) -> None:
        self._writer = writer
        self._folder = writer.folder
        self._model = model

    def names(self) -> list[str]:
        with shelf_in(self._folder) as shelf:
            return vocabulary_names(shelf)

    def get(self, name: str) -> Vocabulary:
        """With its rules applied."""
        with shelf_in(self._folder) as shelf:
            return vocabulary_named(shelf, name)

    def summary(self, name: str) -> Summary:
        with shelf_in(self._folder) as shelf:
            entry, vocabulary = vocabulary_entry(shelf, name), vocabulary_named(shelf, name)
            scheme = vocabulary.scheme
            return Summary(
                name=entry.name if entry else name,
                concepts=len(vocabulary),
                deprecated=len(vocabulary.deprecated),
                languages=vocabulary.languages,
                title=scheme.title,
                version=scheme.version,
                scheme=scheme.iri,
                licence=scheme.licence,
                credit=scheme.credit,
                rules=len(entry.rules) if entry else 0,
                trained=bool(entry and entry.model_digest),
                papers=shelf.paper_count(scheme.iri) if entry else 0,
                notes=list(vocabulary.notes),
            )

    def add(self, name: str, source: str | Path | Vocabulary, **options: Any) -> Updated:
        """Install a vocabulary, or a new version of it. `source` and `options` go to `load_vocabulary`."""
        checked_name(name)
        loaded = source if isinstance(source, Vocabulary) else load_vocabulary(source, name=name, **options)
        return self._update(lambda updating: updating.install(name, loaded))

    def fetch(self, name: str, *, mirror: str | None = None) -> Updated:
        """Install one of the published `RELEASES`. `mirror` is another URL of the same file."""
        return self.add(name, fetch_vocabulary(name, mirror=mirror))

    def remove(self, name: str, *, force: bool = False) -> int:
        """With its rules and training. Returns how many papers lost topics, which needs `force`."""
        with shelf_in(self._folder) as shelf:
            if vocabulary_entry(shelf, name) is None:
                raise SemannoError(f"{name} comes with semanno, and the workspace holds nothing of it.")
        with self._updating() as (updating, _):
            count = updating.shelf.remove(vocabulary_named(updating.shelf, name).scheme.iri)
            if count and not force:
                raise SemannoError(
                    f"Stored papers have topics from {name}: {count:,}. Nothing was removed. "
                    "Add --force to remove those topics too."
                )
            return count

    def rules(self, name: str) -> dict[Rule, str | None]:
        """In the order in which they were made, each with the reason if it has no effect."""
        with shelf_in(self._folder) as shelf:
            entry = vocabulary_entry(shelf, name)
            if entry is None or not entry.rules:
                return {}
            idle = dict(apply_rules(vocabulary_named(shelf, name, with_rules=False), entry.rules).idle)
            return {rule: idle.get(rule) for rule in entry.rules}

    def add_rule(
        self, name: str, action: Action, concept: str = "", *, label: str = "", language: str = ""
    ) -> Updated:
        """`concept` is an IRI or a label, and `label` the text to add or exclude."""
        rule = make_rule(self.get(name), action, concept, label=label, language=language)
        return self._edit_rules(name, lambda rules: [*rules, rule])

    def remove_rules(self, name: str, *unwanted: Rule) -> Updated:
        if unknown := [rule for rule in unwanted if rule not in self.rules(name)]:
            raise SemannoError(f"The vocabulary {name} has no rule {unknown[0]}.")
        return self._edit_rules(name, lambda rules: [rule for rule in rules if rule not in unwanted])

    def train(self, name: str, papers: Iterable[Paper]) -> tuple["Learnt", int]:
        """Learn from papers that carry their `topics`, in place of any earlier training.

        Returns what was learnt, with its `report`, and how many stored papers were annotated again.
        """
        from semanno.annotate.learning import learn

        learnt = learn(self.get(name), papers, model=self._model)
        with self._updating() as (updating, annotating):
            updating.train(name, learnt)
            return learnt, annotating.catch_up()

    def untrain(self, name: str) -> int:
        """Returns how many stored papers were annotated again."""
        with shelf_in(self._folder) as shelf:
            trained_entry(shelf, name)  # A mistake must not make a workspace.
        with self._updating() as (updating, annotating):
            updating.forget(name)
            return annotating.catch_up()

    def missing_terms(
        self, name: str, papers: Iterable[Paper] | None = None, *, top: int = 50, min_papers: int = 3
    ) -> list[MissingTerm]:
        """Frequent terms of `papers`, or else of the stored ones, that are neither labels nor excluded."""
        with shelf_in(self._folder) as shelf:
            entry, original = vocabulary_entry(shelf, name), vocabulary_named(shelf, name, with_rules=False)
        synonyms = [rule for rule in (entry.rules if entry else ()) if rule.action == "add-synonym"]
        known = apply_rules(original, synonyms).vocabulary if synonyms else original
        corpus = tracked(self._stored_papers() if papers is None else papers, "Counting", unit="papers")
        return missing_terms(known, corpus, top=top, min_papers=min_papers)

    def _stored_papers(self) -> Iterator[Paper]:
        with reading(self._folder) as catalogue:
            yield from (
                decode_paper(content) for (content,) in catalogue.execute("SELECT content FROM paper")
            )

    def _edit_rules(self, name: str, edit: Callable[[list[Rule]], list[Rule]]) -> Updated:
        def change(updating: Updating) -> Updated:
            entry = vocabulary_entry(updating.shelf, name)
            return updating.set_rules(name, edit(entry.rules if entry else []))

        return self._update(change)

    def _update(self, change: Callable[[Updating], Updated]) -> Updated:
        with self._updating() as (updating, annotating):
            updated = change(updating)
            updated.annotated_again = annotating.catch_up()
            return updated

    @contextmanager
    def _updating(self) -> Iterator[tuple[Updating, Annotating]]:
        with self._writer.changing() as (catalogue, changes):
            annotating = Annotating(catalogue, changes, self._model)
            yield Updating(catalogue, annotating), annotating
