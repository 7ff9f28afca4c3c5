"""Worker processes on this machine."""

import os
import pickle
import shutil
import signal
import threading
import uuid
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import cloudpickle
import psutil
from loky import BrokenProcessPool, ProcessPoolExecutor

from semanno.errors import SemannoError
from semanno.parallel.pool import AHEAD_PER_WORKER, Submit, Work, answer
from semanno.parallel.tuning import tune_process

_ENVIRONMENT = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"),
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e12",  # It would take a loaded model for a leak, and restart the worker.
}


class LocalPool:
    """Unlike `multiprocessing`, loky neither forks threads nor runs the user's script again."""

    def __init__(self, jobs: int, *, is_light: bool) -> None:
        """With light work, this process is one of the `jobs`. Heavy work would use all its threads here."""
        self._size, self._is_light = jobs - 1 if is_light else jobs, is_light
        self._folder = TemporaryDirectory(prefix="semanno-", ignore_cleanup_errors=True)
        self._executor = ProcessPoolExecutor(
            self._size, initializer=_serve, initargs=[os.getpid(), self._folder.name], env=_ENVIRONMENT
        )
        self._start = self._executor.submit(int)

    def size(self) -> int:
        return self._size

    def wants_help(self, unfinished: int) -> bool:
        return self._is_light and (not self._start.done() or unfinished >= AHEAD_PER_WORKER * self._size)

    @contextmanager
    def doing(self, work: Work) -> Iterator[Submit]:
        work_file = self._saved(cloudpickle.dumps(work))

        def submit(item: bytes) -> _Exchange:
            return _Exchange(file := self._saved(item), self._executor.submit(_answer, work_file, file))

        try:
            yield submit
        except BrokenProcessPool as error:
            raise SemannoError(
                "A worker process ended unexpectedly, most likely for lack of memory. Try fewer jobs."
            ) from error

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)
        self._folder.cleanup()

    def _saved(self, content: bytes) -> Path:
        with _room_in(self._folder.name):
            (file := Path(self._folder.name, uuid.uuid4().hex)).write_bytes(content)
        return file


@dataclass(frozen=True)
class _Exchange:
    """A file with an item, and then its result. A pipe would stall the worker while this process is busy."""

    file: Path
    future: Future[None]

    def done(self) -> bool:
        return self.future.done()

    def result(self) -> bytes:
        self.future.result()
        content = self.file.read_bytes()
        self.file.unlink()
        return content


def _serve(parent: int, folder: str) -> None:
    """Ctrl-C is the parent's business, and a worker ends with it, even if it is killed."""

    def end_with_parent() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    tune_process()


def _answer(work: Path, exchange: Path) -> None:
    with exchange.open("r+b") as file:
        result = answer(_loaded(work), file.read())
        with _room_in(exchange.parent):
            file.seek(0)
            file.truncate(file.write(result))


@contextmanager
def _room_in(folder: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SemannoError(
            f"The workers' files in {folder} cannot be written ({error.strerror}). "
            "Make room there, or set TMPDIR (on Windows, TMP) to another folder."
        ) from error


@lru_cache(maxsize=8)
def _loaded(file: Path) -> Work:
    work: Work = pickle.loads(file.read_bytes())
    return work
