"""Checking what was understood: people, publications and conflicts."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from semanno.errors import SemannoError
from semanno.papers import paper_from_text
from semanno.review.publications import fetch_publications
from semanno.review.records import Upload
from semanno.web.jobs import Job
from semanno.web.paging import paged
from semanno.web.review.conferences import store
from semanno.web.review.desk import Desk
from semanno.web.review.pages import at_desk, go, link, show
from semanno.web.review.rules import preparing
from semanno.web.service import service
from semanno.workspace.conferences import publications_in

routes = Blueprint("checking", __name__, url_prefix="/<key>")
_SUGGESTIONS = 10
_LONGEST_ABSTRACT = 20_000


@routes.get("/check")
@at_desk
def check(desk: Desk) -> str:
    matching = desk.matching(desk.stored.state())
    conference = matching.conference
    doubts = paged(conference.doubts, lambda doubt: f"{doubt.reviewer} {doubt.name}")
    return show(desk, "check", matching=matching, conference=conference, doubts=doubts)


@routes.get("/submissions")
@at_desk
def submissions(desk: Desk) -> str:
    papers = desk.matching(desk.stored.state()).conference.submissions
    return show(desk, "submissions", page=paged(papers, lambda paper: f"{paper.id} {paper.title}"))


@routes.get("/committee")
@at_desk
def committee(desk: Desk) -> str:
    members = desk.matching(desk.stored.state()).conference.reviewers
    return show(desk, "committee", page=paged(members, lambda m: f"{m.label} {m.email} {m.affiliation}"))


@routes.get("/conflicts")
@at_desk
def conflicts(desk: Desk) -> str:
    matching = desk.matching(desk.stored.state())
    papers, members = matching.conference.submissions, matching.conference.reviewers
    page = paged(
        list(matching.suspected),
        lambda at: f"{papers[at[0]].id} {papers[at[0]].title} {members[at[1]].label}",
    )
    return show(desk, "conflicts", matching=matching, conference=matching.conference, page=page)


@routes.post("/conflicts")
@at_desk
def dismiss(desk: Desk) -> ResponseReturnValue:
    pair = request.form["paper"], request.form["reviewer"]
    with desk.stored.changing() as state:
        dismissed = frozenset(each for each in state.decisions.dismissed if each[:2] != pair)
        if "restore" not in request.form:
            dismissed |= desk.matching(state).dismissal(*pair)
        state.decisions = replace(state.decisions, dismissed=dismissed)
    return go(desk, "checking.conflicts", page=request.args.get("page"), find=request.args.get("find"))


@routes.post("/identity")
@at_desk
def settle(desk: Desk) -> ResponseReturnValue:
    reviewer, verdict = request.form["reviewer"], {request.form["identity"]: "same" in request.form}
    with desk.stored.changing() as state:
        known = state.decisions.identities
        state.decisions = replace(
            state.decisions, identities=known | {reviewer: known.get(reviewer, {}) | verdict}
        )
    return go(desk, "checking.check", page=request.args.get("page"), _anchor="doubts")


@routes.post("/dblp")
@at_desk
def from_dblp(desk: Desk) -> ResponseReturnValue:
    members, here = desk.matching(desk.stored.state()).conference.reviewers, link(desk, "checking.check")
    desk.start(
        Job("Fetching publications from dblp", here, here),
        lambda job: _store_found(desk, fetch_publications(members, on_progress=job.advance)),
    )
    return go(desk, "rules.progress")


@routes.post("/workspace")
@at_desk
def from_workspace(desk: Desk) -> ResponseReturnValue:
    _store_found(desk, publications_in(service().workspace, desk.matching(desk.stored.state()).conference))
    return go(desk, "checking.check")


def _store_found(desk: Desk, upload: Upload) -> None:
    if not upload.publications:
        reason = upload.problems[0].message if upload.problems else "None has an author on the committee."
        raise SemannoError(f"No publications came from {upload.name}. {reason}")
    store(desk, [upload])


@routes.route("/suggest", methods=["GET", "POST"])
@at_desk
def suggest(desk: Desk) -> ResponseReturnValue:
    matching, text = desk.matching(desk.stored.state()), request.form.get("text", "").strip()
    if not matching.conference.reviewers:
        raise SemannoError("Upload the committee first.")
    if request.method == "GET" and (waiting := preparing(desk, matching)):
        return waiting
    found = matching.affinity.suggest(paper_from_text(text[:_LONGEST_ABSTRACT]), _SUGGESTIONS) if text else []
    return show(desk, "suggest", text=text, found=found, reviewers=matching.conference.reviewers)
