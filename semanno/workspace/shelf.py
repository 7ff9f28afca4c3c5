"""The vocabularies that a catalogue holds, with their rules and trained models."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from semanno.errors import SemannoError
from semanno.vocabulary import Concept, Deprecated, Rule, Scheme, Vocabulary
from semanno.workspace.catalogue import Catalogue, as_json, current_generation, empty_catalogue, reading

Kind = Literal["installed", "incidental", "categories"]
Loaded = TypeVar("Loaded")

_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[^\W_][\w-]{0,59}", re.IGNORECASE)
_decode_content = msgspec.json.Decoder(tuple[list[Concept], list[Deprecated]]).decode


class UnknownNameError(SemannoError):
    """Of a vocabulary or a classifier."""


class Entry(Struct, frozen=True):
    name: str
    kind: Kind
    digest: str
    model_digest: str | None
    scheme: Scheme
    rules: list[Rule]


def checked_name(name: str) -> str:
    """One that is safe as a file's name on every system and in a URL, and cannot be taken for a path."""
    if not _NAME.fullmatch(name):
        raise SemannoError(
            f"{name!r} cannot be a name. Use up to 60 letters, digits, - and _, starting with a letter "
            "or digit, and no name that Windows reserves, such as con."
        )
    return name


class Shelf:
    """Its methods take a vocabulary's `scheme` as an IRI."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def entries(self) -> list[Entry]:
        return self._entries("ORDER BY name")

    def named(self, name: str) -> Entry | None:
        """In any letter case."""
        return next(iter(self._entries("WHERE name = ?", name)), None) if name.isprintable() else None

    def of_scheme(self, scheme: str) -> Entry | None:
        return next(iter(self._entries("WHERE scheme = ?", scheme)), None)

    def classifier(self, name: str) -> Entry:
        entry = self.named(name)
        if entry is None or entry.kind != "categories":
            known = ", ".join(each.name for each in self.entries() if each.kind == "categories")
            advice = f"Give one of {known}." if known else "`semanno categories train` makes one."
            raise UnknownNameError(f"The workspace has no categories {name!r}. {advice}")
        return entry

    def vocabulary(self, scheme: str, *, with_rules: bool = True) -> Vocabulary:
        columns = "digest, content" if with_rules else "NULL, coalesce(original, content)"
        sql = f"SELECT name, about, notes, {columns} FROM vocabulary WHERE scheme = ?"
        name, about, notes, digest, content = self._catalogue.execute(sql, [scheme]).fetchone()
        concepts, deprecated = _decode_content(content)
        return Vocabulary(
            name,
            msgspec.json.decode(about, type=Scheme),
            concepts,
            digest,
            deprecated=deprecated,
            notes=msgspec.json.decode(notes),
        )

    def save(
        self,
        name: str,
        kind: Kind,
        vocabulary: Vocabulary,
        *,
        rules: Sequence[Rule] = (),
        original: Vocabulary | None = None,
    ) -> None:
        """It takes over the model and the annotations of the vocabulary that had the name."""
        about = map(as_json, (vocabulary.scheme, rules, vocabulary.notes))
        contents = [each and as_json((each.concepts, each.deprecated)) for each in (vocabulary, original)]
        columns = "(scheme, kind, digest, about, rules, notes, content, original)"
        values = "(?1, ?3, ?4, ?5, ?6, ?7, ?8, ?9)"
        self._catalogue.execute(
            "INSERT INTO vocabulary VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) "
            f"ON CONFLICT (name) DO UPDATE SET {columns} = {values}",
            (vocabulary.scheme.iri, name, kind, vocabulary.digest, *about, *contents),
        )

    def remove(self, scheme: str) -> int:
        """Returns how many papers lost their topics from it."""
        count = self._catalogue.execute("DELETE FROM annotation WHERE scheme = ?", [scheme]).rowcount
        self._catalogue.execute("DELETE FROM vocabulary WHERE scheme = ?", [scheme])
        return count

    def paper_count(self, scheme: str) -> int:
        count: int = self._catalogue.value("SELECT count(*) FROM annotation WHERE scheme = ?", scheme)
        return count

    def model(self, scheme: str, load: Callable[[Path], Loaded]) -> Loaded:
        with _model_file() as path:
            path.write_bytes(self._catalogue.value("SELECT file FROM model WHERE scheme = ?", scheme))
            return load(path)

    def save_model(self, scheme: str, save: Callable[[Path], object]) -> None:
        with _model_file() as path:
            save(path)
            content = path.read_bytes()
        row = (scheme, hashlib.sha256(content).hexdigest(), content)
        self._catalogue.execute("REPLACE INTO model VALUES (?, ?, ?)", row)

    def remove_model(self, scheme: str) -> None:
        self._catalogue.execute("DELETE FROM model WHERE scheme = ?", [scheme])

    def _entries(self, clause: str, *parameters: str) -> list[Entry]:
        rows = self._catalogue.execute(
            "SELECT name, kind, vocabulary.digest, model.digest, about, rules "
            f"FROM vocabulary LEFT JOIN model USING (scheme) {clause}",
            parameters,
        )
        decode = msgspec.json.decode
        return [
            Entry(name, kind, digest, model, decode(about, type=Scheme), decode(rules, type=list[Rule]))
            for name, kind, digest, model, about, rules in rows
        ]


@contextmanager
def shelf_in(folder: Path) -> Iterator[Shelf]:
    """For reading. It is empty if there is no workspace."""
    with reading(folder) if current_generation(folder) else empty_catalogue() as catalogue:
        yield Shelf(catalogue)


@contextmanager
def _model_file() -> Iterator[Path]:
    with TemporaryDirectory(prefix="semanno-") as folder:
        yield Path(folder, "model.npz")
