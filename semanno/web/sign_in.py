"""Who the owner is. In public mode, whoever gave the secret: once in a form, or as a bearer token."""

import hmac
import secrets
import time
from typing import NamedTuple

from flask import Blueprint, Flask, current_app, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, Unauthorized

from semanno.graph.sparql import MEGABYTE
from semanno.web.service import service

_COOKIE = "semanno_owner"
_SECONDS = 12 * 3600

routes = Blueprint("sign_in", __name__)


class _Session(NamedTuple):
    """Only in memory, so that signing out, or a restart with a new secret, ends it for certain."""

    form_token: str
    ends: float


def install(app: Flask) -> None:
    """Templates get `can_write`, and `can_sign_in` for a visitor who might become the owner."""
    app.extensions["semanno.sessions"] = {}
    app.before_request(_recognise)
    app.context_processor(
        lambda: {"can_write": is_owner(), "can_sign_in": bool(service().settings.secret) and not is_owner()}
    )
    app.register_blueprint(routes)


def is_owner() -> bool:
    return not service().settings.public_url or "form_token" in g or _has_bearer_token()


def require_owner() -> None:
    """Every view that writes, or shows what is confidential, calls this before it reads its form.

    A form that a signed-in owner posts needs the field that `token()` of parts.html gives.
    """
    g.is_confidential = True
    _check_writable()
    if not is_owner():
        raise Unauthorized(
            "This needs the owner's secret, in the header `Authorization: Bearer SECRET`.",
            www_authenticate=WWWAuthenticate("bearer"),
        )
    request.max_content_length = service().settings.upload_megabytes * MEGABYTE
    if request.method == "POST" and "form_token" in g and not _has_bearer_token():
        _check_origin()
        if not _is_equal(request.form.get("token", ""), g.form_token):
            raise Forbidden("The form is from an earlier visit. Go back, reload the page and send it again.")


def sign_in_page(*, is_wrong: bool = False) -> str:
    """In place of the page that was asked for, to which it leads afterwards."""
    asked = request.full_path.removesuffix("?") if request.method == "GET" else "/"
    is_own_page = request.blueprint == routes.name
    then = request.values.get("then", "/") if is_own_page else asked
    return render_template("sign_in.html", then=then, is_wrong=is_wrong)


@routes.get("/sign-in")
def form() -> ResponseReturnValue:
    _check_writable()
    return redirect(_own_address("/")) if is_owner() else sign_in_page()


@routes.post("/sign-in")
def enter() -> ResponseReturnValue:
    g.is_confidential = True
    _check_writable()
    _check_origin()
    if not _is_secret(request.form.get("secret", "")):
        return sign_in_page(is_wrong=True), 401, {"WWW-Authenticate": "Bearer"}
    _sessions()[key := secrets.token_urlsafe()] = _Session(secrets.token_urlsafe(), time.time() + _SECONDS)
    response = redirect(_own_address(request.form.get("then", "/")), 303)
    path = request.script_root or "/"
    response.set_cookie(_COOKIE, key, path=path, secure=request.is_secure, httponly=True, samesite="Strict")
    return response


@routes.post("/sign-out")
def leave() -> ResponseReturnValue:
    require_owner()
    _sessions().pop(request.cookies.get(_COOKIE, ""), None)
    return redirect(url_for(".form"), 303)


def _recognise() -> None:
    session = _sessions().get(request.cookies.get(_COOKIE, ""))
    if session and session.ends > time.time() and request.endpoint != "static":
        g.form_token, g.is_confidential = session.form_token, True


def _own_address(path: str) -> str:
    """It starts with the service's host, so no `path` leads to another site."""
    return request.root_url + "".join(filter(str.isprintable, path)).lstrip("/")


def _check_writable() -> None:
    if service().settings.public_url and not service().settings.secret:
        raise Forbidden("This service is read-only. Its owner allows writes by setting SEMANNO_SECRET.")


def _check_origin() -> None:
    if request.origin not in (None, f"{request.scheme}://{request.host}".lower()):
        raise Forbidden("Other sites' pages may not use this form.")


def _has_bearer_token() -> bool:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    return scheme.lower() == "bearer" and _is_secret(given.encode("latin-1").decode(errors="replace"))


def _is_secret(given: str) -> bool:
    secret = service().settings.secret
    return secret is not None and bool(secret) and _is_equal(given, secret)


def _is_equal(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.strip().encode(), secret.encode())


def _sessions() -> dict[str, _Session]:
    sessions: dict[str, _Session] = current_app.extensions["semanno.sessions"]
    return sessions
