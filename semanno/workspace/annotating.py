"""Writing papers' topics into the catalogue, and keeping them true to the papers and the vocabularies."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from semanno.annotate import Run
from semanno.annotate.together import Annotates
from semanno.progress import tracked
from semanno.vocabulary import Vocabulary
from semanno.workspace.annotators import classifier_named, repeating
from semanno.workspace.catalogue import Catalogue, as_json
from semanno.workspace.changes import Changes
from semanno.workspace.shelf import Shelf
from semanno.workspace.topics import stored_form

Spread = Callable[[Annotates], Annotates]
"""It makes an annotator's `stream` run elsewhere."""


class Annotating:
    def __init__(
        self, catalogue: Catalogue, changes: Changes, model: str | Path | None, spread: Spread | None = None
    ) -> None:
        self._catalogue = catalogue
        self._changes = changes
        self._model = model
        self._spread = spread
        self._outdated = defaultdict[str, set[int]](set)
        """For each scheme, the papers whose topics no longer fit."""
        self._revised: dict[str, Run] = {}

    def annotate(self, annotator: Annotates, numbers: Sequence[int]) -> None:
        if not numbers:
            return
        run, papers = annotator.run, map(self._catalogue.paper, numbers)
        results = (annotator if self._spread is None else self._spread(annotator)).stream(papers)
        shown = tracked(results, f"Annotating with {run.vocabulary}", unit="papers", total=len(numbers))
        self.store(run, zip(numbers, map(stored_form, shown), strict=True))

    def store(self, run: Run, topics: Iterable[tuple[int, tuple[str, str]]]) -> None:
        """`topics` has papers' numbers, each with its `stored_form`."""
        execute, run_id, scheme = self._catalogue.execute, run.id, run.scheme.iri
        if execute("INSERT OR IGNORE INTO run VALUES (?, ?)", (run_id, as_json(run))).rowcount:
            self._changes.note("run", [run_id])
        for number, content in topics:
            execute("REPLACE INTO annotation VALUES (?, ?, ?, ?, ?)", (number, scheme, run_id, *content))
            self._changes.note_paper(number)
            self._outdated[scheme].discard(number)

    def runs_with(self, scheme: str) -> list[Run]:
        ids = self._catalogue.column("SELECT DISTINCT run FROM annotation WHERE scheme = ?", scheme)
        return list(map(self._catalogue.runs().__getitem__, ids))

    def outdate(self, scheme: str, papers: Iterable[int]) -> None:
        self._outdated[scheme].update(papers)

    def revise(self, scheme: str, run: Run, revised: Run) -> None:
        """Outdate the papers of `run`. They will get the method and the settings of `revised`."""
        self._revised[run.id] = revised
        self.outdate(scheme, self._catalogue.column("SELECT paper FROM annotation WHERE run = ?", run.id))

    def outdated_papers(self) -> set[int]:
        return set().union(*self._outdated.values())

    def catch_up(self) -> int:
        """Annotate each outdated paper as it was before. Returns how many there were."""
        count, runs = len(self.outdated_papers()), self._catalogue.runs() | self._revised
        groups = defaultdict[tuple[str, str], list[int]](list)
        sql = "SELECT run FROM annotation WHERE paper = ? AND scheme = ?"
        for scheme, papers in self._outdated.items():
            for paper in sorted(papers):
                groups[scheme, self._catalogue.value(sql, paper, scheme)].append(paper)
        for (scheme, run), numbers in groups.items():
            self.annotate(self.repeating(scheme, runs[run]), numbers)
        return count

    def repeating(self, scheme: str, run: Run, vocabulary: Vocabulary | None = None) -> Annotates:
        shelf = Shelf(self._catalogue)
        entry = shelf.of_scheme(scheme)
        if entry and entry.kind == "categories":
            return classifier_named(shelf, entry.name, self._model)
        return repeating(shelf, scheme, run, self._model, vocabulary=vocabulary)
