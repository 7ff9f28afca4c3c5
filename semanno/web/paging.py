"""Long lists, a page at a time."""

import math
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from flask import request

from semanno.review.names import match_key

Item = TypeVar("Item")


class Page(NamedTuple, Generic[Item]):
    rows: Sequence[Item]
    number: int
    last: int
    is_long: bool


def paged(rows: Sequence[Item], text_of: Callable[[Item], str], *, size: int = 50) -> Page[Item]:
    """The rows that the request's `find` and `page` ask for."""
    words = set(match_key(request.args.get("find", "")).split())
    found = [row for row in rows if all(map(match_key(text_of(row)).__contains__, words))] if words else rows
    return page_of_rows(found, size)._replace(is_long=len(rows) > size)


def page_of_rows(rows: Sequence[Item], size: int) -> Page[Item]:
    """Those that the request's `page` asks for."""
    last = max(math.ceil(len(rows) / size), 1)
    number = min(max(request.args.get("page", 1, type=int), 1), last)
    return Page(rows[(number - 1) * size : number * size], number, last, last > 1)
