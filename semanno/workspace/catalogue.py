"""The catalogue: the SQLite file that is the source of truth. `schema.sql` describes it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from semanno.annotate.results import Run
from semanno.graph import DEFAULT_BASE
from semanno.graph.store import StorageError
from semanno.graph.terms import checked_base
from semanno.papers import Paper
from semanno.vocabulary import Scheme

FILE_NAME = "catalogue.sqlite"
FORMAT_VERSION = 2
_CACHE_KILOBYTES = 200_000  # The indexes by digest are written at random, so they should fit.
_SCHEMA = Path(__file__).with_name("schema.sql")

decode_paper = msgspec.json.Decoder(Paper).decode


class Settings(Struct, frozen=True):
    base: str = DEFAULT_BASE
    abstracts: bool = True
    generation: str = ""

    def updated(self, base: str | None, abstracts: bool | None) -> "Settings":
        """None keeps what is set."""
        base = self.base if base is None else checked_base(base)
        return Settings(base, self.abstracts if abstracts is None else abstracts, self.generation)


class Counts(Struct, frozen=True):
    papers: int
    people: int
    venues: int


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Catalogue:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.execute = connection.execute
        self.execute_many = connection.executemany

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        row = self.execute(sql, parameters).fetchone()
        return None if row is None else row[0]

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.execute(sql, parameters)]

    def format_version(self) -> int:
        """0 before the first write."""
        version: int = self.value("PRAGMA user_version")
        return version

    def paper(self, number: int) -> Paper:
        return decode_paper(self.value("SELECT content FROM paper WHERE number = ?", number))

    def settings(self) -> Settings:
        return msgspec.convert(dict(self.execute("SELECT name, value FROM setting")), Settings, strict=False)

    def save_settings(self, settings: Settings) -> None:
        self.execute_many("REPLACE INTO setting VALUES (?, ?)", msgspec.structs.asdict(settings).items())

    def counts(self) -> Counts:
        return Counts(
            papers=self.value("SELECT count(*) FROM paper"),
            people=self.value("SELECT count(DISTINCT person) FROM authorship"),
            venues=self.value("SELECT count(DISTINCT venue) FROM paper WHERE venue IS NOT NULL"),
        )

    def venue_title(self, name: str) -> str | None:
        title: str | None = self.value("SELECT min(venue_title) FROM paper WHERE venue = ?", name)
        return title

    def runs(self) -> dict[str, Run]:
        rows = self.execute("SELECT id, content FROM run ORDER BY id")
        return {name: msgspec.json.decode(content, type=Run) for name, content in rows}

    def schemes(self) -> list[Scheme]:
        """Of the vocabularies that stored papers are annotated with. Only those are published."""
        schemes = {run.scheme.iri: run.scheme for run in self.runs().values()}
        return [schemes[iri] for iri in sorted(schemes)]

    def redirect(self, kind: str, old: str, new: str) -> None:
        self.execute("REPLACE INTO redirect VALUES (?, ?)", (f"{kind}/{old}", f"{kind}/{new}"))

    def successors(self, path: str) -> list[str]:
        """What a paper or person was merged into, what that was merged into, and so on."""
        return self.column(
            "WITH RECURSIVE trail (path) AS (SELECT new FROM redirect WHERE old = ? "
            "UNION SELECT new FROM redirect, trail WHERE old = path) SELECT path FROM trail",
            path,
        )


def current_generation(folder: Path) -> str:
    """Empty if there is no workspace yet."""
    if not (folder / FILE_NAME).is_file():
        return ""
    with _connected(folder) as catalogue:
        return catalogue.settings().generation if _checked_version(catalogue, folder) else ""


@contextmanager
def reading(folder: Path) -> Iterator[Catalogue]:
    """One state of the catalogue, whatever is written meanwhile."""
    if (folder / FILE_NAME).is_file():
        with _connected(folder) as catalogue:
            catalogue.execute("BEGIN")
            if _checked_version(catalogue, folder) and catalogue.settings().generation:
                yield catalogue
                return
    raise StorageError(
        f"There is no workspace in {folder}. `semanno add FILE` makes one; --workspace names another."
    )


@contextmanager
def writing(folder: Path) -> Iterator[Catalogue]:
    """One transaction, for the holder of the write lock. It makes the catalogue if there is none."""
    with _connected(folder) as catalogue:
        if not _checked_version(catalogue, folder):
            schema = _SCHEMA.read_text(encoding="utf-8")
            # Every read searches the write-ahead log, which large pages keep short during a large write.
            catalogue.connection.executescript(
                "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; "
                f"BEGIN; {schema} PRAGMA user_version = {FORMAT_VERSION}; COMMIT;"
            )
        catalogue.connection.executescript(
            f"PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA cache_size = -{_CACHE_KILOBYTES}; "
            f"PRAGMA temp.cache_size = -{_CACHE_KILOBYTES // 4};"
        )
        catalogue.execute("BEGIN IMMEDIATE")
        yield catalogue
        catalogue.execute("COMMIT")


@contextmanager
def empty_catalogue() -> Iterator[Catalogue]:
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(_SCHEMA.read_text(encoding="utf-8"))
        yield Catalogue(connection)


@contextmanager
def _connected(folder: Path) -> Iterator[Catalogue]:
    try:
        with closing(sqlite3.connect(folder / FILE_NAME, timeout=60, isolation_level=None)) as connection:
            yield Catalogue(connection)
    except sqlite3.DatabaseError as error:
        raise StorageError(
            f"{folder / FILE_NAME}: {error}. Nothing was changed. Check the disk's free space and "
            "permissions; if the file is damaged, use a backup."
        ) from error


def _checked_version(catalogue: Catalogue, folder: Path) -> int:
    version = catalogue.format_version()
    if version > FORMAT_VERSION:
        raise StorageError(
            f"The workspace {folder} has format {version}, and this semanno knows only up to "
            f"{FORMAT_VERSION}. Install a newer semanno. Nothing was changed."
        )
    return version
