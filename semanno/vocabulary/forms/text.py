"""A source's text, for the forms that are not tables."""

from collections.abc import Iterable, Iterator

from semanno.errors import SemannoError
from semanno.papers.declarations import declared_text
from semanno.papers.decoding import ENCODING_ADVICE, UNDECODED
from semanno.papers.source import Source


def lines_of(source: Source) -> Iterator[str]:
    return _checked(declared_text(source).lines())


def chunks_of(source: Source) -> Iterator[str]:
    return _checked(declared_text(source).chunks())


def _checked(pieces: Iterable[str]) -> Iterator[str]:
    """Stops at a byte that does not fit the encoding, which would garble a label."""
    line = 1
    for piece in pieces:
        if not piece.isascii() and (fault := UNDECODED.search(piece)):
            line += piece.count("\n", 0, fault.start())
            raise SemannoError(f"line {line}: A byte does not fit the file's encoding. {ENCODING_ADVICE}")
        line += piece.count("\n")
        yield piece
