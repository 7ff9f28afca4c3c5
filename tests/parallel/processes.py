import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(module, *arguments, **options):
    options.setdefault("stderr", subprocess.DEVNULL)
    # Unbuffered, so that nothing is left to write to a killed process.
    with subprocess.Popen(
        [sys.executable, "-m", module, *map(str, arguments)], bufsize=0, **options
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def started(workers):
    """From then on, the first items of any work go to the other process."""
    processes = workers.map(lambda _: time.sleep(0.01) or os.getpid(), count())
    assert any(process != os.getpid() for process in processes)
    return workers
