"""A form's files, kept in a temporary folder until a job has read them."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from flask import request
from werkzeug.security import safe_join

from semanno.errors import SemannoError
from semanno.papers import Problem
from semanno.review.wording import counted
from semanno.web.jobs import Notice

_PROBLEMS_SHOWN = 100
_UNFIT_IN_NAMES = re.compile(r'[<>:"|?*\\\x00-\x1f]')


@dataclass
class _Problems:
    """Only the first are kept, so a million bad lines need no more memory than a hundred."""

    count: int = 0
    shown: list[str] = field(default_factory=list)

    def listing(self, heading: str) -> str:
        rest = self.count - len(self.shown)
        return "\n".join([heading, *self.shown, *([f"and {rest:,} more"] if rest else [])])


class Uploads:
    """Leaving its block deletes the files. Messages name them as the sender did, never by our path."""

    def __init__(self) -> None:
        self._temporary = TemporaryDirectory(prefix="semanno-")
        self._folder = Path(self._temporary.name).resolve()
        self._skipped, self._noted = _Problems(), _Problems()
        for file in request.files.getlist("files"):
            if file.filename:
                file.save(self._place(file.filename))
        self.paths = sorted(self._folder.iterdir())
        """The files, and the folders that were sent whole."""

    @property
    def skipped(self) -> int:
        return self._skipped.count

    def report(self, problem: Problem) -> None:
        problems = self._skipped if problem.skipped else self._noted
        problems.count += 1
        if problems.count <= _PROBLEMS_SHOWN:
            problems.shown.append(self._relative(str(problem)))

    def notices(self) -> list[Notice]:
        kinds = {
            f"Skipped {counted(self.skipped, 'record')}:": self._skipped,
            "Read all the same:": self._noted,
        }
        return [("warning", some.listing(heading)) for heading, some in kinds.items() if some.count]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        self._temporary.cleanup()
        if isinstance(error, SemannoError):
            raise SemannoError(self._relative(str(error))) from error

    def _place(self, name: str) -> Path:
        joined = safe_join(str(self._folder), _UNFIT_IN_NAMES.sub("_", name))
        try:
            path = Path(joined or self._folder)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.open("x").close()
        except OSError as error:
            self._temporary.cleanup()
            raise SemannoError(
                f"The name {name!r} is given twice or cannot be a file's. Rename it."
            ) from error
        return path

    def _relative(self, text: str) -> str:
        return text.replace(f"{self._folder}{os.sep}", "")
