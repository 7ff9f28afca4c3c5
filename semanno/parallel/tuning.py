"""Settings for a process that is semanno's own and works through batches. A library must not force them."""

import ctypes
import gc
import platform

# M_TRIM_THRESHOLD, M_TOP_PAD and M_MMAP_THRESHOLD
_MALLOC_SETTINGS = {-1: 256 << 20, -2: 64 << 20, -3: 32 << 20}


def tune_process() -> None:
    gc.set_threshold(50_000)  # A batch makes many lists and no cycles, so frequent searches are wasted.
    # Keep freed arrays for the next batch. Dask returns each to the system, which takes twice as long.
    if platform.libc_ver()[0] == "glibc":
        for setting, size in _MALLOC_SETTINGS.items():
            ctypes.CDLL(None).mallopt(setting, size)
