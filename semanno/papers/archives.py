"""Folders, gzip and zip, opened down to the files inside, within limits."""

import gzip
import io
import os
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO, cast

from semanno.papers.problems import InputError, Problem
from semanno.papers.source import HEAD_SIZE, Source

MAX_DEPTH = 3
MAX_MEMBERS = 100_000
MAX_EXPANSION = 200
"""Times the packed size. Bibliographies shrink by a factor of 3 to 20."""
FREE_EXPANSION = 64 << 20

_DAMAGE = (EOFError, gzip.BadGzipFile, zipfile.BadZipFile, zlib.error)
_SYSTEM_FILES = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")


class LimitError(InputError):
    """Ends the whole archive, not only the member at hand."""


@dataclass
class _Budget:
    """Shared by all levels of one archive."""

    packed: int = 0
    unpacked: int = 0
    members: int = 0

    def spend(self, *, size: int = 0, members: int = 0) -> None:
        self.unpacked += size
        self.members += members
        if self.members > MAX_MEMBERS:
            raise LimitError(f"The archive has more than {MAX_MEMBERS:,} files. Unpack it first.")
        if self.unpacked > FREE_EXPANSION + MAX_EXPANSION * self.packed:
            raise LimitError(f"The archive unpacks to over {MAX_EXPANSION} times its size. Unpack it first.")


class _Metered(io.RawIOBase):
    """Counts what is read against the budget. Closing it leaves the stream underneath open."""

    def __init__(self, stream: BinaryIO, budget: _Budget, *, outermost: bool, seekable: bool) -> None:
        self._stream, self._budget, self._outermost, self._seekable = stream, budget, outermost, seekable
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._seekable

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._stream.seek(offset, whence)
        self._position = self._stream.tell()
        return self._position

    def readinto(self, buffer: Any) -> int:
        try:
            chunk = self._stream.read(len(buffer))
        except _DAMAGE as error:
            raise InputError(f"The archive is damaged or cut short ({error}). Fetch it again.") from error
        buffer[: len(chunk)] = chunk
        self._position += len(chunk)
        if self._outermost:
            self._budget.packed = max(self._budget.packed, self._position)
        else:
            self._budget.spend(size=len(chunk))
        return len(chunk)


def files_in(folder: Path) -> Iterator[Path]:
    """At any depth and in a fixed order, without hidden and system files."""

    def fail(error: OSError) -> None:
        raise InputError(f"{error.filename}: {error.strerror}.")

    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = sorted(name for name in folders if not name.startswith(_SYSTEM_FILES))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith(_SYSTEM_FILES))
        yield from (path for path in paths if path.is_file() or not path.exists())


def unpacked(stream: BinaryIO, name: str) -> Iterator[Source | Problem]:
    """The file itself, or each file packed in it. A source is open only until the next is asked for."""
    seekable = hasattr(stream, "seekable") and stream.seekable() and stream.tell() == 0
    try:
        yield from _unpacked(stream, name, _Budget(), depth=0, seekable=seekable)
    except LimitError as error:
        yield Problem(name, "", str(error))


def _unpacked(
    stream: BinaryIO, name: str, budget: _Budget, *, depth: int, seekable: bool
) -> Iterator[Source | Problem]:
    try:
        if depth > MAX_DEPTH:
            raise InputError(f"Archives are nested more than {MAX_DEPTH} deep. Unpack it first.")
        buffered = io.BufferedReader(
            _Metered(stream, budget, outermost=depth == 0, seekable=seekable), HEAD_SIZE
        )
        source = Source(name, buffered, buffered.peek())
        if source.head.startswith(b"\x1f\x8b"):
            with gzip.GzipFile(fileobj=buffered) as inner:
                yield from _unpacked(cast(BinaryIO, inner), name, budget, depth=depth + 1, seekable=seekable)
        elif source.head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            with source.rewindable() as file:
                yield from _members(Source(name, file, source.head), budget, depth)
        else:
            yield source
    except LimitError:
        raise
    except InputError as error:
        yield Problem(name, "", str(error))


def _members(source: Source, budget: _Budget, depth: int) -> Iterator[Source | Problem]:
    try:
        archive = zipfile.ZipFile(source.stream)
    except (*_DAMAGE, NotImplementedError, ValueError, OSError) as error:
        raise InputError(f"The zip file is damaged or cut short ({error}). Fetch it again.") from error
    names = set(archive.namelist())
    budget.spend(members=len(names))
    if "xl/workbook.xml" in names or {"mimetype", "content.xml"} <= names:
        budget.spend(size=sum(member.file_size for member in archive.infolist()))
        source.stream.seek(0)
        yield source
        return
    if "[Content_Types].xml" in names:
        raise InputError("Word and PowerPoint files are not read. Save it as PDF or plain text.")
    members = [member for member in archive.infolist() if is_content(member)]
    if not members:
        raise InputError("The archive is empty.")
    for member in members:
        name = f"{source.name}/{member.filename}"
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            yield Problem(name, "", "The file is locked or packed in an unusual way. Unpack it first.")
            continue
        try:
            inner = archive.open(member)
        except (*_DAMAGE, NotImplementedError, ValueError, OSError) as error:
            yield Problem(name, "", f"The zip file is damaged ({error}). Fetch it again.")
            continue
        with inner:
            yield from _unpacked(cast(BinaryIO, inner), name, budget, depth=depth + 1, seekable=False)


def is_content(member: zipfile.ZipInfo) -> bool:
    parts = (part for part in PurePosixPath(member.filename).parts if part != "..")
    return not member.is_dir() and not any(part.startswith(_SYSTEM_FILES) for part in parts)
