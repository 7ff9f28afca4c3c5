"""What a folder of shards holds. A file counts only once the manifest lists it."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, Literal, Self, get_args

import msgspec
from msgspec import Struct

from semanno.annotate.results import Run
from semanno.errors import SemannoError
from semanno.folders import drafted
from semanno.graph import Profile

Format = Literal["jsonl", "nt", "parquet"]
FORMATS: tuple[Format, ...] = get_args(Format)
FILE_NAME = "manifest.json"
VERSION = 2  # In 1, topics lack `main`.
SHARD_SIZE = 50_000


class File(Struct, frozen=True):
    name: str
    """Its path from the folder."""
    size: int
    sha256: str

    @classmethod
    def written(cls, folder: Path, name: str, write: Callable[[BinaryIO], object]) -> Self:
        _write_durably(path := folder / name, write)
        return cls(name, path.stat().st_size, _sha256(path))

    def is_whole(self, folder: Path) -> bool:
        path = folder / self.name
        return path.is_file() and path.stat().st_size == self.size and _sha256(path) == self.sha256

    def __post_init__(self) -> None:
        if Path(self.name).anchor or ".." in Path(self.name).parts:
            raise ValueError(f"{self.name} is outside the folder")


class Shard(Struct, frozen=True):
    file: File
    papers: int
    input_digest: str
    """Of its papers as they were read, so that only the same input resumes."""


class Rdf(Struct, frozen=True):
    base: str
    profile: Profile
    evidence: bool


class Plan(Struct, frozen=True):
    """All that decides the files, apart from the papers."""

    format: Format
    runs: list[Run]
    rdf: Rdf | None
    """For the format nt."""


class Manifest(Struct):
    semanno_shards: int
    """The version of this format."""
    plan: Plan
    is_complete: bool = False
    vocabularies: File | None = None
    records: list[Shard] = []
    triples: list[File] = []

    @classmethod
    def read(cls, folder: Path) -> Self:
        if not (path := folder / FILE_NAME).is_file():
            raise SemannoError(f"{folder} has no {FILE_NAME}, so it holds no shards of semanno's.")
        try:
            if msgspec.json.decode(path.read_bytes(), type=_Version).semanno_shards > VERSION:
                raise SemannoError(f"A later semanno wrote the shards in {folder}. Upgrade to open them.")
            return msgspec.json.decode(path.read_bytes(), type=cls)
        except msgspec.DecodeError as error:
            raise SemannoError(f"{path} is damaged, or is not semanno's: {error}.") from error

    def save(self, folder: Path) -> None:
        content = msgspec.json.format(msgspec.json.encode(self)) + b"\n"
        _write_durably(folder / FILE_NAME, lambda file: file.write(content))

    @property
    def papers(self) -> int:
        return sum(shard.papers for shard in self.records)

    @property
    def has_records(self) -> bool:
        """The dblp profile is made to be published and has no abstracts, so its records go at the end."""
        return not (self.is_complete and self.plan.rdf and self.plan.rdf.profile == "dblp")


class _Version(Struct):
    semanno_shards: int


def holds_shards(folder: Path) -> bool:
    return (folder / FILE_NAME).is_file() and b'"semanno_shards"' in (folder / FILE_NAME).read_bytes()[:40]


def _write_durably(path: Path, write: Callable[[BinaryIO], object]) -> None:
    path.parent.mkdir(exist_ok=True)
    with drafted(path) as draft, draft.open("wb") as file:
        write(file)
        file.flush()
        os.fsync(file.fileno())


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
