"""A conference's JSON: HotCRP's papers, OpenReview's notes and matches, and reviewers with their papers."""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import Annotated, Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from semanno.papers import InputError, Problem, paper_from_record
from semanno.papers.building import split_terms
from semanno.papers.cleaning import clean_abstract, clean_text
from semanno.papers.source import Source
from semanno.review.files.cells import authors_from, person_from
from semanno.review.records import Kind, Link, Person, Reviewer, Submission, Upload

Record = dict[str, Any]
_Terms = list[str] | str | None
_Count = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)] | None


class _Person(Struct):
    name: str | None = None
    given_name: str | None = None
    family_name: str | None = None
    first: str | None = None
    last: str | None = None
    email: str | None = None
    affiliation: str | None = None
    orcid: str | None = None
    dblp: str | None = None
    dblp_pid: str | None = None

    def person(self, account: str = "") -> Person:
        return person_from(
            name=self.name or "",
            given=self.given_name or self.first or "",
            family=self.family_name or self.last or "",
            email=self.email or "",
            affiliation=self.affiliation or "",
            orcid=self.orcid or "",
            dblp=self.dblp or self.dblp_pid or "",
            account=account,
        )


class _Member(_Person):
    id: str | int | None = None
    role: str | None = None
    tracks: _Terms = None
    keywords: _Terms = None
    topics: _Terms = None
    min_load: _Count = None
    max_load: _Count = None
    papers: list[Record | str] | None = None


class _Content(Struct):
    """The fields of a submission, under the names of HotCRP, OpenReview and semanno."""

    title: str | None = None
    abstract: str | None = None
    keywords: _Terms = None
    topics: _Terms | dict[str, bool] = None
    primary_area: str | None = None
    subject_areas: _Terms = None
    track: str | None = None
    reviews: _Count = None
    status: str | None = None
    venueid: str | None = None
    authors: list[_Person | str] | str | None = None
    authorids: list[str | None] | None = None
    contacts: list[_Person] | None = None
    pc_conflicts: dict[str, bool | str | int] | None = None


class _Match(Struct):
    user: str


def read_records(source: Source, records: list[Any], kind: Kind | None) -> Upload | None:
    """None if they are in none of these forms."""
    if len(records) == 1 and isinstance(records[0], dict):
        records = next(
            (v for k in ("notes", "reviewers") if isinstance(v := records[0].get(k), list)), records
        )
    first = next((record for record in records if isinstance(record, dict)), {})
    if kind == "publications" or not (form := _form(first, kind)):
        return None
    upload, take = Upload(name=source.name, kind=form[0], system=form[1]), form[2]
    for number, record in enumerate(records, 1):
        try:
            msgspec.json.encode(record)  # Half a character could never be stored.
            take(msgspec.convert(record, Record), upload)
        except (InputError, msgspec.ValidationError, UnicodeError) as error:
            upload.problems.append(source.skip(f"record {number}", f"{str(error).removesuffix('.')}."))
    return upload


def _form(first: Record, kind: Kind | None) -> tuple[Kind, str, Callable[[Record, Upload], None]] | None:
    if "pid" in first:
        return "submissions", "HotCRP", _hotcrp
    if isinstance(first.get("content"), dict):
        return "submissions", "OpenReview", _note
    if kind == "committee" or ("title" not in first and _is_member(first)):
        return "committee", "", _member
    if any(isinstance(v, list) and v and isinstance(v[0], dict) and "user" in v[0] for v in first.values()):
        return "assigned", "OpenReview", _matches
    if {"id", "title"} <= first.keys() and (kind or not first.get("year")) and "authorships" not in first:
        return "submissions", "", _own
    return None


def _is_member(record: Record) -> bool:
    return "name" in record or "email" in record or {"id", "papers"} <= record.keys()


def _hotcrp(record: Record, upload: Upload) -> None:
    if "error" in record:
        raise InputError(f"HotCRP did not export paper {record.get('pid')}: {record['error']}")
    _add_submission(record.get("pid"), record, upload)


def _note(record: Record, upload: Upload) -> None:
    content = msgspec.convert(record.get("content"), Record)
    fields = {name: v.get("value") if isinstance(v, dict) else v for name, v in content.items()}
    _add_submission(
        record.get("id"), fields | ({"status": "withdrawn"} if record.get("ddate") else {}), upload
    )


def _own(record: Record, upload: Upload) -> None:
    _add_submission(record.get("id"), record, upload)


def _add_submission(own_id: object, fields: Record, upload: Upload) -> None:
    content = msgspec.convert(fields, _Content, strict=False)
    if not isinstance(own_id, str | int) or not (content.title or content.abstract):
        raise InputError("The record needs an id, and a title or an abstract.")
    topics = (
        [t for t, on in content.topics.items() if on] if isinstance(content.topics, dict) else content.topics
    )
    status = f"{content.status} {content.venueid}".lower()
    submission = Submission(
        id=str(own_id),
        title=clean_text(content.title or ""),
        abstract=clean_abstract(content.abstract or "") or "",
        keywords=_terms(content.keywords),
        topics=(*_terms(topics), *_terms(content.subject_areas), *filter(None, [content.primary_area])),
        track=content.track or "",
        authors=tuple(author for author in _authors(content) if author != Person()),
        reviews=content.reviews,
        withdrawn=any(word in status for word in ("withdrawn", "desk_rej", "deskrej", "draft")),
    )
    upload.submissions.append(submission)
    upload.links += [
        Link("conflict", submission.id, email, note=why if isinstance(why, str) else "")
        for email, why in (content.pc_conflicts or {}).items()
        if why and why != "none"
    ]


def _authors(content: _Content) -> Iterator[Person]:
    if isinstance(content.authors, str):
        yield from authors_from(content.authors, "", "")
    listed = content.authors if isinstance(content.authors, list) else []
    for author, own_id in zip_longest(listed, content.authorids or ()):
        if isinstance(author, _Person):
            yield author.person()
        else:
            account = own_id if own_id and own_id.startswith("~") else ""
            yield person_from(name=author or "", email=own_id or "", account=account)
    yield from (contact.person() for contact in content.contacts or ())


def _member(record: Record, upload: Upload) -> None:
    member = msgspec.convert(record, _Member, strict=False)
    own_id = "" if member.id is None else str(member.id)
    person = member.person(own_id if own_id.startswith("~") else "")
    if not (own_id := own_id or person.email or person.name):
        raise InputError("The record has no name, e-mail address or id.")
    papers = []
    for entry in member.papers or ():
        try:
            papers.append(paper_from_record({"title": entry} if isinstance(entry, str) else entry))
        except InputError as error:
            upload.problems.append(Problem(upload.name, f"a paper of {own_id}", str(error)))
    reviewer = Reviewer(
        **asdict(person),
        id=own_id,
        role=member.role or "",
        tracks=_terms(member.tracks),
        keywords=_terms(member.keywords),
        topics=dict.fromkeys(_terms(member.topics), 1.0),
        min_load=member.min_load,
        max_load=member.max_load,
        papers=tuple(papers),
    )
    upload.reviewers.append(reviewer)


def _matches(record: Record, upload: Upload) -> None:
    for paper, matches in msgspec.convert(record, dict[str, list[_Match]]).items():
        upload.links += [Link("assigned", paper, match.user) for match in matches]


def _terms(terms: _Terms) -> tuple[str, ...]:
    return tuple(map(clean_text, split_terms(terms) if isinstance(terms, str) else terms or ()))
