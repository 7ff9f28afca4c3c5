"""Writing papers' topics into the catalogue, and keeping them true to the papers and the vocabularies."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from semanno.annotate import Run
from semanno.annotate.together import Annotates
from semanno.progress import tracked
from semanno.workspace.annotators import classifier_named, repeating
from semanno.workspace.catalogue import Catalogue, as_json
from semanno.workspace.changes import Changes
from semanno.workspace.records import decode_paper
from semanno.workspace.shelf import Shelf


class Annotating:
    def __init__(self, catalogue: Catalogue, changes: Changes, model: str | Path | None) -> None:
        self._catalogue = catalogue
        self._changes = changes
        self._model = model
        self._outdated = defaultdict[str, set[int]](set)
        """For each scheme, the papers whose topics no longer fit."""
        self._revised: dict[str, Run] = {}

    def annotate(self, annotator: Annotates, numbers: Sequence[int]) -> None:
        catalogue, run, run_id = self._catalogue, annotator.run, annotator.run.id
        if catalogue.execute("INSERT OR IGNORE INTO run VALUES (?, ?)", (run_id, as_json(run))).rowcount:
            self._changes.runs.add(run_id)
        papers = (
            decode_paper(catalogue.value("SELECT content FROM paper WHERE number = ?", number))
            for number in tracked(numbers, f"Annotating with {run.vocabulary}", unit="papers")
        )
        for number, result in zip(numbers, annotator.stream(papers), strict=True):
            row = (number, run.scheme.iri, run_id, as_json(result.topics))
            catalogue.execute("REPLACE INTO annotation VALUES (?, ?, ?, ?)", row)
            catalogue.note_topics(number, self._changes)
        self._outdated[run.scheme.iri].difference_update(numbers)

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
            self.annotate(self._repeating(scheme, runs[run]), numbers)
        return count

    def _repeating(self, scheme: str, run: Run) -> Annotates:
        shelf = Shelf(self._catalogue)
        entry = shelf.of_scheme(scheme)
        if entry and entry.kind == "categories":
            return classifier_named(shelf, entry.name, self._model)
        return repeating(shelf, scheme, run, self._model)
