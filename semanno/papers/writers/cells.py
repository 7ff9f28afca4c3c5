"""CSV that a spreadsheet program opens correctly and safely."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import BinaryIO

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_HARMLESS = re.compile(r"-+|[+-]?\d+([.,]\d+)?([eE][+-]?\d+)?%?")


def write_csv(
    header: Sequence[object],
    rows: Iterable[Sequence[object]],
    out: BinaryIO,
    *,
    separator: str = ",",
    mark: bool = True,
) -> None:
    """UTF-8. None is an empty cell, and `out` stays open.

    Excel needs the byte-order `mark`. Standard output, which programs read, never gets it.
    """
    mark = mark and getattr(out, "name", None) != "<stdout>"
    writer = csv.writer(codecs.getwriter("utf-8-sig" if mark else "utf-8")(out), delimiter=separator)
    writer.writerows([_inert(cell) for cell in row] for row in chain([header], rows))


def _inert(cell: object) -> object:
    """A leading apostrophe keeps text from being run as a formula."""
    if isinstance(cell, str) and _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell):
        return f"'{cell}"
    return cell
