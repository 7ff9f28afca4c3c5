"""A source's text, for the forms that are not tables."""

import re
from collections.abc import Iterable, Iterator

from semanno.errors import SemannoError
from semanno.papers.decoding import ENCODING_ADVICE, Text
from semanno.papers.source import Source
from semanno.papers.xml import declared_encoding

_UNDECODED = re.compile("[\ud800-\udfff]")


def text_of(source: Source) -> Text:
    """These forms' standards ask for UTF-8 unless the file itself names another encoding."""
    return Text(source, declared=declared_encoding(source) or "utf-8")


def checked(pieces: Iterable[str]) -> Iterator[str]:
    """Stops at a byte that does not fit the encoding, which would garble a label."""
    line = 1
    for piece in pieces:
        if fault := _UNDECODED.search(piece):
            line += piece.count("\n", 0, fault.start())
            raise SemannoError(f"line {line}: A byte does not fit the file's encoding. {ENCODING_ADVICE}")
        line += piece.count("\n")
        yield piece


def is_garbled(text: str) -> bool:
    return bool(_UNDECODED.search(text))
