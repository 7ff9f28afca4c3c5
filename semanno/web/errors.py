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
from semanno.web.advice import for_the_service
from semanno.web.formats import is_browser, json_response
from semanno.web.service import service
from semanno.web.settings import FILES_A_FORM, REQUEST_MEGABYTES
from semanno.web.sign_in import sign_in_page
from semanno.workspace.conferences import UnknownConferenceError
from semanno.workspace.shelf import UnknownNameError

_STATUSES: dict[type[SemannoError], type[HTTPException]] = {
    UnknownNameError: NotFound,
    UnknownConferenceError: NotFound,
    FormatError: NotAcceptable,
    LimitError: InternalServerError,  # The SPARQL protocol's status for a query that a service refuses.
    BusyError: ServiceUnavailable,
}


def install(app: Flask) -> None:
    for kind in (HTTPException, SemannoError):
        app.register_error_handler(kind, _response)


def as_http_error(error: HTTPException | SemannoError) -> HTTPException:
    if isinstance(error, StorageError):  # Its message names the owner's files.
        current_app.logger.error("%s", error)
        is_public = service().settings.public_url
        return ServiceUnavailable("The workspace cannot be used now." if is_public else str(error))
    if isinstance(error, SemannoError):
        return _STATUSES.get(type(error), BadRequest)(str(error))
    if error.description == RequestEntityTooLarge.description:
        return RequestEntityTooLarge(_passed_limit())
    return error


def _passed_limit() -> str:
    limit = request.max_content_length or 0
    if request.content_length is None or request.content_length > limit:
        return f"The request is larger than the limit of {limit / MEGABYTE:g} MB. Send less at once."
    return f"A form may have {FILES_A_FORM:,} files and {REQUEST_MEGABYTES} MB of typed text. Zip the files."


def _response(cause: HTTPException | SemannoError) -> Response:
    error = as_http_error(cause)
    # A message may quote input that is not text.
    detail = for_the_service(error.description or error.name).encode(errors="replace").decode()
    if request.path.startswith(("/api/", "/v1/")):
        response = json_response({"title": error.name, "status": error.code, "detail": detail})
        response.mimetype = "application/problem+json"
    elif not is_browser():
        response = Response(f"{detail}\n", mimetype="text/plain")
    elif isinstance(error, Unauthorized):
        response = Response(sign_in_page())
    else:
        response = Response(render_template("failure.html", message=detail))
    response.status_code = error.code or 500
    response.headers.extend([(name, value) for name, value in error.get_headers() if name != "Content-Type"])
    return response
