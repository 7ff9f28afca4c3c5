"""Changing a vocabulary, its rules or its model, so that all that rests on it follows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from semanno.annotate import Run
from semanno.annotate.methods import DEFAULT_METHOD
from semanno.errors import SemannoError
from semanno.vocabulary import (
    Comparison,
    Rule,
    Ruled,
    Vocabulary,
    apply_rules,
    bundled_vocabularies,
    compare_vocabularies,
    cso,
    load_vocabulary,
)
from semanno.vocabulary.iris import namespace_of
from semanno.vocabulary.loading import CSO
from semanno.vocabulary.supplement import supplemented
from semanno.workspace import correcting
from semanno.workspace.annotating import Annotating
from semanno.workspace.annotators import (
    TRAINED,
    learnt_for,
    trained_entry,
    vocabulary_entry,
    vocabulary_named,
)
from semanno.workspace.catalogue import Catalogue
from semanno.workspace.shelf import Entry, Kind, Shelf

if TYPE_CHECKING:
    from semanno.annotate.learning import Learnt
    from semanno.categories import Classifier


class Updated(Struct):
    """What a new version or a change of rules did."""

    vocabulary: Vocabulary
    """As it is now, with its rules applied."""
    comparison: Comparison | None
    """With what the name meant before, if anything."""
    followed_rules: list[tuple[Rule, Rule]]
    """Those that passed to a replacement, before and after."""
    idle_rules: list[tuple[Rule, str]]
    """Those that have no effect now, and why. They are kept."""
    branches: dict[str, str | None] = {}
    """The new IRI of each `branch` that papers were annotated with. With None, they are no longer limited."""
    annotated_again: int = 0


class Updating:
    """It marks stored papers as outdated, and leaves `annotating` to catch up."""

    def __init__(self, catalogue: Catalogue, annotating: Annotating) -> None:
        self.shelf = Shelf(catalogue)
        self._catalogue = catalogue
        self._annotating = annotating

    def install(self, name: str, original: Vocabulary) -> Updated:
        entry = self.shelf.named(name)
        if entry and entry.kind == "categories":
            raise SemannoError(f"{name!r} names categories in this workspace. Choose another name.")
        name = entry.name if entry else name.lower() if name.lower() in bundled_vocabularies() else name
        scheme = original.scheme
        if self._owner_of(scheme.iri) not in (None, name):  # Another version is here under another name.
            scheme = replace(scheme, iri=f"{namespace_of(name)}scheme")
        own = Vocabulary(
            name, scheme, original.concepts, deprecated=original.deprecated, notes=original.notes
        )
        previous = (
            self.shelf.vocabulary(entry.scheme.iri, with_rules=False) if entry and entry.rules else None
        )
        return self._activate(name, "installed", own, entry.rules if entry else [], previous=previous)

    def set_rules(self, name: str, rules: Sequence[Rule]) -> Updated:
        original = vocabulary_named(self.shelf, name, with_rules=False)
        return self._activate(original.name, "installed", original, rules)

    def renew(self) -> Updated | None:
        """Outdate every paper's topics. Returns what the present supplement does to cso, if anything."""
        updated, entries = None, [entry for entry in self.shelf.entries() if entry.kind != "categories"]
        for entry in entries:
            for run in self._annotating.runs_with(entry.scheme.iri):
                self._annotating.revise(entry.scheme.iri, run, run)
            if entry.name == CSO and entry.scheme.iri == cso.SCHEME and cso.is_cso(entry.scheme):
                old = self.shelf.vocabulary(entry.scheme.iri, with_rules=False)
                if (new := supplemented(old)).digest != old.digest:
                    updated = self._activate(entry.name, entry.kind, new, entry.rules, previous=old)
        return updated

    def admit(self, vocabulary: Vocabulary) -> None:
        """Take in the vocabulary of an annotator. It never replaces one that the user has installed."""
        entry = self.shelf.of_scheme(vocabulary.scheme.iri)
        if entry and entry.digest == vocabulary.digest:
            return
        if entry and entry.kind != "incidental":
            raise SemannoError(
                f"The workspace has its own version of this vocabulary, {entry.name}, so nothing was added. "
                f"Annotate with that (--vocab {entry.name}, or `Workspace.annotator`), "
                f"or update it first with `semanno vocab add {entry.name} FILE`."
            )
        name = self._owner_of(vocabulary.scheme.iri, likely=vocabulary.name)
        if name is None and (self.shelf.named(vocabulary.name) or self._is_bundled(vocabulary.name)):
            raise SemannoError(
                f"{vocabulary.name!r} names another vocabulary in this workspace, so nothing was added. "
                "Give this one a name with `semanno vocab add NAME FILE`."
            )
        if entry:
            self._activate(entry.name, "incidental", vocabulary, [])
        else:
            self.shelf.save(name or vocabulary.name, "incidental", vocabulary)

    def train(self, name: str, learnt: "Learnt") -> None:
        """Papers that were annotated with the default method move on to the new default."""
        entry = vocabulary_entry(self.shelf, name)
        default = TRAINED if entry and entry.model_digest else DEFAULT_METHOD
        scheme = self.set_rules(name, entry.rules if entry else []).vocabulary.scheme.iri
        self.shelf.save_model(scheme, learnt.save)
        self._switch_method(scheme, default, TRAINED)

    def forget(self, name: str) -> None:
        entry = trained_entry(self.shelf, name)
        self.shelf.remove_model(entry.scheme.iri)
        self._switch_method(entry.scheme.iri, TRAINED, DEFAULT_METHOD)

    def save_classifier(self, name: str, classifier: "Classifier") -> int:
        """Returns how many papers it classified again."""
        entry, scheme = self.shelf.named(name), classifier.vocabulary.scheme.iri
        if self._is_bundled(name) or (entry and entry.kind != "categories"):
            raise SemannoError(f"{name!r} names a vocabulary. Choose another name for the categories.")
        if (twin := self.shelf.of_scheme(scheme)) and twin != entry:
            raise SemannoError(
                f"The workspace has categories with the same IRIs, {twin.name}. Save these under that name."
            )
        self.shelf.save(name, "categories", classifier.vocabulary)
        self.shelf.save_model(scheme, classifier.save)
        correcting.follow(self._catalogue, classifier.vocabulary, {})
        for run in self._annotating.runs_with(scheme):
            if run != classifier.run:
                self._annotating.revise(scheme, run, run)
        if outdated := sorted(self._annotating.outdated_papers()):
            self._annotating.annotate(classifier, outdated)  # Unlike a loaded copy, it knows its encoder.
        return len(outdated)

    def _activate(
        self,
        name: str,
        kind: Kind,
        original: Vocabulary,
        rules: Sequence[Rule],
        *,
        previous: Vocabulary | None = None,
    ) -> Updated:
        entry = self.shelf.named(name)
        old = vocabulary_named(self.shelf, name) if entry or self._is_bundled(name) else None
        ruled = apply_rules(original, rules, previous=previous) if rules else Ruled(original, [], [], [])
        new = ruled.vocabulary
        self.shelf.save(name, kind, new, rules=ruled.rules, original=original if rules else None)
        if old is None:
            return Updated(new, None, ruled.followed, ruled.idle)
        comparison = compare_vocabularies(old, new)
        branches = self._follow(entry, old, new, comparison) if entry and old.digest != new.digest else {}
        return Updated(new, comparison, ruled.followed, ruled.idle, branches)

    def _follow(
        self, entry: Entry, old: Vocabulary, new: Vocabulary, comparison: Comparison
    ) -> dict[str, str | None]:
        """Carry the training, corrections and papers over. Returns the branches that had to change."""
        scheme = new.scheme.iri
        correcting.follow(self._catalogue, new, comparison.mapping)
        if entry.model_digest and comparison.replaced:
            self.shelf.save_model(scheme, learnt_for(self.shelf, scheme).renamed(comparison.mapping).save)
        branches: dict[str, str | None] = {}
        for run in self._annotating.runs_with(scheme):
            revised = run
            if branch := run.settings.get("branch"):
                heir = comparison.mapping.get(old.concepts[old.find(branch)].iri)
                if heir is None or new.lookup(branch) != new.numbers[heir]:
                    branches[branch], revised = heir, _with_branch(run, heir)
            self._annotating.revise(scheme, run, revised)
        return branches

    def _switch_method(self, scheme: str, old: str, new: str) -> None:
        for run in self._annotating.runs_with(scheme):
            if run.method == old:
                self._annotating.revise(scheme, run, replace(run, method=new))

    def _owner_of(self, scheme: str, *, likely: str = "") -> str | None:
        """The name that stands for this scheme, here or among the bundled vocabularies."""
        if entry := self.shelf.of_scheme(scheme):
            return entry.name
        free = sorted(
            (name for name in bundled_vocabularies() if not self.shelf.named(name)), key=likely.__ne__
        )
        return next((name for name in free if load_vocabulary(name).scheme.iri == scheme), None)

    @staticmethod
    def _is_bundled(name: str) -> bool:
        return name.lower() in bundled_vocabularies()


def _with_branch(run: Run, branch: str | None) -> Run:
    settings = run.settings | {"branch": branch}
    return replace(run, settings={name: value for name, value in settings.items() if value is not None})
