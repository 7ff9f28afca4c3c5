"""What all pages of one conference share."""

import functools
from collections.abc import Callable
from typing import Any

from flask import current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.wrappers import Response

from semanno.errors import SemannoError
from semanno.web.review.desk import Desk, Desks

View = Callable[..., ResponseReturnValue]


def desks() -> Desks:
    current: Desks = current_app.extensions["semanno.desks"]
    return current


def link(desk: Desk, endpoint: str, **values: Any) -> str:
    return url_for(f"review.{endpoint}", key=desk.stored.id, **values)


def go(desk: Desk, endpoint: str, **values: Any) -> Response:
    return redirect(link(desk, endpoint, **values), 303)


def at_desk(view: View) -> View:
    """The view gets the conference's desk, and has it to itself. While a job runs, its progress shows."""

    @functools.wraps(view)
    def with_desk(key: str, **values: str) -> ResponseReturnValue:
        desk = desks().open(key)
        if desk.job and desk.job.is_running:
            if request.method == "POST":
                desk.notices.append(
                    ("warning", "That was not done, as the conference was busy. Try it again.")
                )
            return go(desk, "rules.progress")
        with desk.lock:
            try:
                return view(desk, **values)
            except SemannoError as error:
                if request.method != "POST":
                    raise
                desk.notices.append(("error", str(error)))
                is_ours = (request.referrer or "").startswith(link(desk, "conferences.files", _external=True))
                return redirect(request.referrer, 303) if is_ours else go(desk, "conferences.files")

    return with_desk


def show(desk: Desk, template: str, **values: Any) -> str:
    notices = []
    if template != "progress":  # They are for the page that follows.
        notices, desk.notices = desk.notices, []
    shared = {"state": desk.stored.state(), "notices": notices, "link": functools.partial(link, desk)}
    return render_template(f"review/{template}.html", **shared, **values)
