"""Annotating into shards, from the start or from where an earlier run stopped."""

import hashlib
import shutil
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from semanno.annotate.together import Annotates, check_distinct
from semanno.errors import SemannoError
from semanno.graph import DEFAULT_BASE, Profile
from semanno.graph.terms import checked_base
from semanno.papers import Paper
from semanno.parallel import Workers
from semanno.parallel.pieces import Piece, pieces
from semanno.progress import tracked
from semanno.shards import jsonl, vocabularies
from semanno.shards.folder import RECORDS, claimed
from semanno.shards.manifest import FORMATS, SHARD_SIZE, File, Format, Manifest, Plan, Rdf, Shard
from semanno.shards.reading import Shards, part_count, row_format
from semanno.shards.rows import packed_rows, row_type

MOST_SHARDS = 2_000

_GROUPS_PER_FILE = 100


def write_shards(
    annotator: Annotates | Sequence[Annotates],
    papers: Iterable[Paper],
    folder: str | Path,
    format: Format = "jsonl",  # noqa: A002
    *,
    shard_size: int = SHARD_SIZE,
    workers: Workers | None = None,
    base: str | None = None,
    profile: Profile = "full",
    evidence: bool = False,
    on_resume: Callable[[int], None] | None = None,
) -> Shards:
    """Annotate or classify into `folder`. Called again with the same papers, it does only what is missing.

    `on_resume` hears how many papers were done before. `base`, `profile` and `evidence` are for `nt`.
    """
    if format not in FORMATS or shard_size < 1:
        raise SemannoError(f"Shards have 1 paper or more, and one of the formats {', '.join(FORMATS)}.")
    if isinstance(papers, str | Path):
        raise SemannoError("Give papers, such as those of read_papers(FILE).")
    annotators = list(annotator) if isinstance(annotator, Sequence) else [annotator]
    check_distinct(used := [each.vocabulary for each in annotators])
    rdf = Rdf(checked_base(base or DEFAULT_BASE), profile, evidence) if format == "nt" else None
    plan, folder = Plan(format, [each.run for each in annotators], rdf), Path(folder)
    row_format(format)  # A missing extra is reported before the folder is made.
    with claimed(folder, plan) as manifest:
        if manifest.records and on_resume:
            on_resume(manifest.papers)
        manifest.vocabularies = File.written(
            folder, vocabularies.FILE_NAME, partial(vocabularies.write, used)
        )
        writing = _Writing(folder, manifest, workers or Workers(1))
        writing.write_records(annotators, iter(tracked(papers, "Annotating", unit="papers")), shard_size)
        if rdf and not manifest.is_complete:
            writing.write_triples(rdf)
        manifest.is_complete = True
        manifest.save(folder)
        if not manifest.has_records:
            shutil.rmtree(folder / RECORDS, ignore_errors=True)
    return Shards(folder)


def write_parquet(
    annotators: Sequence[Annotates], papers: Iterable[Paper], out: BinaryIO, *, workers: Workers
) -> None:
    """The rows of a shard as one file, however many they are."""
    rows = row_format("parquet")
    parts = workers.map(partial(packed_rows, annotators, rows.packed), pieces(papers))
    rows.write(parts, row_type(annotators), out)


@dataclass
class _Input:
    """The papers of one shard, as they pass."""

    number: int
    papers: int = 0
    digest: Any = field(default_factory=hashlib.sha256)

    def pieces(self, papers: Iterable[Paper]) -> Iterator[Piece[Paper]]:
        for piece in pieces(papers):
            self.papers += len(piece)
            self.digest.update(msgspec.json.Encoder().encode_lines(piece))
            yield piece


@dataclass
class _Writing:
    folder: Path
    manifest: Manifest
    workers: Workers

    def write_records(self, annotators: Sequence[Annotates], papers: Iterator[Paper], size: int) -> None:
        manifest, rows, kind = self.manifest, row_format(self.manifest.plan.format), row_type(annotators)
        owners: deque[_Input] = deque()  # Of the pieces under way, whose results come back in order.

        def missing() -> Iterator[Piece[Paper]]:
            for given, piece in chain(self._damaged(papers), self._new(papers, size)):
                owners.append(given)
                yield piece

        parts = self.workers.map(partial(packed_rows, annotators, rows.packed), missing())
        for given, own in groupby(parts, lambda _: owners.popleft()):
            name = f"{f'{RECORDS}/' if manifest.plan.rdf else ''}part-{given.number:05}{rows.SUFFIX}"
            file = File.written(self.folder, name, partial(rows.write, own, kind))
            shard = Shard(file, given.papers, given.digest.hexdigest())
            manifest.records[given.number : given.number + 1] = [shard]
            manifest.is_complete = False
            manifest.save(self.folder)

    def write_triples(self, rdf: Rdf) -> None:
        """A person's profile needs all of their papers, so this starts afresh after a kill."""
        texts = Shards(self.folder, self.manifest).describing(rdf, self.workers, jsonl.gzipped)

        def written(name: str, parts: Iterable[bytes]) -> File:
            return File.written(self.folder, f"{name}.nt.gz", lambda file: file.writelines(parts))

        files = [
            written(f"part-{number:05}", islice(texts, part_count(shard)))
            for number, shard in enumerate(self.manifest.records)
        ]
        for number, first in enumerate(texts):  # Each turn takes further texts too.
            files.append(written(f"rest-{number:05}", chain([first], islice(texts, _GROUPS_PER_FILE - 1))))
        self.manifest.triples = files

    def _damaged(self, papers: Iterator[Paper]) -> Iterator[tuple[_Input, Piece[Paper]]]:
        """Reads the papers that have shards already, and makes sure that they are the same."""
        for number, shard in enumerate(list(self.manifest.records)):
            given, is_damaged = (
                _Input(number),
                self.manifest.has_records and not shard.file.is_whole(self.folder),
            )
            again = [piece for piece in given.pieces(islice(papers, shard.papers)) if is_damaged]
            if given.digest.hexdigest() != shard.input_digest:
                raise SemannoError(
                    f"The shards in {self.folder} are of other papers, from {shard.file.name} on. "
                    "To resume, give the same input in the same order. Otherwise name a new folder."
                )
            yield from ((given, piece) for piece in again)

    def _new(self, papers: Iterator[Paper], size: int) -> Iterator[tuple[_Input, Piece[Paper]]]:
        for number, first in enumerate(papers, len(self.manifest.records)):  # A shard's first.
            if not self.manifest.has_records:
                raise SemannoError(
                    f"The run in {self.folder} is finished. For more papers, name a new folder."
                )
            if number >= MOST_SHARDS:
                raise SemannoError(f"A run may have {MOST_SHARDS:,} shards. Go on with a larger shard size.")
            given = _Input(number)
            yield from ((given, piece) for piece in given.pieces(chain([first], islice(papers, size - 1))))
