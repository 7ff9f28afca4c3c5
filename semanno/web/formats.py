"""Content negotiation, and JSON in and out."""

import io
from collections.abc import Iterable, Mapping
from typing import TypeVar

import msgspec
from flask import Response, request, send_file
from werkzeug.datastructures import MIMEAccept
from werkzeug.exceptions import BadRequest, NotAcceptable, UnsupportedMediaType
from werkzeug.http import parse_accept_header

from semanno.graph import RDF_FORMATS
from semanno.graph.syntaxes import write
from semanno.graph.terms import Description

Shape = TypeVar("Shape")

RDF_TYPES = {name: syntax.media_type for name, syntax in RDF_FORMATS.items()}
HTML = {"html": "text/html"}
_GENERIC_TYPES = {"application/json": ("json", "jsonld"), "application/xml": ("xml",), "text/xml": ("xml",)}


def preferred(offers: Mapping[str, str]) -> str | None:
    """The name of the media type that `?format=` or else Accept asks for. The first is the default."""
    if (name := request.values.get("format")) in offers:
        return name
    names = {media_type: name for name, media_type in offers.items()}
    names |= {generic: name for generic, meant in _GENERIC_TYPES.items() for name in meant if name in offers}
    # Java writes a quality as "q=.2".
    given = parse_accept_header(request.headers.get("Accept", "").replace("q=.", "q=0."), MIMEAccept)
    # Parameters such as charset and profile would keep a type from matching.
    accepted = [(media_type.partition(";")[0], quality) for media_type, quality in given]
    return names.get(MIMEAccept(accepted or [("*/*", 1)]).best_match(names) or "")


def is_browser() -> bool:
    """Java's default Accept header also starts with HTML, but only browsers name XHTML."""
    return "application/xhtml+xml" in request.accept_mimetypes.values()


def negotiated(offers: Mapping[str, str]) -> str:
    if name := preferred(offers):
        return name
    raise NotAcceptable(f"This comes as {', '.join(offers.values())}.")


def varying(content: bytes | str, media_type: str) -> Response:
    return Response(content, mimetype=media_type, headers={"Vary": "Accept"})


def rdf_response(descriptions: Iterable[Description], syntax: str) -> Response:
    content = io.BytesIO()
    write(descriptions, content, syntax)
    return varying(content.getvalue(), RDF_TYPES[syntax])


def attachment(content: io.BytesIO, name: str) -> Response:
    content.seek(0)
    return send_file(content, mimetype="application/octet-stream", as_attachment=True, download_name=name)


def json_response(content: object) -> Response:
    return Response(msgspec.json.encode(content), mimetype="application/json")


def json_body(shape: type[Shape]) -> Shape:
    if not request.is_json:
        raise UnsupportedMediaType("Send JSON, with the header `Content-Type: application/json`.")
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadRequest(f"The JSON is not as expected: {error}") from error


def parameters(values: Mapping[str, str], shape: type[Shape]) -> Shape:
    try:
        return msgspec.convert(dict(values.items()), shape, strict=False)
    except msgspec.ValidationError as error:
        raise BadRequest(f"A parameter is not as expected: {error}") from error
