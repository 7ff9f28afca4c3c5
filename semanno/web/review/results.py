"""Reviewing, changing and downloading an assignment."""

import functools
import io
from collections import Counter
from collections.abc import Callable

import numpy as np
from flask import Blueprint, request, send_file
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from semanno.errors import SemannoError
from semanno.review import Assignment, ImpossibleError, Matching, Report, write_assignment
from semanno.review.records import Pair
from semanno.review.wording import listed
from semanno.review.writing import FORMATS
from semanno.web.paging import paged
from semanno.web.review.desk import Desk
from semanno.web.review.pages import View, at_desk, go, show
from semanno.web.review.rules import preparing
from semanno.workspace.conferences import State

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
    report, papers, members = (
        Report(matching, assignment),
        matching.conference.submissions,
        matching.conference.reviewers,
    )
    counts, edges = np.histogram(list(report.means.values()), _BARS)
    loads = Counter(report.loads)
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
        load_bars=sorted(loads.items()),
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


@routes.post("/paper")
@with_assignment
def decide(desk: Desk, matching: Matching, assignment: Assignment) -> ResponseReturnValue:
    paper, form = request.args["id"], request.form
    matching.visible_place(paper)
    with desk.stored.changing() as state:
        locked, forbidden = state.decisions.locked, state.decisions.forbidden
        for action, changed in _DECISIONS.items():
            if action in form:
                locked, forbidden = changed(locked, forbidden, frozenset({(paper, form[action])}))
        state.decisions = replace(state.decisions, locked=locked, forbidden=forbidden)
        if "swap" in form:
            _swap(desk, state, assignment, (paper, form.get("leaving", "")), (paper, form["swap"]))
        elif "forbid" in form:
            _top_up(desk, state, assignment)
    return go(desk, "results.paper", id=paper)


Pairs = frozenset[Pair]
_DECISIONS: dict[str, Callable[[Pairs, Pairs, Pairs], tuple[Pairs, Pairs]]] = {
    "lock": lambda locked, forbidden, pair: (locked | pair, forbidden - pair),
    "unlock": lambda locked, forbidden, pair: (locked - pair, forbidden),
    "forbid": lambda locked, forbidden, pair: (locked - pair, forbidden | pair),
    "allow": lambda locked, forbidden, pair: (locked, forbidden - pair),
}


@routes.post("/drop-out")
@with_assignment
def drop_out(desk: Desk, _matching: Matching, assignment: Assignment) -> ResponseReturnValue:
    with desk.stored.changing() as state:
        state.rules = replace(state.rules, loads=state.rules.loads | {request.form["reviewer"]: 0})
        _top_up(desk, state, assignment)
    return go(desk, "results.loads")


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
    out.seek(0)
    name = f"{'co-chair-' if is_theirs else ''}assignment.{FORMATS[form].suffix}"
    return send_file(out, as_attachment=True, download_name=name)


def _swap(desk: Desk, state: State, assignment: Assignment, leaving: Pair, coming: Pair) -> None:
    """The newcomer is locked, so that the choice outlasts another run."""
    if not leaving[1]:
        raise SemannoError("Choose first whom to replace.")
    state.decisions = replace(state.decisions, locked=state.decisions.locked - {leaving})
    matching = desk.matching(state)
    if leaving in assignment.pairs and matching.is_fixed(leaving):  # A file says so.
        state.decisions = replace(state.decisions, forbidden=state.decisions.forbidden | {leaving})
    state.assignment = desk.matching(state).swap(assignment, *leaving, coming[1])
    state.decisions = replace(state.decisions, locked=state.decisions.locked | {coming})
    _tell_changes(desk, state, assignment)


def _top_up(desk: Desk, state: State, assignment: Assignment) -> None:
    """If that is impossible, the decision stands all the same, for the next run."""
    try:
        state.assignment = desk.matching(state).top_up(assignment)
    except ImpossibleError as error:
        desk.notices.append(
            ("error", f"That is noted, but the gap cannot be filled without other changes. {error}")
        )
    else:
        _tell_changes(desk, state, assignment)


def _tell_changes(desk: Desk, state: State, before: Assignment) -> None:
    report, old = Report(desk.matching(state), state.assignment or before), set(before.pairs)
    conference = report.conference
    new = [
        f"{conference.reviewers[r].label} now reviews paper {conference.submissions[p].id}"
        for p, r in report.places
        if conference.pair((p, r)) not in old
    ]
    desk.notices.append(("done", f"{listed(new, most=30)}. Nothing else has changed." if new else "Done."))
