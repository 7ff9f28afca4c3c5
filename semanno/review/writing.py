"""Assignments in each system's upload format, and as sheets."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO, NamedTuple

import msgspec
from lxml import etree

from semanno.errors import SemannoError
from semanno.papers.writers.cells import write_csv
from semanno.review.records import Reviewer
from semanno.review.report import Match, Report, explained, score_of
from semanno.review.wording import listed

_NUMBER, _EMAIL, _NOTE = r"\d+", r"\w[\w.+'%-]*@[\w.-]+", r"[\w-]+"


class Format(NamedTuple):
    title: str
    suffix: str
    write: Callable[[Report, BinaryIO], None]


def write_assignment(report: Report, out: BinaryIO, form: str = "csv") -> None:
    """`form` is one of `FORMATS`. Nothing is written if the system could not take the ids."""
    if form not in FORMATS:
        raise SemannoError(f"“{form}” is not a format. Give one of {', '.join(FORMATS)}.")
    FORMATS[form].write(report, out)


def match_record(match: Match) -> dict[str, object]:
    return {
        "paper": match.paper.id,
        "reviewer": match.reviewer.id,
        "score": match.score,
        "topics": match.topics,
        "nearest": match.nearest,
        "bid": match.bid,
        "scored": match.is_scored,
    }


def _reasons(match: Match, separator: str) -> str:
    return separator.join(match.topics) if match.is_scored else "(no score given)"


def _matches(report: Report) -> Iterator[Match]:
    return (explained(report.matching, p, r) for p, r in report.places)


def _csv(report: Report, out: BinaryIO) -> None:
    rows = ((*report.conference.pair(place), score_of(report.matching, *place)) for place in report.places)
    write_csv(("paper", "reviewer", "score"), rows, out, mark=False)


def _jsonl(report: Report, out: BinaryIO) -> None:
    out.writelines(msgspec.json.encode(match_record(match)) + b"\n" for match in _matches(report))


def _sheet(report: Report, out: BinaryIO) -> None:
    header = ("paper", "title", "reviewer", "name", "email", "score", "shared topics", "nearest papers")
    rows = (
        (
            *(m.paper.id, m.paper.title, m.reviewer.id, m.reviewer.name, m.reviewer.email, m.score),
            *(_reasons(m, "; "), "; ".join(m.nearest)),
        )
        for m in _matches(report)
    )
    write_csv(header, rows, out)


def _table(report: Report, out: BinaryIO) -> None:
    for p in report.panels:
        paper = report.conference.submissions[p]
        lines = (f"  {m.score:5.2f}  {m.reviewer.label:<28} {_reasons(m, ', ')}" for m in report.matches(p))
        out.write("\n".join(map(str.rstrip, (f"{paper.id}  {paper.title}", *lines))).encode() + b"\n\n")


def _hotcrp(report: Report, out: BinaryIO) -> None:
    rows = _rows(report, "HotCRP", _NUMBER, "an e-mail address", _EMAIL, lambda reviewer: reviewer.email)
    _lines(["paper,action,email", *(f"{paper},primary,{email}" for paper, email, _ in rows)], out)


def _easychair(report: Report, out: BinaryIO) -> None:
    rows = _rows(report, "EasyChair", _NUMBER, "its member number", _NUMBER, lambda r: r.list_id or r.id)
    _lines((f"{member},{paper}" for paper, member, _ in rows), out)


def _cmt(report: Report, out: BinaryIO) -> None:
    root, submissions = etree.Element("assignments"), {}
    for paper, email, _ in _rows(report, "CMT", _NUMBER, "an e-mail address", _EMAIL, lambda r: r.email):
        if paper not in submissions:
            submissions[paper] = etree.SubElement(root, "submission", submissionId=paper)
        etree.SubElement(submissions[paper], "user", email=email)
    out.write(etree.tostring(root, encoding="utf-8", pretty_print=True))


def _openreview(report: Report, out: BinaryIO) -> None:
    matches: dict[str, list[dict[str, object]]] = {}
    for paper, user, score in _openreview_rows(report):
        matches.setdefault(paper, []).append({"aggregate_score": score, "user": user})
    out.write(msgspec.json.format(msgspec.json.encode(matches)) + b"\n")


def _openreview_csv(report: Report, out: BinaryIO) -> None:
    _lines((f"{paper},{user},{score}" for paper, user, score in _openreview_rows(report)), out)


def _openreview_rows(report: Report) -> list[tuple[str, str, float]]:
    def user(reviewer: Reviewer) -> str:
        return reviewer.account if reviewer.account.startswith("~") else reviewer.email

    return _rows(report, "OpenReview", _NOTE, "a profile id or e-mail address", rf"~[\w.'-]+|{_EMAIL}", user)


def _rows(
    report: Report, system: str, papers_like: str, what: str, users_like: str, user: Callable[[Reviewer], str]
) -> list[tuple[str, str, float]]:
    """The patterns also keep separators and formulas out of files that allow no quoting."""
    papers, members = report.conference.submissions, report.conference.reviewers
    if odd := [papers[p].id for p in report.panels if not re.fullmatch(papers_like, papers[p].id)]:
        raise SemannoError(f"{system} would not know these papers' ids: {listed(odd)}. Use its own export.")
    assigned = (member for member, load in zip(members, report.loads, strict=True) if load)
    if odd := [member.label for member in assigned if not re.fullmatch(users_like, user(member))]:
        raise SemannoError(f"{system} needs {what} for: {listed(odd)}. Add that to the committee's file.")
    return [(papers[p].id, user(members[r]), score_of(report.matching, p, r)) for p, r in report.places]


def _lines(lines: Iterable[str], out: BinaryIO) -> None:
    out.writelines(f"{line}\n".encode() for line in lines)


FORMATS = {
    "hotcrp": Format("HotCRP bulk assignment", "csv", _hotcrp),
    "easychair": Format("EasyChair assignment", "csv", _easychair),
    "cmt": Format("CMT assignments", "xml", _cmt),
    "openreview": Format("OpenReview matcher's JSON", "json", _openreview),
    "openreview-csv": Format("OpenReview edges", "csv", _openreview_csv),
    "sheet": Format("Sheet with names and reasons", "csv", _sheet),
    "csv": Format("Ids and scores", "csv", _csv),
    "jsonl": Format("JSON Lines with reasons", "jsonl", _jsonl),
    "table": Format("Plain text", "txt", _table),
}
