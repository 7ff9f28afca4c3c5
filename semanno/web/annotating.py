"""The Annotate page: text or files in; topics to read, to download and to add to the collection."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from semanno.errors import SemannoError
from semanno.graph.sparql import MEGABYTE
from semanno.papers import Paper, Problem, paper_from_text, read_papers
from semanno.parallel import Workers
from semanno.progress import tracked
from semanno.review.wording import counted, listed
from semanno.text.vector_cache import confined_to
from semanno.web import tasks
from semanno.web.annotated import Annotated, only_sheet
from semanno.web.formats import attachment
from semanno.web.hierarchy import lineage
from semanno.web.highlighting import highlighted
from semanno.web.paging import paged
from semanno.web.service import service
from semanno.web.settings import LARGEST_BATCH, REQUEST_MEGABYTES
from semanno.web.sign_in import is_owner, require_owner
from semanno.web.spool import Spool, scratch_file
from semanno.web.uploads import Uploads
from semanno.web.visibility import classifier_names, visible_classifier

routes = Blueprint("annotating", __name__, url_prefix="/annotate")

_PAPERS_A_PAGE = 10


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
            papers = Spool(Paper, (_all_papers if has_no_limit else _visitors_papers)(pasted, uploads))
            sheet = None if pasted else only_sheet(uploads.paths)
        task.notices += uploads.notices()
        if not papers:
            raise SemannoError("No paper could be read.")
        task.job.begin("Preparing the vocabularies")
        annotators = [service().annotators.named(name) for name in names]
        # Visitors must not fill the disk with their texts' vectors, nor take every core.
        with (
            nullcontext() if has_no_limit else confined_to(None),
            Workers(None if has_no_limit else 1) as workers,
        ):
            annotated = Annotated(papers, annotators, classifiers, sheet, workers)
        task.outcome, task.size = annotated, annotated.size

    return tasks.start("Reading", work, then=url_for(".results"), otherwise=url_for(".form"))


@routes.get("/results")
def results() -> str:
    annotated = _annotated()
    papers = annotated.papers
    return render_template(
        "annotate/results.html",
        annotated=annotated,
        page=paged(range(len(papers)), lambda number: papers[number].title, size=_PAPERS_A_PAGE),
        highlighted=highlighted,
        lineage=lineage,
    )


@routes.get("/download")
def download() -> Response:
    out, base = scratch_file(), service().workspace.settings().base
    suffix = _annotated().write(request.args.get("format", ""), out, base=base)
    return attachment(out, f"annotated.{suffix}")


@routes.post("/add")
def add() -> ResponseReturnValue:
    require_owner()
    annotated = _annotated()

    def work(task: tasks.Task) -> None:
        known = service().annotators  # Asked again, since a vocabulary may have changed meanwhile.
        annotators = [known.named(name) for name in annotated.vocabulary_names] or known.defaults()
        added = service().workspace.add(
            annotated.papers, annotator=annotators, categories=annotated.classifier_names
        )
        others = f"updated {added.updated:,}, unchanged {added.unchanged:,}"
        task.notices.append(("done", f"Added {counted(added.added, 'paper')}, {others}."))
        if added.shared_ids:
            shared = f"Different papers have the same id, and all are kept: {listed(added.shared_ids)}."
            task.notices.append(("warning", shared))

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


def _annotated() -> Annotated:
    outcome = tasks.task_named(request.args.get("task", "")).outcome
    if not isinstance(outcome, Annotated):
        raise NotFound("This work has no annotated papers.")
    return outcome


def _all_papers(pasted: list[Paper], uploads: Uploads) -> Iterable[Paper]:
    read = read_papers(*uploads.paths, on_problem=uploads.report)
    return chain(pasted, tracked(read, "Reading", unit="papers"))


def _visitors_papers(pasted: list[Paper], uploads: Uploads) -> Iterator[Paper]:
    """Records that give no paper count too, or a small archive of them could be read for hours."""
    too_much = SemannoError(
        f"A visitor may annotate {LARGEST_BATCH:,} papers or {REQUEST_MEGABYTES} MB of text "
        "at once. Send fewer."
    )

    def report(problem: Problem) -> None:
        uploads.report(problem)
        if uploads.skipped > LARGEST_BATCH:
            raise too_much

    characters = 0
    for count, paper in enumerate(chain(pasted, read_papers(*uploads.paths, on_problem=report)), 1):
        characters += len(repr(paper))
        if count > LARGEST_BATCH or characters > REQUEST_MEGABYTES * MEGABYTE:
            raise too_much
        yield paper
