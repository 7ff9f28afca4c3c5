"""The Annotate page: text or files in; topics to read, to download and to add to the collection."""

import io
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest, NotFound

from semanno.annotate import Annotator
from semanno.annotate.formats import WRITERS
from semanno.annotate.results import Result
from semanno.annotate.together import Annotates, annotate_together
from semanno.annotate.writers import sheet_cells, sheet_columns
from semanno.errors import SemannoError
from semanno.graph import RDF_FORMATS, write_rdf
from semanno.graph.sparql import MEGABYTE
from semanno.papers import Paper, paper_from_text, read_papers
from semanno.progress import tracked
from semanno.review.wording import counted, listed
from semanno.text.vector_cache import confined_to
from semanno.web import tasks
from semanno.web.api import LARGEST_BATCH
from semanno.web.formats import attachment
from semanno.web.hierarchy import lineage
from semanno.web.highlighting import passages
from semanno.web.paging import paged
from semanno.web.service import service
from semanno.web.sign_in import is_owner, require_owner
from semanno.web.uploads import Uploads
from semanno.web.visibility import classifier_names, visible_classifier

routes = Blueprint("annotating", __name__, url_prefix="/annotate")

_PAPERS_A_PAGE = 10
_VISITORS_MEGABYTES = 10
_TITLES = {"csv": "CSV", "jsonl": "JSON Lines", "bibtex": "BibTeX", "ris": "RIS", "table": "Plain text"}
_SUFFIXES = {"table": "txt", "bibtex": "bib", "xml": "rdf"}
_SHEETS = {".csv": "csv", ".tsv": "tsv", ".xlsx": "xlsx", ".xls": "xlsx", ".ods": "xlsx"}


@dataclass(frozen=True)
class _Annotated:
    results: list[Result]
    annotators: list[Annotates]
    """The classifiers come last."""
    categories: list[str]
    sheet: tuple[Path, bytes] | None
    """The name and content of the input, if that was one sheet."""


@routes.get("/")
def form() -> str:
    return _form()


@routes.post("/")
def annotate() -> ResponseReturnValue:
    if has_no_limit := is_owner():
        require_owner()
    text, names = request.form.get("text", "").strip(), list(dict.fromkeys(request.form.getlist("vocab")))
    classifiers = [visible_classifier(name) for name in dict.fromkeys(request.form.getlist("categories"))]
    if not (text or any(request.files.getlist("files"))):
        return _form(notices=[("error", "Paste a text or choose files first.")]), 400
    if not (names or classifiers):
        return _form(notices=[("error", "Choose a vocabulary or categories.")]), 400
    pasted, uploads = [paper_from_text(text)] if text else [], Uploads()

    def work(task: tasks.Task) -> None:
        with uploads:
            read = read_papers(*uploads.paths, on_problem=uploads.report) if uploads.paths else ()
            given = chain(pasted, tracked(read, "Reading", unit="papers"))
            papers = list(given if has_no_limit else _within_visitors_limit(given))
            sheet = None if pasted else _only_sheet(uploads.paths)
        task.notices += uploads.notices()
        if not papers:
            raise SemannoError("No paper could be read.")
        task.job.begin("Preparing the vocabularies")
        annotators: list[Annotates] = [*map(service().annotators.named, names), *classifiers]
        results = tracked(
            annotate_together(annotators, papers), "Annotating", unit="papers", total=len(papers)
        )
        # Visitors must not fill the disk with their texts' vectors.
        with nullcontext() if has_no_limit else confined_to(None):
            task.outcome = _Annotated(list(results), annotators, [each.name for each in classifiers], sheet)
        task.characters = sum(map(_characters, papers)) + (len(sheet[1]) if sheet else 0)

    return tasks.start("Reading", work, then=url_for(".results"), otherwise=url_for(".form"))


