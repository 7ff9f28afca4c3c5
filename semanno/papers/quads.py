"""The statements of an RDF file in any syntax, with limits on nesting, which Oxigraph lacks."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any

from pyoxigraph import RdfFormat, parse

from semanno.papers.decoding import Text
from semanno.papers.problems import InputError
from semanno.papers.source import Source
from semanno.papers.xml import xml_text

_QUAD = re.compile(
    rb'^(?:<[^>]*+>|_:\S++) <[^>]*+> (?:<[^>]*+>|_:\S++|"(?:[^"\\]|\\.)*+"\S*+) <[^>]*+> ?\.', re.MULTILINE
)
_JSON_MARK = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]')
_MAX_JSON_DEPTH = 64
_OPENING = re.compile(r"<\w")
_CLOSING = re.compile(r"</|/>")
_MAX_XML_DEPTH = 256
_MAX_TRIPLE_TERMS = 500


def quads_in(source: Source) -> Iterator[Any]:
    """Raises `SyntaxError` where the file is broken."""
    syntax, text = _syntax_and_text(source)
    return parse(io.BufferedReader(_Utf8(text)), syntax, base_iri="file:///", lenient=True)


def _syntax_and_text(source: Source) -> tuple[RdfFormat, Iterator[str]]:
    if re.match(rb"<[?!]|<(\w+:)?RDF\b", source.opening):
        if b"<!ENTITY" in source.opening:
            raise InputError("The file declares XML entities, which are not expanded. Save it as Turtle.")
        return RdfFormat.RDF_XML, _shallow_xml(xml_text(source))
    text = Text(source, declared=json.detect_encoding(source.head))
    if source.opening[:1] in b"[{":
        return RdfFormat.JSON_LD, iter([_shallow_json(text.whole())])
    return RdfFormat.N_QUADS if _QUAD.search(source.opening) else RdfFormat.TRIG, _shallow_turtle(
        text.chunks()
    )


def _shallow_json(json_ld: str) -> str:
    """Oxigraph's work grows with the square of the nesting."""
    depth = 0
    for mark in _JSON_MARK.finditer(json_ld):
        depth += (mark[0] in "[{") - (mark[0] in "]}")
        if depth > _MAX_JSON_DEPTH:
            raise InputError(f"The JSON-LD is nested more than {_MAX_JSON_DEPTH} deep. Save it as Turtle.")
    return json_ld


def _shallow_xml(pieces: Iterator[str]) -> Iterator[str]:
    """Judged between pieces, which is near enough."""
    depth, last = 0, ""
    for piece in pieces:
        depth += len(_OPENING.findall(last + piece)) - len(_CLOSING.findall(last + piece))
        if depth > _MAX_XML_DEPTH:
            raise InputError(f"The RDF/XML is nested more than {_MAX_XML_DEPTH} deep. Save it as Turtle.")
        last = piece[-1:] or last
        yield piece


def _shallow_turtle(pieces: Iterator[str]) -> Iterator[str]:
    """Triple terms inside each other overflow Oxigraph's stack, and no bibliography has any."""
    terms = 0
    for piece in pieces:
        terms += piece.count("<<(")
        if terms > _MAX_TRIPLE_TERMS:
            raise InputError(
                f"The file has more than {_MAX_TRIPLE_TERMS} triple terms. Export it as RDF 1.1."
            )
        yield piece


class _Utf8(io.RawIOBase):
    """Pieces of text as the stream of bytes that Oxigraph reads."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces, self._piece = pieces, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (size := self._piece.readinto(buffer)) and (text := next(self._pieces, None)) is not None:
            self._piece = io.BytesIO(text.encode())
        return size
