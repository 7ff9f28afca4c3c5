"""Setting the rules, and running with live progress."""

from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from werkzeug.wrappers import Response

from semanno.errors import SemannoError
from semanno.review import Matching, Rules
from semanno.review.files.cells import count, number
from semanno.vocabulary import DEFAULT_VOCABULARY
from semanno.web.jobs import Job
from semanno.web.review.desk import Desk
from semanno.web.review.pages import at_desk, desks, go, link, show
from semanno.web.service import service

routes = Blueprint("rules", __name__, url_prefix="/<key>")
_READING = "Reading the submissions and the committee's papers"


@routes.get("/rules")
@at_desk
def form(desk: Desk) -> str:
    return _form(desk)


def _form(desk: Desk) -> str:
    matching = desk.matching(desk.stored.state())
    return show(
        desk,
        "rules",
        matching=matching,
        conference=matching.conference,
        roles=sorted({member.role for member in matching.conference.reviewers} - {""}),
        vocabularies=list(service().annotators.available()),
        default_vocabulary=DEFAULT_VOCABULARY,
        classifiers=service().workspace.classifiers(),
    )


@routes.post("/rules")
@at_desk
def save(desk: Desk) -> ResponseReturnValue:
    try:
        rules = _rules_in_form()
    except SemannoError as error:
        desk.notices.append(("error", str(error)))
        return _form(desk), 400
    with desk.stored.changing() as state:
        if state.assignment and rules.chair != state.rules.chair:
            state.assignment = replace(state.assignment, counts_tell=bool(rules.chair))
        state.rules = rules
        state.vocabulary = request.form.get("vocabulary", "")
        state.categories = request.form.get("categories", "")
    if "run" in request.form:
        return _start(desk, top_up=False)
    desk.notices.append(("done", "The rules are saved."))
    return go(desk, "rules.form")


@routes.post("/run")
@at_desk
def run(desk: Desk) -> ResponseReturnValue:
    return _start(desk, top_up="top_up" in request.form)


@routes.get("/progress")
def progress(key: str) -> ResponseReturnValue:
    desk = desks().open(key)
    job = desk.job or Job("", link(desk, "conferences.files"), "", is_running=False)
    return job.response(lambda: show(desk, "progress", job=job))


@routes.post("/stop")
def stop(key: str) -> Response:
    if (desk := desks().open(key)).job:
        desk.job.must_stop = True
    return go(desk, "rules.progress")


def preparing(desk: Desk, matching: Matching) -> Response | None:
    """After a restart or an upload, a page that needs the affinity shows progress first."""
    if matching.has_affinity:
        return None
    desk.start(Job(_READING, request.url, link(desk, "rules.form")), lambda _: matching.affinity)
    return go(desk, "rules.progress")


def _start(desk: Desk, *, top_up: bool) -> Response:
    def work(job: Job) -> None:
        state = desk.stored.state()
        matching = desk.matching(state)
        _ = matching.scores  # The slow step, which reports its progress.
        job.begin("Finding conflicts and assigning")
        assignment = matching.top_up(state.assignment) if top_up and state.assignment else matching.assign()
        job.begin("Saving")
        with desk.stored.changing() as state:
            state.assignment = assignment

    desk.start(Job(_READING, link(desk, "results.overview"), link(desk, "rules.form")), work)
    return go(desk, "rules.progress")


def _rules_in_form() -> Rules:
    fields = request.form

    def counts(prefix: str) -> dict[str, int]:
        given = {
            name.removeprefix(prefix): count(fields[name].strip())
            for name in fields
            if name.startswith(prefix)
        }
        return {name: value for name, value in given.items() if value is not None}

    options: dict[str, Any] = {
        name: value
        for name in ("per_paper", "min_load", "max_load", "coauthor_years")
        if (value := count(fields.get(name, "").strip())) is not None
    }
    if weight := fields.get("bid_weight", "").strip():
        options["bid_weight"] = number(weight)
    return Rules(
        per_role={role: reviews for role, reviews in counts("role:").items() if reviews},
        reviews=counts("reviews:"),
        loads=counts("load:"),
        fair=fields.get("goal") != "total",
        no_mutual_reviews="no_mutual_reviews" in fields,
        mixed_institutions="mixed_institutions" in fields,
        chair=fields.get("chair", "").strip()[:300],
        **options,
    )
