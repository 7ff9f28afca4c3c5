"""Lines that belong together, by their size and position."""

from collections.abc import Iterator

from semanno.papers.readers.pdf.lines import Line

SAME_SIZE = 0.6


def blocks_of(lines: list[Line]) -> Iterator[list[Line]]:
    """Runs of lines of one size that follow each other closely."""
    block: list[Line] = []
    for line in lines:
        if block and not (is_same_size(line, block[0]) and follows(line, block[-1], within=2.2)):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def follows(line: Line, before: Line, *, within: float) -> bool:
    """`within` is in multiples of the size of type."""
    return -2 < before.y - line.y < within * line.size


def is_same_size(line: Line, other: Line) -> bool:
    return abs(line.size - other.size) < SAME_SIZE
