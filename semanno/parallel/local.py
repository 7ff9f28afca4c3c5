"""Worker processes on this machine."""

import gc
import os
import pickle
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cloudpickle
import psutil
from loky import BrokenProcessPool, ProcessPoolExecutor

from semanno.errors import SemannoError
from semanno.parallel.parcel import Work, answer
from semanno.parallel.pool import Submit

_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}


class LocalPool:
    """Unlike `multiprocessing`, loky neither forks threads nor runs the user's script again."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._executor = ProcessPoolExecutor(
            jobs, initializer=_serve, initargs=[os.getpid(), gc.get_threshold()], env=_ONE_THREAD
        )

    def size(self) -> int:
        return self._jobs

    @contextmanager
    def doing(self, work: Work) -> Iterator[Submit]:
        with TemporaryDirectory(prefix="semanno-") as folder:
            (file := Path(folder, "work")).write_bytes(cloudpickle.dumps(work))
            try:
                yield partial(self._executor.submit, _answer, file)
            except BrokenProcessPool as error:
                raise SemannoError(
                    "A worker process ended unexpectedly, most likely for lack of memory. Try fewer jobs."
                ) from error

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)


def _serve(parent: int, gc_threshold: tuple[int, int, int]) -> None:
    """Ctrl-C is the parent's business, and a worker ends with it, even if it is killed."""

    def end_with_parent() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
        os._exit(1)

    gc.set_threshold(*gc_threshold)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _answer(work: Path, item: bytes) -> bytes:
    return answer(_loaded(work), item)


@lru_cache(maxsize=8)
def _loaded(file: Path) -> Work:
    work: Work = pickle.loads(file.read_bytes())
    return work
