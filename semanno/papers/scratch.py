"""Room on disk for what a reader must look up later."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from semanno.papers.problems import InputError


@contextmanager
def scratch_database(schema: str) -> Iterator[sqlite3.Connection]:
    """A database without a name stays in memory while it is small, and vanishes when it is closed."""
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        try:
            database.executescript(f"PRAGMA journal_mode = OFF; PRAGMA cache_size = -16000; {schema}")
            yield database
        except sqlite3.OperationalError as error:
            raise InputError(
                f"Reading needs room for temporary files ({error}). Free some, or set TMPDIR."
            ) from error
