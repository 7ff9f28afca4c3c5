"""Time and memory, of a call or of a command with its workers."""

import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def command(*arguments: object) -> tuple[float, float]:
    """The seconds of a semanno command, and the peak of its processes' resident megabytes together."""
    start, peaks, ended = time.perf_counter(), [0], threading.Event()
    words = [sys.executable, "-m", "semanno", *map(str, arguments)]
    process = psutil.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)

    def watch() -> None:
        while not ended.wait(0.25):
            with suppress(psutil.Error):
                peaks.append(sum(each.memory_info().rss for each in (process, *process.children())))

    threading.Thread(target=watch).start()
    _, messages = process.communicate()
    took = time.perf_counter() - start
    ended.set()
    if process.returncode:
        sys.exit(f"semanno {arguments[0]} ended with status {process.returncode}: {messages}")
    return took, max(peaks) / 2**20


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 2**20


def peak_memory() -> int:
    """Of this process, in bytes."""
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
