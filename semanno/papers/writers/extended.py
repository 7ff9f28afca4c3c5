"""A table as it was read, and what goes to the right of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from semanno.papers.rows import Row, Table


class Extended(NamedTuple):
    table: Table
    rows: list[Row]
    width: int
    added: dict[int, Sequence[object]]
    """By row number, the header's included."""

    def cells(self) -> Iterator[list[object]]:
        for row in self.rows:
            added = self.added.get(row.number, ())
            yield [*row.cells, *[""] * (self.width - len(row.cells)), *added] if added else [*row.cells]
