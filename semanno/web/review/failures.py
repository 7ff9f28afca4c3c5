"""Errors on review pages, as pages."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, Unauthorized

from semanno.errors import SemannoError
from semanno.graph.sparql import MEGABYTE
from semanno.web.jobs import message_for
from semanno.web.sign_in import sign_in_page
from semanno.workspace.conferences import UnknownConferenceError


def install(routes: Blueprint) -> None:
    for kind in (Exception, SemannoError, HTTPException):
        routes.register_error_handler(kind, _page)


def _page(error: Exception) -> ResponseReturnValue:
    if isinstance(error, Unauthorized):
        return sign_in_page(), 401, error.get_headers()
    if isinstance(error, RequestEntityTooLarge):
        limit = (request.max_content_length or 0) / MEGABYTE
        message, status = (
            f"The files are over the limit of {limit:g} MB. Zip them, or send fewer at once.",
            413,
        )
    elif isinstance(error, HTTPException):
        message, status = error.description or error.name, error.code or 500
    else:
        message = message_for(error)
        status = (
            404
            if isinstance(error, UnknownConferenceError)
            else 400
            if isinstance(error, SemannoError)
            else 500
        )
    return render_template("review/failure.html", message=message, status=status), status
