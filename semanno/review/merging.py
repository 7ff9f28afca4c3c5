"""One record for each submission and reviewer, from all the files that have them. The later file wins."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import asdict, replace

from semanno.review.files.cells import person_from
from semanno.review.files.lists import EASYCHAIR_LISTS
from semanno.review.names import same_name
from semanno.review.records import Reviewer, Submission, Upload

Record = TypeVar("Record", Submission, Reviewer)


def merged_submissions(uploads: Sequence[Upload]) -> list[Submission]:
    """Without a file of submissions, those that have scores."""
    papers: dict[str, Submission] = {}
    for paper in (paper for upload in uploads for paper in upload.submissions):
        papers[paper.id] = _merged(papers.get(paper.id, paper), paper)
    scored = (paper for upload in uploads if upload.scores for paper in upload.scores.papers)
    return list(papers.values()) or [Submission(id=paper) for paper in dict.fromkeys(scored)]


def merged_reviewers(uploads: Sequence[Upload]) -> list[Reviewer]:
    """Without a file of the committee, those who have scores."""
    members: dict[str, Reviewer] = {}
    by_email: dict[str, str] = {}
    for upload in sorted(uploads, key=lambda upload: upload.system == EASYCHAIR_LISTS):
        keys = [_add(member, by_email.get(member.email, member.id), members) for member in upload.reviewers]
        # Only now: within one file, two who share an address are still two.
        by_email |= {members[key].email: key for key in keys if members[key].email}
    scored = (name for upload in uploads if upload.scores for name in upload.scores.reviewers)
    return list(members.values()) or [
        Reviewer(id=name, **asdict(person_from(email=name, account=name if name[0] == "~" else "")))
        for name in dict.fromkeys(scored)
    ]


def _add(member: Reviewer, key: str, members: dict[str, Reviewer]) -> str:
    """Returns the key that they got."""
    if (known := members.get(key)) and known.email != member.email and _are_two(known, member):
        key = member.email or member.name
    elif known and known.role and member.list_id:  # The list's roles are coarser.
        member = replace(member, role="")
    members[key] = replace(_merged(members.get(key, member), member), id=key)
    return key


def _merged(earlier: Record, later: Record) -> Record:
    return replace(earlier, **{field: v for field, v in asdict(later).items() if v not in ("", (), {}, None)})


def _are_two(one: Reviewer, other: Reviewer) -> bool:
    """Two lists may both count their members from 1."""
    return bool(one.name and other.name) and not same_name(one.name, other.name)
