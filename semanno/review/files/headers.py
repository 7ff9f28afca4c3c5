"""What the headers of a conference's sheets mean, and so what a sheet holds."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from semanno.papers.columns import COMMON_HEADERS, known_columns, plain
from semanno.review.records import Kind

_HEADERS = {
    "id": "id no number key citationkey citekey eid",
    "paper": "paper paperid papernumber submission submissionid submissionnumber pid noteid",
    "reviewer": "reviewer reviewerid member memberid user profileid",
    "name": "name fullname reviewername membername pcmember",
    "given": "givenname firstname first forename",
    "family": "familyname lastname last surname",
    "email": "email emailaddress revieweremail mail",
    "affiliation": "affiliation affiliations organization organisation institution",
    "account": "person",
    "orcid": "orcid orcidid",
    "dblp": "dblp dblpurl dblppid dblpid",
    "role": "role roles",
    "track": "track tracks trackname",
    "keywords": " ".join(name for name in COMMON_HEADERS["keywords"] if name != "tags")
    + " expertise interests",
    "topic": "topic topics subjectareas primarysubjectarea secondarysubjectareas",
    "collaborators": "collaborators",
    "domains": "domains domainconflicts",
    "min_load": "minload minimumload minpapers",
    "max_load": "maxload maximumload maxpapers quota load",
    "title": " ".join(COMMON_HEADERS["title"]),
    "abstract": " ".join(COMMON_HEADERS["abstract"]),
    "authors": " ".join(COMMON_HEADERS["authors"]),
    "author_emails": "authoremails authoremail emails",
    "reviews": "reviews reviewsneeded",
    "status": "status",
    "deleted": "deleted withdrawn disabled",
    "score": "score affinity similarity",
    "bid": "bid preference pref",
    "conflict": "conflict conflicttype",
    "action": "action",
}
_FIELD_OF = {name: field for field, names in _HEADERS.items() for name in names.split()}
_SYSTEMS = {
    "HotCRP": {"givenname", "conflicttype", "action", "follow", "preference"},
    "EasyChair": {"reviewssent", "membername", "person"},
    "CMT": {"primarysubjectarea", "domainconflicts", "primarycontactauthoremail"},
}
_NAMED: tuple[tuple[str, Kind], ...] = (
    (r"publications|bibliograph", "publications"),
    (r"(reviewer|committee|pc).?topic", "reviewer-topics"),
    ("topic", "paper-topics"),
    (r"conflict|constraint|\bcois?\b", "conflicts"),
    (r"bid|pref", "bids"),
    (r"score|affinit", "scores"),
    ("assign", "assigned"),
    (r"\block", "locked"),
    (r"quota|\bloads?\b|max.?papers", "loads"),
    (r"reviewer|committee|\bpc\b", "committee"),
)

Columns = dict[str, list[int]]


def columns_of(header: Sequence[str]) -> Columns:
    columns: Columns = {}
    for place, cell in enumerate(header):
        if field := "id" if cell.strip() == "#" else _FIELD_OF.get(plain(cell[:200])):
            columns.setdefault(field, []).append(place)
    return columns


def is_interest(heading: str) -> bool:
    """HotCRP has a column for each topic, with the committee's interest in it."""
    return heading.lower().startswith("topic:")


def header_score(cells: Sequence[str]) -> int:
    return len(columns_of(cells))


def is_header(cells: Sequence[str]) -> bool:
    """One known word may be data, such as the bid "conflict"."""
    fields = columns_of(cells)
    return len(fields) > 1 or not fields.keys().isdisjoint({"title", "name", "email", "reviewer"})


def system_of(header: Sequence[str]) -> str:
    names = {plain(cell[:200]) for cell in header}
    return next((system for system, own in _SYSTEMS.items() if own & names), "")


def kind_by_name(file: str) -> Kind | None:
    name = PurePosixPath(file.replace("\\", "/")).name.lower().replace("_", " ")
    return (
        "forbidden" if "forbid" in name else next((k for words, k in _NAMED if re.search(words, name)), None)
    )


def kind_by_header(header: Sequence[str], file: str) -> Kind | None:
    fields, of_papers = columns_of(header), known_columns(header, {}).keys()

    def has(*wanted: str) -> bool:
        return any(field in fields for field in wanted)

    has_person = has("reviewer", "email", "name", "family")
    if has("abstract") or (has("title") and has("authors")):
        have_appeared = {"authors", "year"} <= of_papers and not of_papers.isdisjoint({"venue", "doi"})
        return "publications" if have_appeared or kind_by_name(file) == "publications" else "submissions"
    if has("paper") and has_person:
        named = kind_by_name(file)
        of_pairs = named if named in ("conflicts", "assigned", "locked", "forbidden") else None
        telling: dict[str, Kind] = {
            "action": "assigned",
            "bid": "bids",
            "conflict": "conflicts",
            "score": of_pairs or "scores",
            "affiliation": of_pairs or "authors",
        }
        return next((kind for field, kind in telling.items() if field in fields), of_pairs)
    if has("paper") and has("topic") and (not has("title") or kind_by_name(file) == "paper-topics"):
        return "paper-topics"
    if has("reviewer") and has("topic") and not has("email", "affiliation") and "topic" in file.lower():
        return "reviewer-topics"
    if has_person:
        return "loads" if set(fields) == {"reviewer", "max_load"} else "committee"
    return "submissions" if has("title") else None
