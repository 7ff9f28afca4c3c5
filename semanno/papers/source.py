"""One unpacked file, as a reader sees it."""

import codecs
import io
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import BinaryIO, TypeVar

from semanno.papers.paper import Paper
from semanno.papers.problems import InputError, Problem

Record = TypeVar("Record")
Results = Iterator[Paper | Problem]
"""What a reader gives: for every record either a paper or the reason why not."""

HEAD_SIZE = 1 << 20
MAX_RECORD_SIZE = 32 << 20
MAX_DOCUMENT_SIZE = 512 << 20


@dataclass
class Source:
    name: str
    stream: BinaryIO
    head: bytes
    """The first `HEAD_SIZE` bytes, which `stream` still has to give."""
    columns: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None
    """Only where the user has named it."""

    @cached_property
    def opening(self) -> bytes:
        """The start with its ASCII legible in any encoding, which is enough to tell formats apart."""
        start = self.head[: 1 << 16]
        if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            start = start[2:].replace(b"\0", b"")
        return start.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n").lstrip()

    def skip(self, place: str, message: str) -> Problem:
        return Problem(self.name, place, message)

    def note(self, place: str, message: str) -> Problem:
        return Problem(self.name, place, message, skipped=False)

    def convert(
        self, records: Iterable[tuple[int, Record]], to_paper: Callable[[Record], Paper], unit: str = "line"
    ) -> Results:
        """A paper or a problem for each numbered record, so that a bad one never takes others with it."""
        for number, record in records:
            try:
                yield to_paper(record)
            except InputError as error:
                yield self.skip(f"{unit} {number}", str(error))

    def whole(self, limit: int = MAX_DOCUMENT_SIZE) -> bytes:
        """All the bytes, for formats that cannot be streamed."""
        content = io.BytesIO()
        while chunk := self.stream.read(HEAD_SIZE):
            content.write(chunk)
            if content.tell() > limit:
                raise InputError(f"A file of this format may have {limit >> 20} MB at most. Split it.")
        return content.getvalue()

    @contextmanager
    def rewindable(self) -> Iterator[BinaryIO]:
        """The stream itself if it can seek, else a copy on disk."""
        if self.stream.seekable():
            yield self.stream
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(self.stream, copy)
            copy.seek(0)
            yield copy
