"""The jobs that the site's forms start, kept with what they gave."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from flask import Blueprint, Flask, current_app, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from semanno.graph.sparql import MEGABYTE, BusyError
from semanno.progress import watched
from semanno.web.jobs import Job, Notice
from semanno.web.sign_in import is_owner, require_owner

routes = Blueprint("tasks", __name__, url_prefix="/tasks/<key>")

_SECONDS_AWAITED = 1  # A quick job needs no progress page.
_SECONDS_KEPT = 3600
# The owner and the visitors have these each, so that visitors never push the owner's work out.
_MOST_RUNNING, _MOST_KEPT, _BYTES_KEPT = 4, 200, 100 * MEGABYTE


@dataclass
class Task:
    job: Job
    is_owners: bool
    notices: list[Notice] = field(default_factory=list)
    outcome: object = None
    size: int = 0
    """Of `outcome`, in bytes."""
    used: float = field(default_factory=time.time)


_starting = threading.Lock()


def install(app: Flask) -> None:
    """A page whose address names a `task` shows its notices."""
    app.extensions["semanno.tasks"] = {}
    app.context_processor(_notices)
    app.register_blueprint(routes)


def start(step: str, work: Callable[[Task], None], *, then: str, otherwise: str = "") -> ResponseReturnValue:
    """`work` has the service but no request. `then` is the next page, and `otherwise` that of a failure."""
    key, context = secrets.token_urlsafe(), current_app.app_context()
    pages = (f"{page}{'&' if '?' in page else '?'}task={key}" for page in (then, otherwise or then))
    task = Task(Job(step, next(pages), next(pages)), is_owner())
    with _starting:
        _make_room(is_owners=task.is_owners)
        _tasks()[key] = task

    def run() -> None:
        with context, watched(task.job.begin):
            work(task)
        task.used = time.time()

    task.job.start(run, lambda message: task.notices.append(("error", message))).join(_SECONDS_AWAITED)
    return redirect(url_for("tasks.progress", key=key) if task.job.is_running else task.job.then, 303)


def task_named(key: str) -> Task:
    """A visitor's key is their only proof, so nothing of a task is cached or indexed."""
    if (task := _tasks().get(key)) is None:
        raise NotFound("The server no longer holds this work. Send the text or the files again.")
    if task.is_owners:
        require_owner()
    g.is_confidential, task.used = True, time.time()
    return task


@routes.get("/progress")
def progress(key: str) -> ResponseReturnValue:
    job = task_named(key).job
    return job.response(lambda: render_template("progress.html", job=job, stop=url_for(".stop", key=key)))


@routes.post("/stop")
def stop(key: str) -> ResponseReturnValue:
    task_named(key).job.must_stop = True
    return redirect(url_for(".progress", key=key), 303)


def _notices() -> dict[str, list[Notice]]:
    task = _tasks().get(request.args.get("task", ""))
    return {"notices": task.notices if task and (is_owner() or not task.is_owners) else []}


def _make_room(*, is_owners: bool) -> None:
    peers = {key: task for key, task in _tasks().items() if task.is_owners == is_owners}
    if sum(task.job.is_running for task in peers.values()) >= _MOST_RUNNING:
        raise BusyError(f"{_MOST_RUNNING} jobs are running already. Try again when one has ended.")
    size = 0
    for newer, (key, task) in enumerate(sorted(peers.items(), key=lambda item: -item[1].used)):
        is_spare = newer >= _MOST_KEPT or size > _BYTES_KEPT
        if not task.job.is_running and (is_spare or task.used < time.time() - _SECONDS_KEPT):
            del _tasks()[key]
        size += task.size


def _tasks() -> dict[str, Task]:
    tasks: dict[str, Task] = current_app.extensions["semanno.tasks"]
    return tasks
