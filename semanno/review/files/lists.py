"""The columns of files without a header: EasyChair's lists for assignment, and OpenReview's."""

import re
from collections.abc import Sequence

from semanno.papers import InputError
from semanno.review.files.cells import identifier
from semanno.review.files.headers import Columns, kind_by_name
from semanno.review.records import Kind

EASYCHAIR_LISTS = "EasyChair lists"

_PAIRS: tuple[Kind, ...] = ("conflicts", "assigned", "locked", "forbidden")
_EASYCHAIR: dict[Kind, str] = {
    "committee": "id name email role",
    "bids": "reviewer paper bid",
    "reviewer-topics": "reviewer topic",
    "paper-topics": "paper topic",
    **dict.fromkeys(_PAIRS, "reviewer paper"),
}
_OPENREVIEW: dict[Kind, str] = {
    "committee": "reviewer",
    "loads": "reviewer max_load",
    "scores": "paper reviewer score",
    "bids": "paper reviewer bid",
    **dict.fromkeys(_PAIRS, "paper reviewer"),
    "conflicts": "paper reviewer constraint",
}
# EasyChair's two numbers cannot be told from a paper and a reviewer, except by the name that it gives.
_EASYCHAIR_PAIRS = re.compile(r"(?i)(^|[/\\])(conflict|assignment)( ?\(\d+\))?\.\w+$")


def layout_of(file: str, first: Sequence[str], kind: Kind | None) -> tuple[Kind | None, Columns, str]:
    """What the file holds, its columns and its system, from its name and first row."""
    cells = [identifier(cell.strip()) for cell in first if cell.strip()]
    accounts = [cell.startswith("~") or "@" in cell for cell in cells]
    kind = kind or kind_by_name(file)
    if accounts in ([True], [False, False, True, False]):
        kind = kind or "committee"
    elif accounts == [True, False] and cells[1].isdigit():
        kind = "loads" if kind in (None, "committee") else kind
    elif accounts == [False, True, False] and "." in cells[2]:
        kind = kind or "scores"
    is_easychair = bool(cells) and cells[0].isdigit() and not any(accounts[:2]) and kind != "scores"
    layouts = _EASYCHAIR if is_easychair else _OPENREVIEW
    if kind not in layouts:
        return None, {}, ""
    if is_easychair and kind in _PAIRS and not _EASYCHAIR_PAIRS.search(file):
        raise InputError(
            "Without a header it is unclear which number is the paper. Add the line “paper,reviewer” or "
            "“reviewer,paper” on top. EasyChair's own conflict.csv and assignment.csv need none."
        )
    fields = "reviewer paper" if kind in _PAIRS and accounts[:2] == [True, False] else layouts[kind]
    start = next(place for place, cell in enumerate(first) if cell.strip()) if cells else 0
    system = EASYCHAIR_LISTS if is_easychair else "OpenReview" if "~" in "".join(cells) else ""
    return kind, {field: [place] for place, field in enumerate(fields.split(), start)}, system
