"""SPARQL queries, run within limits in a pool of worker processes."""

import json
import math
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Self

import psutil
from msgspec import Struct
from msgspec.structs import asdict

from semanno.errors import SemannoError
from semanno.graph import worker
from semanno.graph.mistakes import explained
from semanno.graph.store import store_in, unreadable
from semanno.graph.terms import PREFIXES

RESULT_FORMATS = {
    "json": "application/sparql-results+json",
    "xml": "application/sparql-results+xml",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
}
MEGABYTE = 1 << 20
_WATCH_SECONDS = 0.05


class QueryError(SemannoError):
    """Not a read-only SPARQL query."""


class FormatError(SemannoError):
    """The kind of result does not come in the format asked for."""


class LimitError(SemannoError):
    """The query was stopped, so there is no result."""


class BusyError(SemannoError):
    """Trying again later may work."""


class Limits(Struct, frozen=True, kw_only=True):
    seconds: float = math.inf
    memory_megabytes: float = math.inf
    result_megabytes: float = math.inf
    workers: int = 8


class Query(Struct, frozen=True):
    text: str
    table_type: str | None = RESULT_FORMATS["json"]
    """The media type for the result of SELECT or ASK."""
    graph_type: str | None = "text/turtle"
    """The media type for the result of CONSTRUCT or DESCRIBE."""
    default_graphs: Sequence[str] = ()
    named_graphs: Sequence[str] = ()


class QueryPool:
    """Thread-safe. Workers start on demand."""

    def __init__(self, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()
        self._idle: list[_Worker] = []
        self._places = threading.Semaphore(self.limits.workers)

    def run(self, query: Query, generation: Path, base: str, out: BinaryIO) -> str:
        """Write the result and return its media type. After an error, what `out` holds is no result."""
        request = asdict(query) | {"store": str(store_in(generation)), "base": base, "prefixes": PREFIXES}
        with self._worker() as process:
            kind, message = process.ask(request, out)
        match kind:
            case worker.DONE:
                return message
            case worker.REFUSED:
                raise QueryError(explained(query.text, message))
            case worker.NO_FORMAT:
                raise FormatError(f"{message}, which does not come in the format asked for.")
            case worker.NO_STORE:
                raise unreadable(generation, message)
            case _:
                raise QueryError(f"The query failed: {message}")

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _worker(self) -> Iterator["_Worker"]:
        if not self._places.acquire(timeout=min(2 * self.limits.seconds, threading.TIMEOUT_MAX)):
            raise BusyError(f"All {self.limits.workers} query workers are busy. Try again in a moment.")
        try:
            process = self._idle_worker() or _Worker(self.limits)
            try:
                yield process
            except BaseException:
                process.close()
                raise
            if process.is_fit():
                self._idle.append(process)
            else:
                process.close()
        finally:
            self._places.release()

    def _idle_worker(self) -> "_Worker | None":
        with suppress(IndexError):
            while not (process := self._idle.pop()).is_fit():
                process.close()
            return process
        return None


class _Worker:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._passed: str | None = None
        # -P keeps this package's folder, with its `store` and `model`, off the worker's module path.
        command = [sys.executable, "-P", worker.__file__]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._usage = psutil.Process(self._process.pid)

    def ask(self, request: dict[str, object], out: BinaryIO) -> tuple[bytes, str]:
        assert self._process.stdin
        with self._watched():
            with suppress(OSError):  # The worker has ended, and reading will tell why.
                self._process.stdin.write(json.dumps(request).encode() + b"\n")
                self._process.stdin.flush()
            size = 0
            while True:
                kind, length = worker.FRAME.unpack(self._read(worker.FRAME.size))
                content = self._read(length)
                if kind != worker.DATA:
                    return kind, content.decode()
                size += length
                if size > self._limits.result_megabytes * MEGABYTE:
                    raise LimitError(
                        f"The result is larger than the limit of {self._limits.result_megabytes:g} MB "
                        "(--result-megabytes). Use LIMIT and OFFSET, or download the dump."
                    )
                out.write(content)

    def is_fit(self) -> bool:
        """Memory that one query left behind must not count against the next."""
        alive = self._passed is None and self._process.poll() is None
        return alive and self._megabytes() < self._limits.memory_megabytes / 2

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:
            pass

    def _read(self, size: int) -> bytes:
        assert self._process.stdout
        content: bytes = self._process.stdout.read(size)
        if len(content) == size:
            return content
        if self._passed:
            raise LimitError(f"The query was stopped at the limit of {self._passed}. Make it more selective.")
        raise QueryError("The query is too deeply nested or too large for the store. Make it simpler.")

    @contextmanager
    def _watched(self) -> Iterator[None]:
        finished = threading.Event()
        watcher = threading.Thread(target=self._watch, args=[finished], daemon=True)
        watcher.start()
        try:
            yield
        finally:
            finished.set()
            watcher.join()

    def _watch(self, finished: threading.Event) -> None:
        limits, start = self._limits, time.monotonic()
        while not self._passed and not finished.wait(_WATCH_SECONDS):
            if time.monotonic() - start > limits.seconds:
                self._passed = f"{limits.seconds:g} seconds (--query-seconds)"
            elif self._megabytes() > limits.memory_megabytes:
                self._passed = f"{limits.memory_megabytes:g} MB of memory (--query-megabytes)"
        if self._passed:
            self._process.kill()

    def _megabytes(self) -> float:
        try:
            # On Windows, a virtual environment's python is only a launcher of the real one.
            launched = self._usage.children() if sys.platform == "win32" else []
            return sum(process.memory_info().rss for process in [self._usage, *launched]) / MEGABYTE
        except psutil.Error:
            return 0
