"""The chair's changes to an assignment."""

from collections.abc import Callable

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from semanno.errors import SemannoError
from semanno.review import Assignment, ImpossibleError, Matching, Report
from semanno.review.records import Pair
from semanno.review.wording import listed
from semanno.web.review.desk import Desk
from semanno.web.review.pages import go
from semanno.web.review.results import with_assignment
from semanno.workspace.conferences import State

routes = Blueprint("changing", __name__, url_prefix="/<key>")

Pairs = frozenset[Pair]
_DECISIONS: dict[str, Callable[[Pairs, Pairs, Pairs], tuple[Pairs, Pairs]]] = {
    "lock": lambda locked, forbidden, pair: (locked | pair, forbidden - pair),
    "unlock": lambda locked, forbidden, pair: (locked - pair, forbidden),
    "forbid": lambda locked, forbidden, pair: (locked - pair, forbidden | pair),
    "allow": lambda locked, forbidden, pair: (locked, forbidden - pair),
}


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


@routes.post("/drop-out")
@with_assignment
def drop_out(desk: Desk, _matching: Matching, assignment: Assignment) -> ResponseReturnValue:
    with desk.stored.changing() as state:
        state.rules = replace(state.rules, loads=state.rules.loads | {request.form["reviewer"]: 0})
        _top_up(desk, state, assignment)
    return go(desk, "results.loads")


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
