"""Correcting topics, on a paper's page and in the queue of the least certain papers."""

import io
from collections.abc import Sequence
from urllib.parse import quote

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from semanno.errors import SemannoError
from semanno.graph.store import StorageError
from semanno.web.collection.links import page_of
from semanno.web.collection.paper import paper_page, paper_view
from semanno.web.collection.reading import exploring
from semanno.web.formats import attachment
from semanno.web.jobs import Notice
from semanno.web.service import service
from semanno.web.sign_in import require_owner
from semanno.workspace.correcting import training_file

routes = Blueprint("checking", __name__)


@routes.post("/paper/<name>")
def correct(name: str) -> ResponseReturnValue:
    require_owner()
    if not (notices := _apply(name)):
        return redirect(f"{page_of('paper', name)}#{_anchor()}", 303)
    with exploring() as explorer:
        if page := paper_page(explorer, name, notices=notices):
            return page, 400
    raise NotFound("The collection has no such paper.")


@routes.route("/check", methods=["GET", "POST"])
def queue() -> ResponseReturnValue:
    """`paper` stays on show until the person moves on. `skip` counts those that they have passed over."""
    require_owner()
    name, skip = request.args.get("paper", ""), max(request.args.get("skip", 0, type=int), 0)
    if request.method != "POST":
        return _queue_page(name, skip)
    if notices := _apply(name):
        return _queue_page(name, skip, notices), 400
    if "next" in request.form:
        return redirect(url_for(".queue", skip=skip or None), 303)
    return redirect(url_for(".queue", paper=name, skip=skip or None, _anchor=_anchor()), 303)


@routes.get("/check/training.jsonl")
def training() -> Response:
    require_owner()
    content = training_file(service().workspace.training_papers(request.args.get("vocab")))
    return attachment(io.BytesIO(content), "training.jsonl", "application/jsonl")


def _queue_page(name: str, skip: int, notices: Sequence[Notice] = ()) -> str:
    with exploring() as explorer:
        waiting = explorer.index.unchecked()
        if (row := explorer.row_of(name)) is None and skip < len(waiting):
            row = int(waiting[skip])
        sql = "SELECT count(DISTINCT paper) FROM correction WHERE verdict != 'rejected' AND NOT idle"
        return render_template(
            "collection/check.html",
            **({} if row is None else paper_view(explorer, row)),
            notices=notices,
            is_empty=not len(explorer.index.numbers),
            waiting=len(waiting),
            without_topics=explorer.index.count_unsuggested(),
            accepted=explorer.catalogue.value(sql),
            skip=skip,
            is_waiting=row is not None and row in waiting,
        )


def _apply(name: str) -> list[Notice]:
    """Returns what went wrong, if anything."""
    form = request.form
    accept, reject, undo = (
        [each.strip() for each in form.getlist(verdict) if each.strip()]
        for verdict in ("accept", "reject", "undo")
    )
    if not (accept or reject or undo):
        return [("error", "Type a topic to add.")]
    try:
        service().workspace.correct(
            f"paper/{name}",
            accept=accept,
            reject=reject,
            undo=undo,
            by=form.get("by", ""),
            vocabulary=form.get("vocab"),
        )
    except StorageError:
        raise
    except SemannoError as error:
        return [("error", str(error))]
    return []


def _anchor() -> str:
    """The topic that was judged, so that the keyboard goes on from there."""
    return quote(request.form.get("at", "topics"), safe="")
