"""How far reading has come, by bytes, since nobody knows how many papers a file holds."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from semanno.papers.archives import files_in
from semanno.papers.problems import InputError


class Gauge:
    def __init__(self, sources: Sequence[str | Path]) -> None:
        self._sources = sources
        self._file: BinaryIO | None = None
        self._before = self._after = 0

    def follow(self, path: Path, file: BinaryIO) -> None:
        """The next file is being read."""
        self._file, self._before, self._after = file, self._after, self._after + path.stat().st_size

    def share(self) -> float:
        if not (self._size and self._file):
            return 0
        return min(1, (self._after if self._file.closed else self._before + self._file.tell()) / self._size)

    @cached_property
    def _size(self) -> int:
        """0 with a pipe among the sources, or a file that reading will complain of."""
        with suppress(OSError, InputError):
            paths = [Path(source) for source in self._sources]
            files = [file for path in paths for file in (files_in(path) if path.is_dir() else [path])]
            if "-" not in self._sources and all(file.is_file() for file in files):
                return sum(file.stat().st_size for file in files)
        return 0
