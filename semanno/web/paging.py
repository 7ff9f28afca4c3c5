"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from flask import request

from semanno.review.names import folded

Item = TypeVar("Item")


class Page(NamedTuple, Generic[Item]):
    rows: Sequence[Item]
    number: int
    last: int
    is_long: bool


def paged(rows: Sequence[Item], text_of: Callable[[Item], str], *, size: int = 50) -> Page[Item]:
    """The rows that the request's `find` and `page` ask for."""
    words = set(folded(request.args.get("find", "")).split())
    found = [row for row in rows if not words or all(map(folded(text_of(row)).__contains__, words))]
    last = max(-(-len(found) // size), 1)
    number = min(max(request.args.get("page", 1, type=int), 1), last)
    return Page(found[(number - 1) * size :][:size], number, last, len(rows) > size)
