"""What the Annotate page keeps of a job, and the files that it can be downloaded as."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple

from semanno.annotate.formats import WRITERS
from semanno.annotate.results import AnnotatedPaper, Combined, Result, SuperTopic, Topic
from semanno.annotate.together import Annotates, annotate_together
from semanno.annotate.writers import sheet_cells, sheet_columns
from semanno.errors import SemannoError
from semanno.graph import RDF_FORMATS, write_rdf
from semanno.papers import Paper
from semanno.parallel import Workers
from semanno.progress import tracked
from semanno.web.spool import Spool

_TITLES = {"csv": "CSV", "jsonl": "JSON Lines", "bibtex": "BibTeX", "ris": "RIS", "table": "Plain text"}
_SUFFIXES = {"table": "txt", "bibtex": "bib", "xml": "rdf"}
_SHEETS = {".csv": "csv", ".tsv": "tsv", ".xlsx": "xlsx", ".xls": "xlsx", ".ods": "xlsx"}


class Sheet(NamedTuple):
    """The input, where that was one sheet."""

    name: Path
    content: Spool[bytes]


def only_sheet(paths: Sequence[Path]) -> Sheet | None:
    is_sheet = len(paths) == 1 and paths[0].is_file() and paths[0].suffix.lower() in _SHEETS
    return Sheet(Path(paths[0].name), Spool(bytes, [paths[0].read_bytes()])) if is_sheet else None


class Annotated:
    """Making one annotates the papers. Its memory hardly grows with their number."""

    def __init__(
        self,
        papers: Spool[Paper],
        annotators: Sequence[Annotates],
        classifiers: Sequence[Annotates],
        sheet: Sheet | None,
        workers: Workers,
    ) -> None:
        everyone = [*annotators, *classifiers]
        self.papers, self._sheet = papers, sheet
        self.vocabulary_names = [each.vocabulary.name for each in annotators]
        self.classifier_names = [each.vocabulary.name for each in classifiers]
        self.vocabularies = [each.vocabulary for each in everyone]
        self._runs = [each.run for each in everyone]
        annotated = workers.stream(partial(annotate_together, everyone), papers)
        results = tracked(annotated, "Annotating", unit="papers", total=len(papers))
        self._topics = Spool(
            list[tuple[list[Topic], list[SuperTopic]]],
            ([(part.topics, part.broader) for part in result.parts] for result in results),
        )

    @property
    def size(self) -> int:
        """In bytes."""
        return self.papers.size + self._topics.size + (self._sheet.content.size if self._sheet else 0)

    @property
    def formats(self) -> dict[str, str]:
        """Their titles, by name."""
        sheet = {"sheet": "My sheet, with topic columns"} if self._sheet else {}
        return sheet | _TITLES | {name: syntax.name for name, syntax in RDF_FORMATS.items()}

    def result(self, number: int) -> Result:
        paper, found = self.papers[number], zip(self._topics[number], self._runs, strict=True)
        parts = tuple(AnnotatedPaper(paper, topics, broader, run) for (topics, broader), run in found)
        return Combined(parts) if len(parts) > 1 else parts[0]

    def write(self, form: str, out: BinaryIO, *, base: str) -> str:
        """Returns the suffix for the file's name."""
        results = map(self.result, range(len(self.papers)))
        if form in WRITERS:
            WRITERS[form](results, out)
        elif form in RDF_FORMATS:
            write_rdf(results, out, form, base=base, vocabulary=self.vocabularies)
        elif form == "sheet" and self._sheet:
            self._extend(self._sheet, results, out)
            return _SHEETS[self._sheet.name.suffix.lower()]
        else:
            raise SemannoError(f"These papers do not come in the format {form!r}.")
        return _SUFFIXES.get(form, form)

    def _extend(self, sheet: Sheet, results: Iterator[Result], out: BinaryIO) -> None:
        from semanno.papers.writers.sheet import write_sheet

        with TemporaryDirectory(prefix="semanno-") as folder:
            (path := Path(folder, sheet.name)).write_bytes(sheet.content[0])
            write_sheet(
                path,
                sheet_columns([each.name for each in self.vocabularies]),
                # The sheet gives the same papers as it did before, so none is annotated again.
                lambda papers: (sheet_cells(next(results)) for _ in papers),
                out,
                on_problem=lambda _: None,  # The results page has shown them.
            )