@routes.get("/results")
def results() -> str:
    annotated = _annotated()
    formats = {"sheet": "My sheet, with topic columns"} if annotated.sheet else {}
    formats |= _TITLES | {name: syntax.name for name, syntax in RDF_FORMATS.items()}
    return render_template(
        "annotate/results.html",
        count=len(annotated.results),
        page=paged(annotated.results, lambda result: result.paper.title, size=_PAPERS_A_PAGE),
        vocabularies=[each.vocabulary for each in annotated.annotators],
        categories=annotated.categories,
        formats=formats,
        passages=passages,
        lineage=lineage,
    )


@routes.get("/download")
def download() -> Response:
    annotated, name, out = _annotated(), request.args.get("format", ""), io.BytesIO()
    if name in WRITERS:
        WRITERS[name](annotated.results, out)
    elif name in RDF_FORMATS:
        vocabularies, base = (
            [each.vocabulary for each in annotated.annotators],
            service().workspace.settings().base,
        )
        write_rdf(annotated.results, out, name, base=base, vocabulary=vocabularies)
    elif name == "sheet" and annotated.sheet:
        _extend_sheet(*annotated.sheet, annotated.annotators, out)
        name = _SHEETS[annotated.sheet[0].suffix.lower()]
    else:
        raise BadRequest(f"These papers do not come in the format {name!r}.")
    return attachment(out, f"annotated.{_SUFFIXES.get(name, name)}")


@routes.post("/add")
def add() -> ResponseReturnValue:
    require_owner()
    annotated = _annotated()

    def work(task: tasks.Task) -> None:
        known = service().annotators  # Asked again, since a vocabulary may have changed meanwhile.
        chosen = [
            known.named(each.vocabulary.name) for each in annotated.annotators if isinstance(each, Annotator)
        ]
        papers = [result.paper for result in annotated.results]
        added = service().workspace.add(
            papers, annotator=chosen or known.defaults(), categories=annotated.categories
        )
        others = f"updated {added.updated:,}, unchanged {added.unchanged:,}"
        task.notices.append(("done", f"Added {counted(added.added, 'paper')}, {others}."))
        if added.shared_ids:
            task.notices.append(
                (
                    "warning",
                    f"Different papers have the same id, and all are kept: {listed(added.shared_ids)}.",
                )
            )

    return tasks.start(
        "Adding to the collection", work, then=url_for(".form", added=1), otherwise=url_for(".form")
    )


def _form(**values: object) -> str:
    known = service().annotators
    chosen = request.values.getlist("vocab") + request.values.getlist("categories")
    return render_template(
        "annotate/form.html",
        schemes=known.available(),
        classifiers=classifier_names(),
        chosen=chosen or known.default_names(),
        **values,
    )


def _annotated() -> _Annotated:
    outcome = tasks.task_named(request.args.get("task", "")).outcome
    if not isinstance(outcome, _Annotated):
        raise NotFound("This work has no annotated papers.")
    return outcome


def _within_visitors_limit(papers: Iterable[Paper]) -> Iterator[Paper]:
    characters = 0
    for count, paper in enumerate(papers, 1):
        characters += _characters(paper)
        if count > LARGEST_BATCH or characters > _VISITORS_MEGABYTES * MEGABYTE:
            raise SemannoError(
                f"A visitor may annotate {LARGEST_BATCH:,} papers or {_VISITORS_MEGABYTES} MB of text "
                "at once. Send fewer."
            )
        yield paper


def _characters(paper: Paper) -> int:
    return len(repr(paper))


def _only_sheet(paths: list[Path]) -> tuple[Path, bytes] | None:
    is_sheet = len(paths) == 1 and paths[0].is_file() and paths[0].suffix.lower() in _SHEETS
    return (Path(paths[0].name), paths[0].read_bytes()) if is_sheet else None


def _extend_sheet(name: Path, content: bytes, annotators: list[Annotates], out: io.BytesIO) -> None:
    from semanno.papers.writers.sheet import write_sheet

    with TemporaryDirectory(prefix="semanno-") as folder:
        (path := Path(folder, name)).write_bytes(content)
        write_sheet(
            path,
            sheet_columns([each.vocabulary.name for each in annotators]),
            lambda papers: map(sheet_cells, annotate_together(annotators, papers)),
            out,
            on_problem=lambda _: None,  # The results page has shown them.
        )
