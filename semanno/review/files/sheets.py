"""A conference's tables, with or without a header."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain

import numpy as np
from msgspec.structs import asdict

from semanno.papers import InputError
from semanno.papers.building import split_terms
from semanno.papers.cleaning import clean_abstract, clean_text
from semanno.papers.readers.sheet import read_rows
from semanno.papers.reading import only_papers
from semanno.papers.records import split_labels
from semanno.papers.rows import Row, Table
from semanno.papers.source import Source
from semanno.review.files import cells
from semanno.review.files.headers import Columns, columns_of, is_header, kind_by_header, system_of
from semanno.review.files.lists import EASYCHAIR_LISTS, layout_of
from semanno.review.records import (
    MOST_PAIRS,
    TOO_MANY_PAIRS,
    Kind,
    Link,
    LinkKind,
    Reviewer,
    Scores,
    Submission,
    Upload,
)

Cells = Mapping[str, str]

_LINKS: dict[Kind, LinkKind] = {
    "conflicts": "conflict",
    "assigned": "assigned",
    "locked": "locked",
    "forbidden": "forbidden",
}
_NEEDED: dict[Kind, tuple[str, ...]] = {
    "submissions": ("title",),
    "authors": ("paper",),
    "paper-topics": ("paper", "topic"),
    "reviewer-topics": ("topic",),
    "loads": ("max_load",),
    "bids": ("paper", "bid"),
    "scores": ("paper", "score"),
    **dict.fromkeys(_LINKS, ("paper",)),
}
_REVIEWS = re.compile(r"(primary|secondary|optional|external|pc|meta)?(review)?")
_GONE = re.compile(r"(?i)withdrawn|desk.?reject|deleted")


def read_table(source: Source, table: Table, kind: Kind | None) -> Upload:
    header = table.header.cells
    rows: Iterable[Row] = table.filled()
    if is_header(header):
        columns, system = columns_of(header), system_of(header)
        kind = kind or kind_by_header(header, source.name)
    else:
        # A row with one cell above wider ones is a title.
        above = (row for row in table.above if sum(map(bool, row.cells)) > 1)
        rows = chain(above, [table.header], rows)
        kind, columns, system = layout_of(source.name, header, kind)
    headers = f"Its first row is: {', '.join(cell[:40] for cell in header[:30])}."
    if kind is None:
        raise InputError(f"It is unclear what this table holds. {headers} Say what it holds, or rename it.")
    if kind == "publications":
        upload = Upload(name=source.name, kind=kind)
        upload.publications += only_papers(read_rows(source, table, rows), upload.problems.append)
        return upload
    if kind != "committee" and "id" in columns:
        columns.setdefault("paper", columns["id"])
    if "abstract" in columns:
        columns.setdefault("title", [])
    if missing := [field for field in _NEEDED.get(kind, ()) if field not in columns]:
        raise InputError(f"A table of {kind} needs a column “{missing[0]}”. {headers}")
    reader = _Reader(Upload(name=source.name, kind=kind, system=system), columns, table)
    for row in rows:
        try:
            reader.add(row)
        except InputError as error:
            reader.upload.problems.append(source.skip(f"{table.unit} {row.number}", str(error)))
    return reader.finished()


class _Reader:
    def __init__(self, upload: Upload, columns: Columns, table: Table) -> None:
        header = table.header.cells
        self.upload, self._width, self._has_decimal_commas = upload, len(header), table.separator == ";"
        self._columns = columns | {
            cell: [place] for place, cell in enumerate(header) if cell.lower().startswith("topic:")
        }
        self._papers: dict[str, int] = {}
        self._reviewers: dict[str, int] = {}
        self._places, self._scores = array("I"), array("f")
        takers: dict[Kind | None, Callable[[Cells], None]] = {
            "submissions": self._submission,
            "authors": self._author,
            "paper-topics": self._paper_topic,
            "committee": self._member,
            "reviewer-topics": self._reviewer_topic,
            "loads": self._load,
            "scores": self._score,
        }
        self._take = takers.get(upload.kind, self._link)

    def add(self, row: Row) -> None:
        if row.fault:
            raise InputError(row.fault)
        if any(map(str.strip, row.cells[self._width :])):
            raise InputError(
                f"The row has {len(row.cells)} cells, not {self._width}. Quote text with separators."
            )
        if not all(map(str.isascii, row.cells)) and re.search("[\udc80-\udcff]", "".join(row.cells)):
            raise InputError("The row has bytes that are not text. Save the file as UTF-8.")
        fields: dict[str, str] = defaultdict(str)
        for field, places in self._columns.items():
            for place in places:
                if place < len(row.cells) and (value := row.cells[place].strip()):
                    value = value[1:] if value[0] == "'" and value[1:2] in tuple("=+-@") else value
                    fields[field] = f"{fields[field]};{value}" if field == "topic" else fields[field] or value
        self._take(fields)

    def finished(self) -> Upload:
        if self._scores:
            if len(self._papers) * len(self._reviewers) > MOST_PAIRS:
                raise InputError(TOO_MANY_PAIRS)
            matrix = np.full((len(self._papers), len(self._reviewers)), np.nan, dtype="<f4")
            places = np.reshape(self._places, (-1, 2))
            matrix[tuple(places.T)] = self._scores
            for p, r in places[matrix[tuple(places.T)] != self._scores][:1].tolist():
                paper, reviewer = list(self._papers)[p], list(self._reviewers)[r]
                raise InputError(
                    f"Paper {paper} and reviewer {reviewer} have two different scores. Keep one."
                )
            self.upload.scores = Scores(list(self._papers), list(self._reviewers), matrix.tobytes())
        return self.upload

    def _submission(self, row: Cells) -> None:
        if not (title := clean_text(row["title"])) and not row["abstract"]:
            raise InputError("The row has no title or abstract.")
        submission = Submission(
            id=_paper(row) if "paper" in self._columns else title or row["abstract"][:60],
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
        self.upload.submissions.append(submission)

    def _author(self, row: Cells) -> None:
        self.upload.authors.append((_paper(row), cells.person_from(**_person_fields(row))))

    def _paper_topic(self, row: Cells) -> None:
        self.upload.paper_topics += [(_paper(row), t) for t in split_labels(row["topic"]) if t != "<none>"]

    def _reviewer_topic(self, row: Cells) -> None:
        self.upload.reviewer_topics += [(_reviewer(row), topic) for topic in split_labels(row["topic"])]

    def _load(self, row: Cells) -> None:
        if (load := cells.count(row["max_load"])) is not None:
            self.upload.loads.append((_reviewer(row), load))

    def _member(self, row: Cells) -> None:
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
        interests = {f[6:].strip(): cells.number(v) / 2 for f, v in row.items() if f[:6].lower() == "topic:"}
        reviewer = Reviewer(
            **asdict(person),
            id=own_id,
            list_id=own_id if self.upload.system == EASYCHAIR_LISTS else "",
            role=clean_text(row["role"]),
            tracks=tuple(split_labels(row["track"])),
            keywords=tuple(map(clean_text, split_terms(row["keywords"]))),
            topics=dict.fromkeys(split_labels(row["topic"]), 1.0) | interests,
            collaborators=tuple(split_labels(row["collaborators"].replace("\n", ";"))),
            domains=tuple(split_terms(row["domains"].lower())),
            min_load=cells.count(row["min_load"]),
            max_load=0 if cells.is_yes(row["deleted"]) else cells.count(row["max_load"]),
        )
        self.upload.reviewers.append(reviewer)

    def _score(self, row: Cells) -> None:
        text = row["score"].replace(",", ".") if self._has_decimal_commas else row["score"]
        paper, reviewer, score = _paper(row), _reviewer(row), cells.number(text)
        self._places.append(self._papers.setdefault(paper, len(self._papers)))
        self._places.append(self._reviewers.setdefault(reviewer, len(self._reviewers)))
        self._scores.append(score)

    def _link(self, row: Cells) -> None:
        if not row["action"].lower().startswith("clear"):
            self.upload.links += self._links(row, _paper(row), _reviewer(row))

    def _links(self, row: Cells, paper: str, reviewer: str) -> Iterator[Link]:
        action, is_bid = row["action"].lower(), "bid" in self._columns and "action" not in self._columns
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
            yield Link(_LINKS[self.upload.kind or "conflicts"], paper, reviewer, note=_type(row["conflict"]))


def _type(conflict: str) -> str:
    return "" if conflict.lower() in ("conflict", "yes", "true", "1", "x") else clean_text(conflict)


def _person_fields(row: Cells) -> dict[str, str]:
    return {
        f: row[f] for f in ("name", "given", "family", "email", "affiliation", "orcid", "dblp", "account")
    }


def _paper(row: Cells) -> str:
    if not row["paper"]:
        raise InputError("The row names no paper.")
    return cells.identifier(row["paper"])


def _reviewer(row: Cells) -> str:
    name = row["reviewer"] or row["email"] or row["name"] or f"{row['given']} {row['family']}".strip()
    if not name:
        raise InputError("The row names no reviewer.")
    return cells.identifier(name)
