"""Where the marks of a chart go, in per cent of its size, so that it fits any width with legible text."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

_MOST_YEARS = 60


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Point(NamedTuple):
    x: float
    y: float


WHOLE = Box(0, 0, 100, 100)


def columns(counts: Mapping[int, int], axis: Mapping[int, int]) -> dict[int, Box]:
    """A column for each year from the first to the last of `axis`. A stray early year is left off."""
    last = max(axis)
    years = range(min(year for year in axis if year > last - _MOST_YEARS), last + 1)
    step, most = 100 / len(years), max(counts.values(), default=1)
    width = min(0.8 * step, 12)
    heights = (100 * counts.get(year, 0) / most for year in years)
    return {
        year: Box((place + 0.5) * step - width / 2, 100 - height, width, height)
        for place, (year, height) in enumerate(zip(years, heights, strict=True))
    }


def tiles(sizes: Sequence[float], flatness: float, box: Box = WHOLE) -> Iterator[Box]:
    """A treemap: it halves the sizes, which come largest first, and then each half.

    The halves lie side by side in a box whose width is over `flatness` times its height.
    """
    if len(sizes) < 2:
        yield from [box] * len(sizes)
        return
    cut = min(range(1, len(sizes)), key=lambda cut: abs(sum(sizes[:cut]) - sum(sizes[cut:])))
    share, (x, y, width, height) = sum(sizes[:cut]) / sum(sizes), box
    if width > height * flatness:
        first, rest = Box(x, y, width * share, height), Box(x + width * share, y, width * (1 - share), height)
    else:
        first, rest = (
            Box(x, y, width, height * share),
            Box(x, y + height * share, width, height * (1 - share)),
        )
    yield from tiles(sizes[:cut], flatness, first)
    yield from tiles(sizes[cut:], flatness, rest)


def ring(count: int) -> list[Point]:
    """Two arcs about the centre. The points of each are at even heights, so their names never overlap."""
    points = []
    for side, many in ((-1, (count + 1) // 2), (1, count // 2)):
        for place in range(many):
            down = (2 * place + 1) / many - 1
            points.append(Point(50 + side * (20 + 13 * math.sqrt(1 - down**2)), 47 + 48 * down))
    return points
