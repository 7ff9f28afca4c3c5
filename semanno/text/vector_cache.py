"""Vectors, kept so that none is computed twice."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from contextvars import ContextVar
from pathlib import Path

import numpy as np

from semanno.folders import cache_folder, drafted
from semanno.progress import tracked
from semanno.text.arrays import Values, Vectors
from semanno.text.encoding import Encoder

_SAVED_TOGETHER = 16
_CONFINED: ContextVar[Path | None] = ContextVar("confined")


@contextmanager
def confined_to(folder: Path | None) -> Iterator[None]:
    """For confidential texts: in the block, `cached_vectors` uses this folder or none, whoever calls it."""
    token = _CONFINED.set(folder)
    try:
        yield
    finally:
        _CONFINED.reset(token)


def cached_vectors(
    texts: Sequence[str],
    encoder: Encoder,
    folder: Path | None,
    *,
    on_progress: Callable[[int, int], None] | None = None,
) -> Vectors:
    """Unit vectors. `folder` holds digests and vectors, never text, and keeps what an interrupted run did.

    `on_progress` hears how many of the new texts are done, and how many there are.
    """
    if folder := _CONFINED.get(folder):
        folder.mkdir(parents=True, exist_ok=True)
    file = folder / f"{encoder.id}.sqlite" if folder else ":memory:"
    with closing(sqlite3.connect(file, timeout=60)) as cache:
        cache.execute("PRAGMA synchronous = OFF")
        cache.execute("CREATE TABLE IF NOT EXISTS vector (digest BLOB PRIMARY KEY, content BLOB)")
        find = "SELECT content FROM vector WHERE digest = ?"
        known = {
            text: row[0] for text in set(texts) if (row := cache.execute(find, [_digest(text)]).fetchone())
        }
        new = [text for text in dict.fromkeys(texts) if text not in known]
        for first in tracked(range(0, len(new), _SAVED_TOGETHER), "Reading for meaning", unit="batches"):
            some = new[first : first + _SAVED_TOGETHER]
            known |= zip(some, map(bytes, encoder.encode_each(some, task="Reading for meaning")), strict=True)
            with cache:
                cache.executemany("REPLACE INTO vector VALUES (?, ?)", [(_digest(t), known[t]) for t in some])
            if on_progress:
                on_progress(first + len(some), len(new))
    if not texts:
        return np.empty((0, encoder.dimensions), dtype=np.float32)
    return np.stack([np.frombuffer(known[text], dtype=np.float32) for text in texts])


def remembered(name: str, compute: Callable[[], Values]) -> Vectors:
    """An array that depends on an encoder alone, and so serves every vocabulary."""
    path = cache_folder("words") / f"{name}.npy"
    if not path.exists():
        with drafted(path) as draft, draft.open("wb") as file:
            np.save(file, compute())
    return np.load(path).astype(np.float32)


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest()
