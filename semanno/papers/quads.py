"""The statements of an RDF file in any syntax, with the guards that Oxigraph lacks."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any
from xml.parsers import expat

from pyoxigraph import RdfFormat, parse

from semanno.papers.decoding import Text
from semanno.papers.problems import InputError
from semanno.papers.source import Source
from semanno.papers.xml import xml_text

_QUAD = re.compile(
    rb'^(?:<[^>]*+>|_:\S++) <[^>]*+> (?:<[^>]*+>|_:\S++|"(?:[^"\\]|\\.)*+"\S*+) <[^>]*+> ?\.', re.MULTILINE
)
_JSON_MARK = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]')
_ENTITY = re.compile(r'<!ENTITY\s*%?\s*(\S+)\s+"([^"<]*)"')
_MAX_ENTITY_SIZE = 1000
_MAX_JSON_DEPTH = 200
_MAX_XML_DEPTH = 256
_MAX_TRIPLE_TERMS = 500


def quads_in(source: Source) -> Iterator[Any]:
    """Raises `SyntaxError` where the file is broken."""
    syntax, text = _syntax_and_text(source)
    return guarded_quads(text, syntax, base_iri="file:///", lenient=True)


def guarded_quads(text: Iterator[str], syntax: RdfFormat, **options: Any) -> Iterator[Any]:
    """Oxigraph's `parse`, for text that may be cut short, or nested so deeply that it would crash."""
    if syntax == RdfFormat.RDF_XML:
        text = _sound_xml(text)
    elif "json" in syntax.media_type:
        text = iter([_shallow_json("".join(text))])
    else:
        text = _shallow_turtle(text)
    return parse(io.BufferedReader(_Utf8(text)), syntax, **options)


def _syntax_and_text(source: Source) -> tuple[RdfFormat, Iterator[str]]:
    if re.match(rb"<[?!]|<(\w+:)?RDF\b", source.opening):
        if b"<!ENTITY" in source.opening:
            raise InputError("The file declares XML entities, which are not expanded. Save it as Turtle.")
        return RdfFormat.RDF_XML, xml_text(source)
    text = Text(source, declared=json.detect_encoding(source.head))
    if source.opening[:1] in b"[{":
        return RdfFormat.JSON_LD, iter([text.whole()])
    return RdfFormat.N_QUADS if _QUAD.search(source.opening) else RdfFormat.TRIG, text.chunks()


def _shallow_json(json_ld: str) -> str:
    """Oxigraph's work grows with the square of the nesting."""
    depth = 0
    for mark in _JSON_MARK.finditer(json_ld):
        depth += (mark[0] in "[{") - (mark[0] in "]}")
        if depth > _MAX_JSON_DEPTH:
            raise InputError(f"The JSON-LD is nested more than {_MAX_JSON_DEPTH} deep. Save it as Turtle.")
    return json_ld


def _sound_xml(pieces: Iterator[str]) -> Iterator[str]:
    """Oxigraph expands entities without any bound, and takes a file that is cut short for whole."""
    parser, depth, has_begun = expat.ParserCreate("utf-8"), 0, False

    def start(*_: object) -> None:
        nonlocal depth, has_begun
        depth, has_begun = depth + 1, True
        if depth > _MAX_XML_DEPTH:
            raise InputError(f"The RDF/XML is nested more than {_MAX_XML_DEPTH} deep. Save it as Turtle.")

    def end(_: str) -> None:
        nonlocal depth
        depth -= 1

    parser.StartElementHandler, parser.EndElementHandler = start, end
    try:
        opening = []
        for piece in pieces:
            parser.Parse(piece)
            opening.append(piece)
            if has_begun:
                break
        yield _with_short_entities("".join(opening))
        for piece in pieces:
            parser.Parse(piece)
            yield piece
        parser.Parse("", True)
    except expat.ExpatError as error:
        raise SyntaxError(f"The XML is broken or cut short: {error}.") from error


def _with_short_entities(xml: str) -> str:
    sizes: dict[str, int] = {}
    for name, text in _ENTITY.findall(xml):
        sizes[name] = len(text) + sum(sizes.get(inner, 0) for inner in re.findall(r"&([^&;]+);", text))
        if sizes[name] > _MAX_ENTITY_SIZE:
            raise InputError(f"The XML entity {name} is longer than the limit of {_MAX_ENTITY_SIZE:,} bytes.")
    return xml


def _shallow_turtle(pieces: Iterator[str]) -> Iterator[str]:
    """Triple terms inside each other overflow Oxigraph's stack, and papers and vocabularies need none."""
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
