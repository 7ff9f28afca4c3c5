"""Bytes into text."""

import codecs
import io
import re
from collections.abc import Iterator

from semanno.papers.problems import InputError, Problem
from semanno.papers.source import HEAD_SIZE, MAX_DOCUMENT_SIZE, MAX_RECORD_SIZE, Source

_CHUNK_SIZE = 1 << 16
_LONG_LINE = f"A line is longer than the limit of {MAX_RECORD_SIZE >> 20} MB."
ENCODING_ADVICE = "Save the file as UTF-8, or name its encoding with --encoding."
UNDECODED = re.compile("[\ud800-\udfff]")
"""What stands in a `Text` for a byte that does not fit the encoding."""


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

    def lines(self, *, own_ends: bool = False) -> Iterator[str]:
        """Without the byte-order marks inside joined files. `own_ends` keeps "\\r", and is slower."""
        text = io.TextIOWrapper(
            self._source.stream, self.encoding, "surrogateescape", newline="" if own_ends else None
        )
        while line := text.readline(MAX_RECORD_SIZE):
            if len(line) == MAX_RECORD_SIZE:
                raise InputError(_LONG_LINE)
            yield line.lstrip("\ufeff") if line[0] == "\ufeff" else line

    def blocks(self) -> Iterator[str]:
        """Many whole lines at a time, each ending in "\\n" alone."""
        text = io.TextIOWrapper(self._source.stream, self.encoding, "surrogateescape")
        while block := text.read(_CHUNK_SIZE):
            if len(rest := text.readline(MAX_RECORD_SIZE)) == MAX_RECORD_SIZE:
                raise InputError(_LONG_LINE)
            yield (block + rest).replace("\ufeff", "")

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
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # The head may end in the middle of a character.
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(head, final=len(head) < HEAD_SIZE)
    stray = text.count("\ufffd") - head.count("\ufffd".encode()) if "\ufffd" in text else 0
    # A few stray bytes cost their own records, where Windows-1252 would garble all other letters.
    if not stray or 2 * stray <= len(text) - len(text.encode("ascii", "ignore")):
        return "utf-8"
    from charset_normalizer import from_bytes

    # Detectors confuse the many 8-bit encodings. Only the one that Excel saves in the West is on offer.
    if not from_bytes(head, cp_isolation=["cp1252"], preemptive_behaviour=False):
        raise InputError(f"The file's encoding is not UTF-8, UTF-16 or Windows-1252. {ENCODING_ADVICE}")
    return "cp1252"
