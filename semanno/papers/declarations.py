"""The encoding that a file states for itself, as the standards of XML and HTML prescribe."""

import codecs
import re

from semanno.papers.decoding import Text
from semanno.papers.problems import InputError
from semanno.papers.source import Source

_ENCODING = re.compile(rb"""(?i)<(?:\?xml[^<>]*encoding|meta[^<>]*charset)=["']?([\w.-]+)""")
_DECLARATION = re.compile(r"\s*<\?xml\s[^>]*>")


def declared_text(source: Source) -> Text:
    """For formats whose standard asks for UTF-8 unless the file names another encoding."""
    return Text(source, declared=declared_encoding(source) or "utf-8")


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


def without_declaration(xml: str) -> str:
    """For decoded text, of which it is no longer true."""
    return xml[match.end() :] if (match := _DECLARATION.match(xml)) else xml
