"""Adding papers to the catalogue: file the records, merge them, and annotate what has changed."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from msgspec import Struct

from semanno.annotate import Annotator
from semanno.graph.names import venue_name
from semanno.papers import Paper
from semanno.progress import tracked
from semanno.workspace.annotators import selection_of
from semanno.workspace.catalogue import Catalogue, as_json
from semanno.workspace.changes import Changes
from semanno.workspace.merging import merged
from semanno.workspace.people import People
from semanno.workspace.records import Records, decode_paper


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
    def __init__(self, catalogue: Catalogue, changes: Changes, annotator: Annotator) -> None:
        self._catalogue = catalogue
        self._changes = changes
        self._annotator = annotator
        self._records = Records(catalogue, changes)
        self._people = People(catalogue, changes)
        self._summary = Added()
        self._outdated: dict[str, set[int]] = defaultdict(set)
        """For each earlier run, the papers on which to repeat it."""

    def add(self, papers: Iterable[Paper]) -> Added:
        for record in tracked(papers, "Reading", unit="papers"):
            self._records.put(record)
        if self._records.touched:
            self._activate_vocabulary()
            self._annotate(self._annotator, self._settled())
            self._repeat_runs()
        self._changes.new_papers = self._summary.added
        self._summary.shared_ids = list(self._records.shared_ids)
        return self._summary

    def _activate_vocabulary(self) -> None:
        vocabulary = self._annotator.vocabulary
        scheme = vocabulary.scheme.iri
        active = self._catalogue.value("SELECT digest FROM vocabulary WHERE scheme = ?", scheme)
        if active == vocabulary.digest:
            return
        self._catalogue.save_vocabulary(vocabulary)
        self._changes.new_schemes.add(scheme)
        if active is not None:
            self._changes.everything = True
            for paper, run in self._catalogue.execute(
                "SELECT paper, run FROM annotation WHERE scheme = ?", [scheme]
            ):
                if paper not in self._records.touched:
                    self._outdated[run].add(paper)
                    self._summary.annotated_again += 1

    def _settled(self) -> Iterator[tuple[int, Paper]]:
        """Merge each touched paper's records, and yield those that need this annotator's topics."""
        execute, run = self._catalogue.execute, self._annotator.run
        run_id = run.id
        for number in tracked(sorted(self._records.touched), "Annotating", unit="papers"):
            paper = merged(self._records.of(number))
            earlier, venue = execute("SELECT content, venue FROM paper WHERE number = ?", [number]).fetchone()
            runs = dict(execute("SELECT scheme, run FROM annotation WHERE paper = ?", [number]))
            is_annotated = runs.pop(run.scheme.iri, None) == run_id
            if (content := as_json(paper)) != earlier:
                self._save(number, paper, content, venue)
                for other in runs.values():
                    self._outdated[other].add(number)
            elif is_annotated:
                self._summary.unchanged += 1
                continue
            self._summary.added += earlier is None
            self._summary.updated += earlier is not None
            yield number, paper

    def _save(self, number: int, paper: Paper, content: str, earlier_venue: str | None) -> None:
        venue = venue_name(paper.venue) if paper.venue else None
        self._catalogue.execute(
            "UPDATE paper SET (venue, venue_title, in_dblp, content) = (?, ?, ?, ?) WHERE number = ?",
            (venue, paper.venue, "dblp" in paper.identifiers, content, number),
        )
        self._changes.venues.update(filter(None, (venue, earlier_venue)))
        self._people.credit(number, paper.authors)

    def _repeat_runs(self) -> None:
        """Evidence must fit a paper's present text, and topics their vocabulary's present version."""
        runs = self._catalogue.runs() if self._outdated else {}
        for run_id, numbers in self._outdated.items():
            run = runs[run_id]
            annotator = Annotator(self._catalogue.vocabulary(run.scheme.iri), **selection_of(run))
            papers = (
                (
                    number,
                    decode_paper(self._catalogue.value("SELECT content FROM paper WHERE number = ?", number)),
                )
                for number in tracked(
                    sorted(numbers), f"Annotating again with {run.vocabulary}", unit="papers"
                )
            )
            self._annotate(annotator, papers)

    def _annotate(self, annotator: Annotator, papers: Iterable[tuple[int, Paper]]) -> None:
        catalogue, run, run_id = self._catalogue, annotator.run, annotator.run.id
        if catalogue.execute("INSERT OR IGNORE INTO run VALUES (?, ?)", (run_id, as_json(run))).rowcount:
            self._changes.runs.add(run_id)
        numbers: deque[int] = deque()

        def noted() -> Iterator[Paper]:
            for number, paper in papers:
                numbers.append(number)
                yield paper

        for result in annotator.stream(noted()):
            number = numbers.popleft()
            row = (number, run.scheme.iri, run_id, as_json(result.topics))
            catalogue.execute("REPLACE INTO annotation VALUES (?, ?, ?, ?)", row)
            self._changes.papers.add(catalogue.value("SELECT name FROM paper WHERE number = ?", number))
            self._changes.people.update(
                catalogue.column("SELECT person FROM authorship WHERE paper = ?", number)
            )
