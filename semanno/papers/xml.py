"""XML in flat memory, without a DTD and without ever expanding a file's own entities."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from html.entities import html5
from itertools import chain
from typing import Any, TypeAlias, cast

from lxml import etree

from semanno.papers.declarations import declared_text, without_declaration
from semanno.papers.problems import InputError
from semanno.papers.source import MAX_RECORD_SIZE, Source

Element: TypeAlias = etree._Element

_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)(\w{1,32};)?")
_LONGEST_ENTITY = 34


def xml_text(source: Source) -> Iterator[str]:
    """The text in pieces, `with_characters`."""
    rest = ""
    for chunk in xml_chunks(source):
        text = rest + chunk
        cut = text.rfind("&", -_LONGEST_ENTITY)
        text, rest = (text, "") if cut < 0 else (text[:cut], text[cut:])
        yield with_characters(text)
    yield with_characters(rest)


def xml_chunks(source: Source) -> Iterator[str]:
    """The text as it stands, after the declaration, whose encoding no longer holds."""
    chunks = declared_text(source).chunks()
    return chain([without_declaration(next(chunks, ""))], chunks)


def with_characters(xml: str) -> str:
    """HTML's named entities become characters, and any other entity plain text."""
    parts = _AMPERSAND.split(xml) if "&" in xml else [xml]
    parts[1::2] = map(_characters, parts[1::2])
    return "".join(parts)


def elements(source: Source, tags: Collection[str]) -> Iterator[tuple[int, Element]]:
    """Each element with one of `tags`, and its line. It is good only until the next is asked for."""
    parser = etree.XMLPullParser(
        tag=list(tags), resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    pending = 0
    for text in xml_text(source):
        failure = _failure(parser, text)
        found = cast(list[tuple[str, Any]], list(parser.read_events()))
        yield from [(element.sourceline, element) for _, element in found]
        last = found[-1][1] if found else None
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


def _failure(parser: etree.XMLPullParser, text: str | None) -> InputError | None:
    """Returned, not raised, because the records before the fault are still to be given."""
    try:
        if text is None:
            parser.close()
        else:
            parser.feed(text)
    except etree.XMLSyntaxError as error:
        is_deep = "Excessive depth" in error.msg
        fault = "nested more than 256 deep" if is_deep else f"broken or cut short: {error.msg}"
        return InputError(f"The XML is {fault}. The rest of the file was not read.")
    return None


@lru_cache(maxsize=4096)
def _characters(name: str | None) -> str:
    """For "&" and the `name` after it, such as "auml;"."""
    known = html5.get(name or "")
    return "".join(f"&#{ord(character)};" for character in known) if known else f"&amp;{name or ''}"
