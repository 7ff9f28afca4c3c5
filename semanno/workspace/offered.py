"""Topics that came with the papers. They wait on disk until the papers' records have been merged."""

from array import array
from collections.abc import Iterable, Iterator, Sequence

from semanno.annotate.results import Result, Run
from semanno.errors import SemannoError
from semanno.graph.names import digest
from semanno.papers import Paper
from semanno.progress import tracked
from semanno.vocabulary import Vocabulary
from semanno.workspace.catalogue import Catalogue, as_json
from semanno.workspace.topics import stored_form


class Offered:
    """The topics of `runs`, by the text that they were found in."""

    def __init__(self, catalogue: Catalogue, runs: Sequence[Run]) -> None:
        self._catalogue = catalogue
        self._runs = list(runs)
        catalogue.execute("CREATE TEMP TABLE offered (part INTEGER, text TEXT, topics TEXT, broader TEXT)")

    def papers_of(self, results: Iterable[Result]) -> Iterator[Paper]:
        """It keeps their topics on the way."""
        for result in results:
            if [part.run for part in result.parts] != self._runs:
                raise SemannoError(
                    f"The paper {result.paper.id!r} was annotated with other vocabularies or settings than "
                    "those before it, so nothing was added. Add each run's papers by themselves."
                )
            text = _text_digest(result.paper)
            rows = [(place, text, *stored_form(part)) for place, part in enumerate(result.parts)]
            self._catalogue.execute_many("INSERT INTO offered VALUES (?, ?, ?, ?)", rows)
            yield result.paper
        self._catalogue.execute("CREATE INDEX temp.offered_text ON offered (text, part)")

    def topics(
        self, run: Run, papers: Sequence[int], missing: "array[int]"
    ) -> Iterator[tuple[int, tuple[str, str]]]:
        """For each paper whose text was offered. The others are appended to `missing`."""
        part, sql = self._runs.index(run), "SELECT topics, broader FROM offered WHERE text = ? AND part = ?"
        for number in tracked(papers, f"Storing topics from {run.vocabulary}", unit="papers"):
            text = _text_digest(self._catalogue.paper(number))
            if topics := self._catalogue.execute(sql, (text, part)).fetchone():
                yield number, topics
            else:
                missing.append(number)


def vocabulary_of(run: Run, vocabularies: Iterable[Vocabulary]) -> Vocabulary:
    for each in vocabularies:
        if (each.name, each.scheme, each.digest) == (run.vocabulary, run.scheme, run.vocabulary_digest):
            return each
    raise SemannoError(
        f"The papers were annotated with a version of {run.vocabulary} that is not among `vocabularies`, "
        "so nothing was added. Give the annotator's own `vocabulary`."
    )


def _text_digest(paper: Paper) -> str:
    """Of all that annotators and classifiers read."""
    return digest(as_json((paper.title, paper.abstract, paper.keywords, paper.general_terms)))
