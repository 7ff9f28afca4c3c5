"""The store on disk, as generations that never change once a reader can know of them.

Oxigraph allows no reader beside a writer, and its bulk loads are not atomic. So a writer changes a
hard-linked copy, and readers hold a lease on the generation that they use.
"""

import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

_NAME = re.compile("[0-9a-f]{32}")


class Generations:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def new(self) -> Path:
        generation = self.folder / uuid.uuid4().hex
        generation.mkdir(parents=True)
        return generation

    @contextmanager
    def lease(self, name: str) -> Iterator[Path]:
        """It protects only a generation that is still the current one once the lease is held."""
        path = self.folder / f"{name}.{uuid.uuid4().hex}.lease"
        try:
            with FileLock(path):
                yield self.folder / name
        finally:
            with suppress(OSError):
                path.unlink()

    def clean_up(self, current: str) -> None:
        """For the holder of the write lock. What cannot go yet goes after a later write."""
        names = {path.name.partition(".")[0] for path in self.folder.glob("*")}
        for name in filter(_NAME.fullmatch, names - {current}):
            with suppress(Timeout, OSError):
                for lease in self.folder.glob(f"{name}.*.lease"):
                    with FileLock(lease, blocking=False):
                        pass
                    lease.unlink(missing_ok=True)
                shutil.rmtree(self.folder / name)
