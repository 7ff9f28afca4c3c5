"""Where semanno's own files are, and how one is written without ever being seen half done."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

DEFAULT_WORKSPACE = "semanno-data"
_PACKAGE = Path(__file__).parent


@dataclass(frozen=True)
class Carried:
    """In a pickle, a file or folder that the object needs. It unpickles as a `Path`: its own, or a copy's."""

    path: Path

    def __reduce__(self) -> tuple[type[Path], tuple[str]]:
        return Path, (str(self.path),)


def bundled(name: str) -> Path:
    """`ontologies`, `shapes` or `templates`: inside the package in a wheel, beside it in a checkout."""
    in_wheel = _PACKAGE / "bundled" / name
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parent / name


def cache_folder(name: str) -> Path:
    """A folder for what can be downloaded or computed again."""
    folder = Path(os.environ.get("SEMANNO_CACHE") or user_cache_path("semanno")) / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """A path at which to build a file or folder; it becomes `target` only if the block succeeds."""
    draft = target.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        yield draft
        draft.replace(target)
    finally:
        if draft.is_dir():
            shutil.rmtree(draft)
        draft.unlink(missing_ok=True)
