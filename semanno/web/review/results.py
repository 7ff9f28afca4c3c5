"""Reviewing and downloading an assignment."""

import functools
import io
from collections import Counter

import numpy as np
from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from semanno.errors import SemannoError
from semanno.review import Assignment, Matching, Report, write_assignment
from semanno.review.writing import FORMATS
from semanno.web.formats import attachment
from semanno.web.paging import paged
from semanno.web.review.desk import Desk
from semanno.web.review.pages import View, at_desk, go, show
from semanno.web.review.rules import preparing

routes = Blueprint("results", __name__, url_prefix="/<key>")
_BARS = 8
_FORMAT_OF_SYSTEM = {"HotCRP": "hotcrp", "EasyChair": "easychair", "CMT": "cmt", "OpenReview": "openreview"}


def with_assignment(view: View) -> View:
    """As `at_desk`; the view also gets the matching and the assignment."""

    @at_desk
    @functools.wraps(view)
    def checked(desk: Desk, **values: str) -> ResponseReturnValue:
        state = desk.stored.state()
        if state.assignment is None:
            desk.notices.append(("warning", "There is no assignment yet. Set the rules, and run."))
            return go(desk, "rules.form")
        matching = desk.matching(state)
        matching.conference.check_complete()
        may_wait = request.method == "GET" and matching.conference.given_scores is None
        waiting = preparing(desk, matching) if may_wait else None
        return waiting or view(desk, matching, state.assignment, **values)

    return checked


@routes.get("/result")
@with_assignment
def overview(desk: Desk, matching: Matching, assignment: Assignment) -> str:
    report = Report(matching, assignment)
    papers, members = matching.conference.submissions, matching.conference.reviewers
    counts, edges = np.histogram(list(report.means.values()), _BARS)
    return show(
        desk,
        "result",
        report=report,
        holds=matching.holds(assignment),
        page=paged(
            list(report.means),
            lambda p: " ".join(
                (papers[p].id, papers[p].title, *(members[r].label for r in report.panels[p]))
            ),
        ),
        score_bars=[
            (f"{low:.2f} to {high:.2f}", int(n))
            for low, high, n in zip(edges, edges[1:], counts, strict=False)
        ],
        load_bars=sorted(Counter(report.loads).items()),
    )


@routes.get("/paper")
@with_assignment
def paper(desk: Desk, matching: Matching, assignment: Assignment) -> str:
    place = matching.visible_place(request.args["id"])
    return show(desk, "paper", report=Report(matching, assignment), place=place)


@routes.get("/loads")
@with_assignment
def loads(desk: Desk, matching: Matching, assignment: Assignment) -> str:
    report, members = Report(matching, assignment), matching.conference.reviewers
    return show(desk, "loads", report=report, page=paged(range(len(members)), lambda r: members[r].label))


@routes.get("/download")
@with_assignment
def downloads(desk: Desk, matching: Matching, assignment: Assignment) -> str:
    systems = (upload.system.partition(" ")[0] for upload in matching.conference.uploads)
    own = next((_FORMAT_OF_SYSTEM[system] for system in systems if system in _FORMAT_OF_SYSTEM), "sheet")
    holds, hidden = matching.holds(assignment), int(matching.hidden.sum())
    return show(desk, "download", formats=FORMATS, own=own, holds=holds, hidden=hidden)


@routes.post("/download")
@with_assignment
def download(_desk: Desk, matching: Matching, assignment: Assignment) -> ResponseReturnValue:
    if not matching.holds(assignment):
        raise SemannoError("The assignment no longer fits the files and rules. Top it up, or run again.")
    form, is_theirs, out = request.form["format"], "co_chair" in request.form, io.BytesIO()
    write_assignment(Report(matching, assignment, for_co_chair=is_theirs), out, form)
    name = f"{'co-chair-' if is_theirs else ''}assignment.{FORMATS[form].suffix}"
    return attachment(out, name)
