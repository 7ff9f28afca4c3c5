"""In public mode every review page needs the owner's secret: once in a form, or as a bearer token."""

import hmac
import secrets
import time
from typing import NamedTuple

from flask import (
    Blueprint,
    Flask,
    current_app,
    g,
    redirect,
    render_template,
    request,
    request_finished,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Forbidden
from werkzeug.wrappers import Response

from semanno.graph.sparql import MEGABYTE
from semanno.web.access import require_owner
from semanno.web.service import service

PREFIX = "/review"
_COOKIE = "semanno_review"
_SECONDS = 12 * 3600
_CHALLENGE = {"WWW-Authenticate": "Bearer"}

routes = Blueprint("sign_in", __name__)


class _Session(NamedTuple):
    """Only in memory, so that signing out, or a restart with a new secret, ends it for certain."""

    form_token: str
    ends: float


def install(app: Flask, review: Blueprint) -> None:
    app.extensions["semanno.sessions"] = {}
    review.before_request(_admit)
    request_finished.connect(_keep_private, app)  # This comes after the headers that all pages get.


@routes.post("/sign-in")
def enter() -> ResponseReturnValue:
    if not _is_equal(request.form.get("secret", ""), service().settings.secret or ""):
        return render_template("review/sign_in.html", is_wrong=True), 401, _CHALLENGE
    _sessions()[key := secrets.token_urlsafe()] = _Session(secrets.token_urlsafe(), time.time() + _SECONDS)
    response = redirect(url_for("review.conferences.index"), 303)
    path = request.script_root + PREFIX
    response.set_cookie(_COOKIE, key, path=path, secure=request.is_secure, httponly=True, samesite="Strict")
    return response


@routes.post("/sign-out")
def leave() -> Response:
    _sessions().pop(request.cookies.get(_COOKIE, ""), None)
    return redirect(url_for("review.conferences.index"), 303)


def _admit() -> ResponseReturnValue | None:
    settings = service().settings
    session = _sessions().get(request.cookies.get(_COOKIE, ""))
    if not (settings.public_url and settings.secret) or ("Authorization" in request.headers and not session):
        require_owner()
    elif request.method == "POST" and request.origin not in (None, _own_origin()):
        raise Forbidden("Other sites' pages may not use this form.")
    elif request.endpoint == "review.sign_in.enter":
        return None
    elif session is None or session.ends < time.time():
        return render_template("review/sign_in.html"), 401, _CHALLENGE
    else:
        g.form_token = session.form_token
    request.max_content_length = settings.upload_megabytes * MEGABYTE
    if (
        request.method == "POST"
        and "form_token" in g
        and not _is_equal(request.form.get("token", ""), g.form_token)
    ):
        raise Forbidden("The form is from an earlier visit. Go back, reload the page and send it again.")
    return None


def _keep_private(_app: Flask, response: Response) -> None:
    if f"{request.path}/".startswith(f"{PREFIX}/"):
        for name in [name for name, _ in response.headers if name.startswith("Access-Control-")]:
            del response.headers[name]
        response.headers.update(
            {
                "Cache-Control": "no-store",
                "Cross-Origin-Resource-Policy": "same-origin",
                "X-Robots-Tag": "noindex",
            }
        )


def _own_origin() -> str:
    return f"{request.scheme}://{request.host}".lower()


def _is_equal(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.strip().encode(), secret.encode())


def _sessions() -> dict[str, _Session]:
    sessions: dict[str, _Session] = current_app.extensions["semanno.sessions"]
    return sessions
