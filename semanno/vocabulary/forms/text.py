"""A source's text, for the forms that are not tables."""

import re
from collections.abc import Iterable, Iterator

from semanno.errors import SemannoError
from semanno.papers.decoding import ENCODING_ADVICE, Text
from semanno.papers.source import Source
from semanno.vocabulary.statements import Statements

_UNDECODED = re.compile("[\ud800-\udfff]")


def text_of(source: Source, statements: Statements, *, declared: str | None = None) -> Text:
    text = Text(source, declared=declared)
    for note in text.notes():
        statements.notes.add("Guessed encodings", note.message)
    return text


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
