"""Bytes into text."""

import codecs
import io
import re
from collections.abc import Iterator

from semanno.papers.problems import InputError, Problem
from semanno.papers.source import MAX_DOCUMENT_SIZE, MAX_RECORD_SIZE, Source

# Detectors confuse the many 8-bit encodings. Only the one that Excel saves in the West is on offer.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_UTF_8_LETTER = re.compile(rb"[\xc3\xc5][\x80-\xbf]|\xe2\x80")
_CHUNK_SIZE = 1 << 16
ENCODING_ADVICE = "Save the file as UTF-8, or name its encoding with --encoding."


class Text:
    """A source's text. A byte that does not fit the encoding fails the record that it stands in."""

    def __init__(self, source: Source, *, declared: str | None = None) -> None:
        """`declared` is the encoding that the file or its format's standard states."""
        self._source = source
        self._guess = None if source.encoding or declared else _detected(source.head)
        self.encoding = source.encoding or declared or self._guess or "utf-8"

    def notes(self) -> Iterator[Problem]:
        """Unicode proves itself. Any other guess is shown with some words to judge it by."""
        if self._guess == "cp1252":
            words = (word for word in self.head().split() if not word.isascii())
            sample = ", ".join(f"“{word[:30]}”" for word, _ in zip(words, range(3), strict=False))
            yield self._source.note("", f"Read as Windows-1252, giving {sample}. Wrong? {ENCODING_ADVICE}")

    def head(self) -> str:
        return self._source.head.decode(self.encoding, "replace").lstrip("\ufeff")

    def lines(self) -> Iterator[str]:
        """With their own line ends, and without the byte-order marks that joined files have inside."""
        text = io.TextIOWrapper(self._source.stream, self.encoding, "surrogateescape", newline="")
        while line := text.readline(MAX_RECORD_SIZE):
            if len(line) == MAX_RECORD_SIZE:
                raise InputError(f"A line is longer than the limit of {MAX_RECORD_SIZE >> 20} MB.")
            yield line.lstrip("\ufeff")

    def chunks(self) -> Iterator[str]:
        """Pieces of any length, read on from where the stream stands."""
        blocks = iter(lambda: self._source.stream.read(_CHUNK_SIZE), b"")
        return (
            text.replace("\ufeff", "") for text in codecs.iterdecode(blocks, self.encoding, "surrogateescape")
        )

    def whole(self, limit: int = MAX_DOCUMENT_SIZE) -> str:
        text = self._source.whole(limit).decode(self.encoding, "surrogateescape")
        return re.sub(r"\r\n?", "\n", text.replace("\ufeff", ""))


def _detected(head: bytes) -> str:
    from charset_normalizer import from_bytes

    # The head may end in the middle of a character, which a line does not.
    sample = head if b"\0" in head else head[: head.rfind(b"\n") + 1] or head
    match = from_bytes(sample, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise InputError(f"The file's encoding is not UTF-8, UTF-16 or Windows-1252. {ENCODING_ADVICE}")
    # UTF-8 with one stray byte also passes as Windows-1252, which would garble all its other letters.
    return "utf_8" if match.encoding == "cp1252" and _UTF_8_LETTER.search(sample) else match.encoding
