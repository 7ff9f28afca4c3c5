"""Errors as responses: JSON for the APIs, a page for browsers, plain text elsewhere."""

from flask import Flask, Response, current_app, render_template, request
from werkzeug.exceptions import (
    BadRequest,
    HTTPException,
    InternalServerError,
    NotAcceptable,
    NotFound,
    RequestEntityTooLarge,
    ServiceUnavailable,
    Unauthorized,
)

from semanno.errors import SemannoError
from semanno.graph.sparql import MEGABYTE, BusyError, FormatError, LimitError
from semanno.graph.store import StorageError
from semanno.web.formats import is_browser, json_response
from semanno.web.service import service
from semanno.web.sign_in import sign_in_page
from semanno.workspace.shelf import UnknownNameError

_STATUSES: dict[type[SemannoError], type[HTTPException]] = {
    UnknownNameError: NotFound,
    FormatError: NotAcceptable,
    LimitError: InternalServerError,  # The SPARQL protocol's status for a query that a service refuses.
    BusyError: ServiceUnavailable,
}


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(SemannoError, _own_error)
    app.register_error_handler(StorageError, _storage_error)


def _own_error(error: SemannoError) -> Response:
    return _http_error(_STATUSES.get(type(error), BadRequest)(str(error)))


def _storage_error(error: StorageError) -> Response:
    """Its message names the owner's files."""
    current_app.logger.error("%s", error)
    message = "The workspace cannot be used now." if service().settings.public_url else str(error)
    return _http_error(ServiceUnavailable(message))


def _http_error(error: HTTPException) -> Response:
    detail = error.description
    if detail == RequestEntityTooLarge.description:
        detail = (
            f"The request is larger than the limit of {(request.max_content_length or 0) / MEGABYTE:g} MB."
        )
    if request.path.startswith(("/api/", "/v1/")):
        response = json_response({"title": error.name, "status": error.code, "detail": detail})
        response.mimetype = "application/problem+json"
    elif is_browser():
        page = (
            sign_in_page()
            if isinstance(error, Unauthorized)
            else render_template("failure.html", message=detail)
        )
        response = Response(page.encode(errors="replace"), mimetype="text/html")
    else:
        response = Response(f"{detail}\n".encode(errors="replace"), mimetype="text/plain")
    response.status_code = error.code or 500
    response.headers.extend([(name, value) for name, value in error.get_headers() if name != "Content-Type"])
    return response
