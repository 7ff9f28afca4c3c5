"""A workspace's conferences. Each is one private folder, which nothing else in the workspace reads.

conferences/ID/conference.json   its name, rules, decisions and assignment, and which uploads count
conferences/ID/uploads/          each file as it was understood; never changed
conferences/ID/vectors/          a cache
"""

import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec
from filelock import FileLock
from msgspec import Struct

from semanno.errors import SemannoError
from semanno.folders import drafted
from semanno.review import Assignment, Conference, Decisions, Rules
from semanno.review.records import Person, Upload
from semanno.workspace.workspace import Workspace

FORMAT_VERSION = 1
_FOLDER, _STATE = "conferences", "conference.json"
_ID = re.compile(r"[0-9a-f]{16}")
Stored = TypeVar("Stored")


class UnknownConferenceError(SemannoError):
    pass


class State(Struct, kw_only=True):
    format: int = FORMAT_VERSION
    name: str
    uploads: list[str] = []
    rules: Rules = Rules()
    decisions: Decisions = Decisions()
    vocabulary: str = ""
    categories: str = ""
    assignment: Assignment | None = None


class _Version(Struct):
    format: int


class StoredConference:
    """Every change is all or nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.id = folder, folder.name
        self.vectors = folder / "vectors"

    def state(self) -> State:
        if (version := _read(self.folder / _STATE, _Version).format) > FORMAT_VERSION:
            raise SemannoError(
                f"The conference has format {version}, and this semanno knows only up to {FORMAT_VERSION}. "
                "Install a newer semanno. Nothing was changed."
            )
        return _read(self.folder / _STATE, State)

    @contextmanager
    def changing(self) -> Iterator[State]:
        """The state, which is saved if the block succeeds."""
        self.state()  # The lock would bring the folder of a deleted conference back.
        with FileLock(self.folder / "write.lock"):
            yield (state := self.state())
            _write(self.folder / _STATE, state)
            for file in (self.folder / "uploads").iterdir():
                if file.stem not in state.uploads:
                    file.unlink()

    def conference(self, state: State | None = None) -> Conference:
        state = state or self.state()
        return Conference(map(self._upload, state.uploads), state.decisions)

    def add(self, uploads: Iterable[Upload]) -> list[str]:
        """Returns the names of the older exports that they replaced."""
        uploads = list(uploads)
        with self.changing() as state:
            earlier = {key: self._upload(key) for key in state.uploads}
            replaced = {key: old for key, old in earlier.items() if any(new.replaces(old) for new in uploads)}
            state.uploads = [key for key in state.uploads if key not in replaced]
            for upload in uploads:
                state.uploads.append(key := secrets.token_hex(8))
                _write(self.folder / "uploads" / f"{key}.json", upload)
        return [old.name for old in replaced.values() if old.kind]

    def delete(self) -> None:
        """With its uploads and vectors. The state goes last, so that what is left can be deleted again."""
        for part in self.folder.iterdir():
            if part.is_dir():
                shutil.rmtree(part)
        shutil.rmtree(self.folder)

    def _upload(self, key: str) -> Upload:
        return _read(self.folder / "uploads" / f"{key}.json", Upload)


class Conferences:
    def __init__(self, workspace: Workspace) -> None:
        self._folder = workspace.folder / _FOLDER

    def __iter__(self) -> Iterator[StoredConference]:
        return (StoredConference(f) for f in sorted(self._folder.glob("*")) if _ID.fullmatch(f.name))

    def create(self, name: str) -> StoredConference:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with drafted(folder := self._folder / secrets.token_hex(8)) as draft:
            (draft / "uploads").mkdir(parents=True)
            _write(draft / _STATE, State(name=name))
        return StoredConference(folder)

    def open(self, key: str) -> StoredConference:
        if not (_ID.fullmatch(key) and (self._folder / key).is_dir()):
            raise UnknownConferenceError("There is no such conference. It may have been deleted.")
        return StoredConference(self._folder / key)


def publications_in(workspace: Workspace, conference: Conference) -> Upload:
    """The workspace's papers with an author who may be on the committee."""
    upload = Upload(name="this workspace", kind="publications", system="workspace")
    with workspace.catalogue() as catalogue:
        people = catalogue.execute(
            "SELECT name, coalesce(orcid, ''), coalesce(dblp_pid, ''), json_group_array(paper) "
            "FROM authorship GROUP BY 1, 2, 3"
        )
        numbers = {
            number
            for name, orcid, pid, papers in people
            if conference.committee.possibly(Person(name=name, orcid=orcid, dblp_pid=pid))
            for number in msgspec.json.decode(papers)
        }
        upload.publications = list(map(catalogue.paper, sorted(numbers)))
    return upload


def _read(file: Path, form: type[Stored]) -> Stored:
    try:
        return msgspec.json.decode(file.read_bytes(), type=form)
    except (OSError, msgspec.DecodeError) as error:
        raise SemannoError(
            f"The conference's file {file.name} is missing or damaged. Use a backup."
        ) from error


def _write(file: Path, content: Struct) -> None:
    with drafted(file) as draft, draft.open("wb") as out:
        out.write(msgspec.json.encode(content))
        out.flush()
        os.fsync(out.fileno())
