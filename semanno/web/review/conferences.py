"""The list of conferences, and a conference's files."""

from typing import BinaryIO, cast, get_args

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from semanno.errors import SemannoError
from semanno.review.conference import example_uploads, kind_named
from semanno.review.files.reading import read_upload_stream
from semanno.review.records import Kind, Upload
from semanno.review.wording import counted, listed
from semanno.web.review.desk import Desk
from semanno.web.review.pages import at_desk, desks, go, show
from semanno.workspace.conferences import StoredConference

routes = Blueprint("conferences", __name__)


@routes.get("/")
def index() -> str:
    named = sorted((_name(stored), stored.id) for stored in desks().conferences)
    return render_template("review/index.html", conferences=named)


@routes.post("/")
def create() -> ResponseReturnValue:
    stored = desks().conferences.create(request.form.get("name", "").strip()[:200] or "My conference")
    return go(desks().open(stored.id), "conferences.files")


@routes.post("/example")
def example() -> ResponseReturnValue:
    stored = desks().conferences.create("Example conference (invented)")
    stored.add(example_uploads())
    return go(desks().open(stored.id), "checking.check")


@routes.get("/<key>/")
@at_desk
def files(desk: Desk) -> str:
    state = desk.stored.state()
    conference = desk.matching(state).conference
    uploads = list(zip(state.uploads, conference.uploads, strict=True))
    return show(desk, "files", conference=conference, uploads=uploads, kinds=get_args(Kind))


@routes.post("/<key>/upload")
@at_desk
def upload(desk: Desk) -> ResponseReturnValue:
    kind = kind_named(request.form["kind"]) if request.form.get("kind") else None
    sent = [file for file in request.files.getlist("files") if file.filename]
    if not sent:
        raise SemannoError("Choose one or more files first.")
    read = (read_upload_stream(cast(BinaryIO, file.stream), str(file.filename), kind) for file in sent)
    store(desk, [upload for uploads in read for upload in uploads])
    return go(desk, "conferences.files")


def store(desk: Desk, uploads: list[Upload]) -> None:
    replaced = desk.stored.add(uploads)
    if read := [upload.name for upload in uploads if upload.kind]:
        desk.notices.append(
            ("done", f"Read {listed(read)}." + (f" This replaced {listed(replaced)}." if replaced else ""))
        )
    if faulty := [upload.name for upload in uploads if any(problem.skipped for problem in upload.problems)]:
        count = counted(len(faulty), "file")
        desk.notices.append(("warning", f"{count} could not be read in full: {listed(faulty)}."))


@routes.post("/<key>/remove")
@at_desk
def remove(desk: Desk) -> ResponseReturnValue:
    with desk.stored.changing() as state:
        state.uploads = [key for key in state.uploads if key != request.form["upload"]]
    return go(desk, "conferences.files")


@routes.post("/<key>/delete")
def delete(key: str) -> ResponseReturnValue:
    desks().delete(key)
    return redirect(url_for(".index"), 303)


def _name(stored: StoredConference) -> str:
    try:
        return stored.state().name
    except SemannoError:
        return "A conference that cannot be opened"
