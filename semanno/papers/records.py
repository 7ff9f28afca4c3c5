"""semanno's own JSON form of a paper."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from semanno.papers.building import build_paper, split_terms
from semanno.papers.cleaning import clean_text, is_plain
from semanno.papers.identifiers import identifiers_in
from semanno.papers.names import named, people, person, with_orcid
from semanno.papers.paper import Author, Paper
from semanno.papers.problems import InputError

_Terms = list[str | None] | str | None
_ALWAYS_WRITTEN = {"id", "title", "abstract", "keywords", "authors", "year", "venue", "doi"}


class _Person(msgspec.Struct, gc=False):
    name: str | None = None
    given: str | None = None
    family: str | None = ""
    """Null, as opposed to absent, says that the name has no parts."""
    orcid: str | None = None
    scopus_id: str | int | None = None
    dblp_pid: str | None = None
    dblp_name: str | None = None


class _Label(msgspec.Struct, gc=False):
    """A topic or category as `annotate` and `predict` write it."""

    iri: str = ""
    label: str = ""


class Record(msgspec.Struct, gc=False):
    """Lenient where the meaning is plain: a number as id, a date as year, one string for a list."""

    id: str | int | None = None
    title: str | None = None
    abstract: str | None = None
    keywords: _Terms = None
    authors: list[str | _Person | None] | str | None = None
    year: int | float | str | None = None
    venue: str | None = None
    doi: str | None = None
    index_keywords: _Terms = None
    general_terms: _Terms = None
    kind: str | None = None
    identifiers: dict[str, str] | None = None
    source: Any = None
    topics: list[str | int | _Label] | str | None = None
    categories: list[str | int | _Label] | str | None = None
    details: dict[str, str] | None = None


def paper_record(paper: Paper) -> dict[str, Any]:
    """What `semanno read` prints. Fields beyond the basic ones appear only where they have a value."""
    record = {
        field: list(value) if isinstance(value, tuple) else value
        for field, value in asdict(paper).items()
        if value or field in _ALWAYS_WRITTEN
    }
    record["authors"] = [
        {field: value for field, value in asdict(author).items() if value or field in ("given", "family")}
        for author in paper.authors
    ]
    return record


def paper_from_record(mapping: Mapping[str, Any]) -> Paper:
    """The reverse of `paper_record`. One of title, abstract and keywords is enough."""
    try:
        return paper_of(msgspec.convert(mapping, Record))
    except (msgspec.ValidationError, UnicodeError) as error:
        raise InputError(f"The record is not a paper: {error}.") from error


def paper_of(record: Record) -> Paper:
    own_id = None if record.id is None else str(record.id)
    authors, year = record.authors, record.year
    return build_paper(
        record.source if isinstance(record.source, str) else "json",
        own_id,
        title=record.title,
        abstract=record.abstract,
        keywords=_terms(record.keywords) if record.keywords else (),
        authors=people(authors) if isinstance(authors, str) else _authors(authors or []),
        year=year if year is None or (isinstance(year, int) and 0 < year < 3000) else str(year),
        venue=record.venue,
        doi=record.doi,
        index_keywords=_terms(record.index_keywords) if record.index_keywords else (),
        general_terms=_terms(record.general_terms) if record.general_terms else (),
        kind=record.kind,
        identifiers=record.identifiers
        or (None if not own_id or own_id[:4] == "doi:" else identifiers_in(own_id)),
        topics=_labels(record.topics) if record.topics else (),
        categories=_labels(record.categories) if record.categories else (),
        details=record.details,
    )


def split_labels(text: str) -> list[str]:
    """Topics or categories in one field. Their labels may have commas in them."""
    return [label for label in map(str.strip, text.replace("|", ";").split(";")) if label]


def _terms(terms: list[str | None] | str) -> list[str]:
    return split_terms(terms) if isinstance(terms, str) else list(filter(None, terms))


def _labels(labels: list[str | int | _Label] | str) -> list[str]:
    if isinstance(labels, str):
        return split_labels(labels)
    return [label if type(label) is str else _label(label) for label in labels]


def _label(label: str | int | _Label) -> str:
    return label.iri or label.label if isinstance(label, _Label) else str(label)


def _authors(entries: list[str | _Person | None]) -> list[Author | None]:
    return [person(entry) if isinstance(entry, str) else _author(entry) for entry in entries if entry]


def _author(entry: _Person) -> Author | None:
    if entry.name and entry.family != "":
        author = _already_split(entry.name, entry.given or "", entry.family or "")
    else:
        author = person(entry.name) if entry.name else named(entry.given, entry.family)
    if not (author and (entry.orcid or entry.scopus_id or entry.dblp_pid or entry.dblp_name)):
        return author
    return replace(
        with_orcid(author, entry.orcid) or author,
        scopus_id=str(entry.scopus_id) if entry.scopus_id else None,
        dblp_pid=entry.dblp_pid,
        dblp_name=entry.dblp_name or author.dblp_name,
    )


def _already_split(name: str, given: str, family: str) -> Author | None:
    clean = str.strip if is_plain(name + given + family) else clean_text
    return Author(name, clean(given) or None, clean(family) or None) if (name := clean(name)) else None
