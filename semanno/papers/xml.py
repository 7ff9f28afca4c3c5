"""XML in flat memory, without a DTD and without ever expanding a file's own entities."""

import codecs
import re
from collections.abc import Collection, Iterator
from html.entities import html5
from typing import TypeAlias, cast

from lxml import etree

from semanno.papers.decoding import Text
from semanno.papers.problems import InputError
from semanno.papers.source import MAX_RECORD_SIZE, Source

Element: TypeAlias = etree._Element

_ENCODING = re.compile(rb"""(?i)<(?:\?xml[^<>]*encoding|meta[^<>]*charset)=["']?([\w.-]+)""")
_DECLARATION = re.compile(r"\A\s*<\?xml [^>]*>")
_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)(\w{1,32};)?")
_LONGEST_ENTITY = 34


def xml_text(source: Source) -> Iterator[str]:
    """The text in pieces. HTML's named entities become characters, and any other entity plain text."""
    rest = ""
    for number, chunk in enumerate(Text(source, declared=declared_encoding(source) or "utf-8").chunks()):
        text = rest + chunk if number else _DECLARATION.sub("", chunk)
        cut = text.rfind("&", -_LONGEST_ENTITY)
        text, rest = (text, "") if cut < 0 else (text[:cut], text[cut:])
        yield _AMPERSAND.sub(_characters, text)
    yield _AMPERSAND.sub(_characters, rest)


def elements(source: Source, tags: Collection[str]) -> Iterator[tuple[int, Element]]:
    """Each element with one of `tags`, and its line. It is good only until the next is asked for."""
    parser = etree.XMLPullParser(
        tag=list(tags), resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    pending = 0
    for text in xml_text(source):
        failure = _failure(parser, text)
        found = [cast(Element, element) for _, element in parser.read_events()]
        yield from ((cast(int, element.sourceline), element) for element in found)
        last = found[-1] if found else None
        if failure:
            raise failure
        pending = pending + len(text) if last is None else 0
        if pending > MAX_RECORD_SIZE:
            raise InputError(f"A record is larger than the limit of {MAX_RECORD_SIZE >> 20} MB.")
        while last is not None and (parent := last.getparent()) is not None:
            del parent[: parent.index(last)]
            last = parent
    if failure := _failure(parser, None):
        raise failure


def text_of(element: Element | None) -> str:
    """With the text inside inline markup."""
    if element is None:
        return ""
    return (
        etree.tostring(element, method="text", encoding="unicode", with_tail=False)
        if len(element)
        else element.text or ""
    )


def declared_encoding(source: Source) -> str | None:
    """From a byte-order mark, an XML declaration or HTML's meta tag, in that order."""
    if source.head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if source.head.startswith(codecs.BOM_UTF8):
        return "utf-8"
    declared = _ENCODING.search(source.head, 0, 4096)
    name = declared[1].decode() if declared else None
    try:
        "".encode(name or "utf-8")
    except LookupError:
        raise InputError(f"The file declares the encoding {name}, which is not known.") from None
    # As in browsers: files that say Latin-1 have Windows's quotation marks and dashes all the same.
    is_page = declared and declared[0][1:2] != b"?"
    return "cp1252" if is_page and name and codecs.lookup(name).name in ("iso8859-1", "ascii") else name


def _failure(parser: etree.XMLPullParser, text: str | None) -> InputError | None:
    """Returned, not raised, because the records before the fault are still to be given."""
    try:
        if text is None:
            parser.close()
        else:
            parser.feed(text)
    except etree.XMLSyntaxError as error:
        return InputError(f"The XML is broken or cut short: {error.msg}. The rest of the file was not read.")
    return None


def _characters(ampersand: re.Match[str]) -> str:
    name = ampersand[1] or ""
    return "".join(f"&#{ord(character)};" for character in html5[name]) if name in html5 else f"&amp;{name}"
