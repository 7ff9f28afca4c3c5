"""A form's files, kept in a temporary folder until a job has read them."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from flask import request
from msgspec.structs import replace
from werkzeug.security import safe_join

from semanno.errors import SemannoError
from semanno.papers import Problem
from semanno.review.wording import counted
from semanno.web.jobs import Notice

_PROBLEMS_SHOWN = 100
_UNFIT_IN_NAMES = re.compile(r'[<>:"|?*\\\x00-\x1f]')


class Uploads:
    """Leaving its block deletes the files. Messages name them as the sender did, never by our path."""

    def __init__(self) -> None:
        self._temporary = TemporaryDirectory(prefix="semanno-")
        self._folder = Path(self._temporary.name).resolve()
        self.problems: list[Problem] = []
        for file in request.files.getlist("files"):
            if file.filename:
                file.save(self._place(file.filename))
        self.paths = sorted(self._folder.iterdir())
        """The files, and the folders that were sent whole."""

    def report(self, problem: Problem) -> None:
        file, message = self._relative(problem.file), self._relative(problem.message)
        self.problems.append(replace(problem, file=file, message=message))

    def notices(self) -> list[Notice]:
        skipped = [problem for problem in self.problems if problem.skipped]
        noted = [problem for problem in self.problems if not problem.skipped]
        kinds = {f"Skipped {counted(len(skipped), 'record')}:": skipped, "Read all the same:": noted}
        return [("warning", _listing(heading, some)) for heading, some in kinds.items() if some]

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


def _listing(heading: str, problems: Sequence[Problem]) -> str:
    rest = [f"and {len(problems) - _PROBLEMS_SHOWN:,} more"] if problems[_PROBLEMS_SHOWN:] else []
    return "\n".join([heading, *map(str, problems[:_PROBLEMS_SHOWN]), *rest])
