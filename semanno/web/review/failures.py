"""Errors on review pages, as pages."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, InternalServerError, Unauthorized

from semanno.errors import SemannoError
from semanno.web.errors import as_http_error
from semanno.web.jobs import message_for
from semanno.web.sign_in import sign_in_page


def install(routes: Blueprint) -> None:
    for kind in (Exception, SemannoError, HTTPException):
        routes.register_error_handler(kind, _page)


def _page(cause: Exception) -> ResponseReturnValue:
    if not isinstance(cause, HTTPException | SemannoError):
        cause = InternalServerError(message_for(cause))
    error = as_http_error(cause)
    if isinstance(error, Unauthorized):
        return sign_in_page(), 401, error.get_headers()
    status = error.code or 500
    return render_template("review/failure.html", message=error.description, status=status), status
