"""Workers of a Dask cluster. They need the same semanno, and no file of this machine."""

import hashlib
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from semanno.errors import SemannoError, needs_extra
from semanno.parallel.parcel import Parcel
from semanno.parallel.pool import Submit, Work, answer
from semanno.parallel.tuning import tune_process
from semanno.text.vector_cache import confined_to

with needs_extra("dask", "Running on a Dask cluster"):
    from distributed import Client, KilledWorker, WorkerPlugin, get_worker
    from distributed.comm.core import CommClosedError

_COUNT_EVERY_SECONDS = 2
_SAME_SEMANNO = "Install the same semanno, with the extra `dask`, for the scheduler and every worker."


class ClusterPool:
    def __init__(self, address: str, on_wait: Callable[[], None] | None) -> None:
        self._address = address
        try:
            self._client: Any = Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise SemannoError(
                f"No Dask scheduler answers at {address} ({error}). "
                "Give the address that `dask scheduler` prints, such as tcp://10.0.0.1:8786."
            ) from error
        self._threads, self._counted = 0, 0.0
        self._on_wait = on_wait
        self.wait_for_a_worker()

    def wait_for_a_worker(self) -> None:
        if not self._count_threads():
            if self._on_wait:
                self._on_wait()
            self._client.wait_for_workers(1)

    def size(self) -> int:
        """Workers come and go, as on SLURM."""
        if time.monotonic() > self._counted + _COUNT_EVERY_SECONDS:
            self._threads, self._counted = self._count_threads(), time.monotonic()
        return max(1, self._threads)

    def wants_help(self, unfinished: int) -> bool:
        """The command may run on a login node."""
        return False

    @contextmanager
    def doing(self, work: Work) -> Iterator[Submit]:
        """As a plugin, `work` also reaches workers that join or restart later."""
        client, name = self._client, f"semanno {self._client.id} {uuid.uuid4().hex}"
        try:
            self._check_versions()
            for abandoned in client.run_on_scheduler(_abandoned_plugins):
                client.unregister_worker_plugin(abandoned)
            client.register_plugin(_Delivery(Parcel.of(work), _source_digest()), name=name)
            yield lambda item: _Task(client.submit(_answer, name, item, pure=False), self)
        except KilledWorker as error:
            raise SemannoError(
                "The same papers ended several workers, most likely for lack of memory. Give each 1 GB."
            ) from error
        except (CancelledError, CommClosedError) as error:
            raise SemannoError(f"The connection to the scheduler at {self._address} was lost.") from error
        finally:
            if client.status == "running":
                with suppress(OSError, KeyError):
                    client.unregister_worker_plugin(name)

    def close(self) -> None:
        self._client.close()

    def _count_threads(self) -> int:
        return sum(self._client.nthreads().values())

    def _check_versions(self) -> None:
        try:
            self._client.run_on_scheduler(_source_digest)
            self._client.run(_source_digest)
        except ImportError as error:
            raise SemannoError(f"The cluster cannot run semanno ({error}). {_SAME_SEMANNO}") from error


@dataclass(frozen=True)
class _Task:
    future: Any
    pool: ClusterPool

    def done(self) -> bool:
        return bool(self.future.done())

    def result(self) -> bytes:
        while True:
            with suppress(TimeoutError):
                return bytes(self.future.result(timeout=_COUNT_EVERY_SECONDS))
            self.pool.wait_for_a_worker()


class _Delivery(WorkerPlugin):
    def __init__(self, parcel: Parcel, source_digest: str) -> None:
        self._parcel = parcel
        self._source_digest = source_digest
        self.work: Work | None = None

    def setup(self, worker: Any) -> None:
        self._folder = TemporaryDirectory(prefix="semanno-", dir=worker.local_directory)
        if self._source_digest == _source_digest():
            self.work = self._parcel.opened_in(Path(self._folder.name))
        del self._parcel
        tune_process()

    def teardown(self, worker: Any) -> None:
        self.work = None
        self._folder.cleanup()


def _answer(name: str, item: bytes) -> bytes:
    worker: Any = get_worker()
    if (work := worker.plugins[name].work) is None:
        raise SemannoError(f"The worker {worker.address} has another version of semanno. {_SAME_SEMANNO}")
    with confined_to(None):  # A cache would leave traces of the papers, perhaps on a network disk.
        return answer(work, item)


def _abandoned_plugins(dask_scheduler: Any) -> list[str]:
    """A client that was killed has left its own."""
    ours = [name for name in dask_scheduler.worker_plugins if name.startswith("semanno ")]
    return [name for name in ours if name.split()[1] not in dask_scheduler.clients]


def _source_digest() -> str:
    """Two commits may have one version number, and give different topics."""
    files = sorted(Path(__file__).parents[1].rglob("*.py"), key=lambda file: file.parts)
    return hashlib.sha256("".join(file.read_text("utf-8") for file in files).encode()).hexdigest()
