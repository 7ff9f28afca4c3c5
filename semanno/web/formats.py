"""Content negotiation, and JSON in and out."""

import codecs
import io
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import IO, BinaryIO, TypeVar

import msgspec
from flask import Response, request, send_file
from werkzeug.datastructures import MIMEAccept, MultiDict
from werkzeug.exceptions import BadRequest, NotAcceptable, UnsupportedMediaType
from werkzeug.http import parse_accept_header

from semanno.graph import RDF_FORMATS
from semanno.graph.sparql import MEGABYTE
from semanno.graph.syntaxes import write
from semanno.graph.terms import Description
from semanno.papers import json_values
from semanno.web.spool import scratch_file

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


def attachment(content: BinaryIO, name: str, media_type: str = "application/octet-stream") -> Response:
    response = _file_response(content, media_type)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def json_response(content: object) -> Response:
    return Response(msgspec.json.encode(content), mimetype="application/json")


def json_array_response(items: Iterable[object]) -> Response:
    """One item is in memory at a time. The answer is whole before it is sent, so an error gets its status."""
    out = scratch_file()
    out.write(b"[")
    for number, item in enumerate(map(msgspec.json.encode, items)):
        out.write(b"," + item if number else item)
    out.write(b"]")
    return _file_response(out, "application/json")


def json_body(shape: type[Shape]) -> Shape:
    _check_json()
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadRequest(f"The JSON is not as expected: {error}") from error


def json_array_items() -> Iterator[object]:
    """Of a body that is read piece by piece."""
    _check_json()
    chunks = _text_of(request.stream)
    if not (first := next(chunks, "")).lstrip().startswith("["):
        raise BadRequest("The JSON is not as expected: send an array.")
    return (item for _, item in json_values.values(chain([first], chunks)))


def parameters(given: MultiDict[str, str], shape: type[Shape]) -> Shape:
    if repeated := [name for name, values in given.lists() if len(values) > 1]:
        raise BadRequest(f"Give the parameter {repeated[0]} only once.")
    try:
        return msgspec.convert(given.to_dict(), shape, strict=False)
    except msgspec.ValidationError as error:
        raise BadRequest(f"A parameter is not as expected: {error}") from error


def _check_json() -> None:
    if not request.is_json:
        raise UnsupportedMediaType("Send JSON, with the header `Content-Type: application/json`.")


def _text_of(stream: IO[bytes]) -> Iterator[str]:
    try:
        yield from codecs.iterdecode(iter(partial(stream.read, MEGABYTE), b""), "utf-8")
    except UnicodeError as error:
        raise BadRequest("Send the JSON in UTF-8.") from error


def _file_response(content: BinaryIO, media_type: str) -> Response:
    length = content.seek(0, io.SEEK_END)
    content.seek(0)
    response = send_file(content, media_type, conditional=False)
    response.content_length = length
    return response
