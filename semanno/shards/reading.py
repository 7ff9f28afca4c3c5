"""A finished folder of shards, as results and as N-Triples."""

import gzip
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib import import_module
from itertools import chain
from pathlib import Path
from types import ModuleType
from typing import Any

from semanno.annotate.results import Result, Run
from semanno.errors import SemannoError
from semanno.graph import DEFAULT_BASE, Profile
from semanno.graph.stream import Describer
from semanno.parallel import Workers
from semanno.parallel.output import rdf_texts
from semanno.progress import tracked
from semanno.shards import vocabularies
from semanno.shards.manifest import File, Format, Manifest, Rdf, Shard
from semanno.shards.rows import result_of
from semanno.vocabulary import Vocabulary

_ROWS_PER_PART = 500


def row_format(name: Format) -> ModuleType:
    """`jsonl` or `parquet`, which have the same functions. N-Triples are made from JSON Lines."""
    return import_module(f"semanno.shards.{'parquet' if name == 'parquet' else 'jsonl'}")


def part_count(shard: Shard) -> int:
    return -(-shard.papers // _ROWS_PER_PART)


class Shards:
    """What `write_shards` has written. Every file is checked against its checksum before it is used."""

    def __init__(self, folder: str | Path, manifest: Manifest | None = None) -> None:
        self.folder = Path(folder)
        self.manifest = manifest or Manifest.read(self.folder)
        if not (manifest or self.manifest.is_complete):
            raise SemannoError(f"The run in {folder} has not finished. Start it again, and it resumes.")

    def __len__(self) -> int:
        """In papers."""
        return self.manifest.papers

    def vocabularies(self) -> list[Vocabulary]:
        assert self.manifest.vocabularies
        return vocabularies.read(self._checked(self.manifest.vocabularies))

    def results(self) -> Iterator[Result]:
        """Lazily, in the order of the input."""
        return chain.from_iterable(map(self._unpacking(), self._parts()))

    def describing(
        self, rdf: Rdf, workers: Workers, pack: Callable[[bytes], bytes] = bytes
    ) -> Iterator[bytes]:
        """N-Triples made from the rows: a text for each part of a shard, and then the rest."""
        describer = Describer("nt", base=rdf.base, profile=rdf.profile, evidence=rdf.evidence)
        count = sum(map(part_count, self.manifest.records))
        parts = tracked(self._parts(), "Describing", unit="batches", total=count)
        return rdf_texts(
            self._unpacking(),
            parts,
            workers,
            describer=describer,
            vocabularies=self.vocabularies(),
            pack=pack,
        )

    def triples(
        self,
        *,
        base: str | None = None,
        profile: Profile | None = None,
        evidence: bool = False,
        workers: Workers | None = None,
    ) -> Iterator[bytes]:
        """N-Triples, some whole lines at a time. Shards of N-Triples have their options already."""
        if not (stored := self.manifest.plan.rdf):
            return self.describing(
                Rdf(base or DEFAULT_BASE, profile or "full", evidence), workers or Workers(1)
            )
        if Rdf(base or stored.base, profile or stored.profile, evidence or stored.evidence) != stored:
            raise SemannoError(
                f"These N-Triples were written with the base {stored.base}, the profile {stored.profile} and "
                f"{'with' if stored.evidence else 'no'} evidence, which cannot be changed now."
            )
        paths = list(map(self._checked, self.manifest.triples))
        return chain.from_iterable(map(_blocks, tracked(paths, "Reading", unit="files")))

    def _parts(self) -> Iterator[Any]:
        plan = self.manifest.plan
        if not self.manifest.has_records:
            raise SemannoError(
                "Shards in the dblp profile keep no papers, so they load only into a triple store. "
                "Write them as jsonl or parquet, which load into both."
            )
        paths = [self._checked(shard.file) for shard in self.manifest.records]
        return (part for path in paths for part in row_format(plan.format).read(path, _ROWS_PER_PART))

    def _unpacking(self) -> Callable[[Any], list[Result]]:
        return partial(_results_in, row_format(self.manifest.plan.format).rows_in, self.manifest.plan.runs)

    def _checked(self, file: File) -> Path:
        if not file.is_whole(self.folder):
            raise SemannoError(
                f"{self.folder / file.name} is missing or has changed. "
                "Copy it again, or repeat the command that wrote it, which mends the folder."
            )
        return self.folder / file.name


def _results_in(rows_in: Callable[[Any], list[Any]], runs: Sequence[Run], part: Any) -> list[Result]:
    return [result_of(row, runs) for row in rows_in(part)]


def _blocks(path: Path) -> Iterator[bytes]:
    with gzip.open(path) as file:
        while block := file.read(1 << 20):
            yield block + file.readline()
