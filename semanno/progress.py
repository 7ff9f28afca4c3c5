"""Progress bars, on standard error."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def tracked(items: Iterable[Item], task: str, *, unit: str, total: int | None = None) -> Iterable[Item]:
    """`items`, with a bar once they have taken a second. A log file gets an update every ten."""
    interval = 0.2 if sys.stderr.isatty() else 10
    return tqdm(items, desc=task, unit=f" {unit}", total=total, delay=1, mininterval=interval, leave=False)
