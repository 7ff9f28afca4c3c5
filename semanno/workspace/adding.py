"""Adding papers to the catalogue: file the records, merge them, and annotate what has changed."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from msgspec import Struct

from semanno.annotate.results import Result, Run
from semanno.annotate.together import Annotates, check_distinct
from semanno.graph.names import venue_name
from semanno.papers import Paper
from semanno.progress import tracked
from semanno.vocabulary import Vocabulary
from semanno.workspace.annotating import Annotating, Spread
from semanno.workspace.annotators import check_models
from semanno.workspace.catalogue import Catalogue, as_json
from semanno.workspace.changes import Changes
from semanno.workspace.merging import merged
from semanno.workspace.offered import Offered, vocabulary_of
from semanno.workspace.people import People
from semanno.workspace.records import Records
from semanno.workspace.shelf import Shelf
from semanno.workspace.topics import derive_broader
from semanno.workspace.updating import Updating


class Added(Struct):
    """Counts of papers, after records of the same paper are merged."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    annotated_again: int = 0
    """Other papers, whose topics came from another version of the vocabulary."""
    shared_ids: list[str] = []
    """Ids that a different paper already had. Both papers are kept."""


class Addition:
    def __init__(
        self, catalogue: Catalogue, changes: Changes, model: str | Path | None, spread: Spread | None
    ) -> None:
        self._catalogue = catalogue
        self._changes = changes
        self._annotating = Annotating(catalogue, changes, model, spread)
        self._records = Records(catalogue, changes)
        self._people = People(catalogue, changes)
        self._summary = Added()

    def add(self, papers: Iterable[Paper], annotators: Sequence[Annotates]) -> Added:
        runs = [each.run for each in annotators]
        waiting = self._file(papers, runs, [each.vocabulary for each in annotators])
        for annotator, numbers in zip(annotators, waiting, strict=True):
            self._annotating.annotate(annotator, numbers)
        self._annotating.catch_up()
        return self._summary

    def add_annotated(self, results: Iterator[Result], vocabularies: Sequence[Vocabulary]) -> Added:
        if (first := next(results, None)) is None:
            return self._summary
        runs = [part.run for part in first.parts]
        used, offered = [vocabulary_of(run, vocabularies) for run in runs], Offered(self._catalogue, runs)
        waiting = self._file(offered.papers_of(chain([first], results)), runs, used)
        for run, vocabulary, numbers in zip(runs, used, waiting, strict=True):
            self._annotating.store(run, offered.topics(run, numbers, missing := array("q")))
            if run.edition == 1:
                derive_broader(self._catalogue, run.id, run.scheme.iri)
            if missing:
                self._annotating.annotate(
                    self._annotating.repeating(run.scheme.iri, run, vocabulary), missing
                )
        self._annotating.catch_up()
        return self._summary

    def _file(
        self, papers: Iterable[Paper], runs: Sequence[Run], vocabularies: Sequence[Vocabulary]
    ) -> Sequence[Sequence[int]]:
        """Store all but the topics. Returns the papers that need each of the runs."""
        check_distinct(vocabularies)
        for run in runs:
            check_models(Shelf(self._catalogue), run)
        for record in tracked(papers, "Reading", unit="papers"):
            self._records.put(record)
        if not (count := self._records.count_touched()):
            return [() for _ in runs]
        for vocabulary in vocabularies:
            Updating(self._catalogue, self._annotating).admit(vocabulary)
        outdated = self._annotating.outdated_papers()
        self._summary.annotated_again = sum(not self._records.is_touched(paper) for paper in outdated)
        self._summary.shared_ids = list(self._records.shared_ids)
        waiting = {run.id: array("q") for run in runs}
        for number, records in tracked(self._records.touched(), "Merging", unit="papers", total=count):
            if is_new := number > self._changes.last_old:
                self._save(number, merged(records))
            needed = waiting.keys() - (() if is_new else self._revise(number, merged(records)))
            for run_id in needed:
                waiting[run_id].append(number)
            self._summary.added += is_new
            self._summary.updated += bool(needed) and not is_new
            self._summary.unchanged += not needed
        return list(waiting.values())

    def _revise(self, number: int, paper: Paper) -> Collection[str]:
        """Returns the runs whose topics still fit the paper."""
        execute = self._catalogue.execute
        earlier, venue = execute("SELECT content, venue FROM paper WHERE number = ?", [number]).fetchone()
        schemes = dict(execute("SELECT run, scheme FROM annotation WHERE paper = ?", [number]))
        if as_json(paper) == earlier:
            return schemes
        self._changes.note_text(number)
        self._changes.note("venue", [venue])
        self._save(number, paper)
        for scheme in schemes.values():
            self._annotating.outdate(scheme, [number])
        return ()

    def _save(self, number: int, paper: Paper) -> None:
        venue = venue_name(paper.venue) if paper.venue else None
        self._catalogue.execute(
            "UPDATE paper SET (venue, venue_title, in_dblp, content) = (?, ?, ?, ?) WHERE number = ?",
            (venue, paper.venue, "dblp" in paper.identifiers, as_json(paper), number),
        )
        self._people.credit(number, paper.authors)
