"""From one row of a conference's table to its record."""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import asdict

from semanno.papers import InputError
from semanno.papers.building import split_terms
from semanno.papers.cleaning import clean_abstract, clean_text
from semanno.papers.records import split_labels
from semanno.review.files import cells
from semanno.review.files.headers import is_interest
from semanno.review.files.lists import EASYCHAIR_LISTS
from semanno.review.records import Kind, Link, LinkKind, Reviewer, Submission, Upload

LINKS: dict[Kind, LinkKind] = {
    "conflicts": "conflict",
    "assigned": "assigned",
    "locked": "locked",
    "forbidden": "forbidden",
}
_REVIEWS = re.compile(r"(primary|secondary|optional|external|pc|meta)?(review)?")
_GONE = re.compile(r"(?i)withdrawn|desk.?reject|deleted")


class Cells(dict[str, str]):
    """By field, for each column that the table has. Other fields are empty."""

    def __missing__(self, field: str) -> str:
        return ""


def _submission(row: Cells, upload: Upload) -> None:
    if not (title := clean_text(row["title"])) and not row["abstract"]:
        raise InputError("The row has no title or abstract.")
    submission = Submission(
        id=paper_in(row) if "paper" in row else title or row["abstract"][:60],
        title=title,
        abstract=clean_abstract(row["abstract"]) or "",
        keywords=tuple(map(clean_text, split_terms(row["keywords"]))),
        topics=tuple(map(clean_text, split_labels(row["topic"]))),
        track=clean_text(row["track"]),
        authors=cells.authors_from(
            row["authors"] or row["name"], row["author_emails"] or row["email"], row["affiliation"]
        ),
        domains=tuple(split_terms(row["domains"].lower())),
        reviews=cells.count(row["reviews"]),
        withdrawn=cells.is_yes(row["deleted"]) or bool(_GONE.match(row["status"])),
    )
    upload.submissions.append(submission)


def _author(row: Cells, upload: Upload) -> None:
    upload.authors.append((paper_in(row), cells.person_from(**_person_fields(row))))


def _paper_topic(row: Cells, upload: Upload) -> None:
    upload.paper_topics += [(paper_in(row), t) for t in split_labels(row["topic"]) if t != "<none>"]


def _reviewer_topic(row: Cells, upload: Upload) -> None:
    upload.reviewer_topics += [(reviewer_in(row), topic) for topic in split_labels(row["topic"])]


def _load(row: Cells, upload: Upload) -> None:
    if (load := cells.count(row["max_load"])) is not None:
        upload.loads.append((reviewer_in(row), load))


def _member(row: Cells, upload: Upload) -> None:
    own_id, fields = cells.identifier(row["id"] or row["reviewer"]), _person_fields(row)
    if own_id.startswith("~"):
        fields["account"] = own_id
    elif "@" in own_id:
        fields["email"] = row["email"] or own_id
    elif " " in own_id:
        fields["name"] = row["name"] or own_id
    person = cells.person_from(**fields)
    if not (own_id := own_id or person.email or person.name):
        raise InputError("The row has no name, e-mail address or id.")
    if own_id.lower() in ("total", "sum"):  # The sheet's last row, not a person.
        return
    interests = {f[6:].strip(): cells.number(v) / 2 for f, v in row.items() if v and is_interest(f)}
    reviewer = Reviewer(
        **asdict(person),
        id=own_id,
        list_id=own_id if upload.system == EASYCHAIR_LISTS else "",
        role=clean_text(row["role"]),
        tracks=tuple(split_labels(row["track"])),
        keywords=tuple(map(clean_text, split_terms(row["keywords"]))),
        topics=dict.fromkeys(split_labels(row["topic"]), 1.0) | interests,
        collaborators=tuple(split_labels(row["collaborators"].replace("\n", ";"))),
        domains=tuple(split_terms(row["domains"].lower())),
        min_load=cells.count(row["min_load"]),
        max_load=0 if cells.is_yes(row["deleted"]) else cells.count(row["max_load"]),
    )
    upload.reviewers.append(reviewer)


def _link(row: Cells, upload: Upload) -> None:
    if not row["action"].lower().startswith("clear"):
        upload.links += _links(row, upload.kind, paper_in(row), reviewer_in(row))


def _links(row: Cells, kind: Kind | None, paper: str, reviewer: str) -> Iterator[Link]:
    action, is_bid = row["action"].lower(), "bid" in row and "action" not in row
    if row["constraint"]:
        if constraint := cells.number(row["constraint"]):
            yield Link("conflict" if constraint < 0 else "locked", paper, reviewer)
    elif action == "conflict" or (is_bid and cells.is_yes(row["conflict"])):
        yield Link("conflict", paper, reviewer)
    elif is_bid or action.startswith("pref"):
        yield cells.bid(paper, reviewer, row["bid"])
    elif not _REVIEWS.fullmatch(action):
        raise InputError(f"The action “{action[:40]}” is not a review, a conflict or a preference.")
    elif not row["conflict"] or cells.is_yes(row["conflict"]):
        yield Link(LINKS[kind or "conflicts"], paper, reviewer, note=_type(row["conflict"]))


def _type(conflict: str) -> str:
    return "" if conflict.lower() in ("conflict", "yes", "true", "1", "x") else clean_text(conflict)


def _person_fields(row: Cells) -> dict[str, str]:
    return {
        f: row[f] for f in ("name", "given", "family", "email", "affiliation", "orcid", "dblp", "account")
    }


def paper_in(row: Cells) -> str:
    if not row["paper"]:
        raise InputError("The row names no paper.")
    return cells.identifier(row["paper"])


def reviewer_in(row: Cells) -> str:
    name = row["reviewer"] or row["email"] or row["name"] or f"{row['given']} {row['family']}".strip()
    if not name:
        raise InputError("The row names no reviewer.")
    return cells.identifier(name)


TAKERS: dict[Kind, Callable[[Cells, Upload], None]] = {
    "submissions": _submission,
    "authors": _author,
    "paper-topics": _paper_topic,
    "committee": _member,
    "reviewer-topics": _reviewer_topic,
    "loads": _load,
    "bids": _link,
    **dict.fromkeys(LINKS, _link),
}
"""Each adds a row's records to the upload, or raises `InputError`."""
