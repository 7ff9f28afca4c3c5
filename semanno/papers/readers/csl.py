"""An item of CSL-JSON, or of Crossref's JSON, which is CSL with lists in place of some strings."""

from typing import Any

import msgspec

from semanno.papers.building import build_paper, first_year, split_terms
from semanno.papers.identifiers import identifiers_in
from semanno.papers.names import group, named, person, with_orcid
from semanno.papers.paper import Author, Paper

_Text = str | int | list[str] | None


class _Name(msgspec.Struct, rename="kebab"):
    given: str | None = None
    family: str | None = None
    dropping_particle: str | None = None
    non_dropping_particle: str | None = None
    suffix: str | None = None
    literal: str | None = None
    name: str | None = None
    orcid: str | None = msgspec.field(default=None, name="ORCID")


class _Date(msgspec.Struct, rename="kebab"):
    date_parts: list[list[float | str | None]] | None = None
    raw: str | None = None
    literal: str | None = None


class _Item(msgspec.Struct, rename="kebab"):
    id: _Text = None
    type: str | None = None
    title: _Text = None
    subtitle: _Text = None
    abstract: str | None = None
    author: list[_Name | str] | None = None
    issued: _Date | str | None = None
    published: _Date | str | None = None
    published_print: _Date | None = None
    published_online: _Date | None = None
    container_title: _Text = None
    event_title: _Text = None
    keyword: str | list[str] | None = None
    subject: list[str] | str | None = None
    volume: _Text = None
    issue: _Text = None
    page: _Text = None
    publisher: _Text = None
    note: _Text = None
    doi: str | None = msgspec.field(default=None, name="DOI")
    url: str | None = msgspec.field(default=None, name="URL")
    pmid: _Text = msgspec.field(default=None, name="PMID")


def paper(record: dict[str, Any]) -> Paper:
    item = msgspec.convert(record, _Item)
    title, subtitle = _first(item.title), _first(item.subtitle)
    return build_paper(
        "crossref" if isinstance(item.title, list) else "csl",
        own_id=_first(item.id),
        title=f"{title}: {subtitle}" if subtitle and subtitle.lower() not in title.lower() else title,
        abstract=item.abstract,
        keywords=item.keyword if isinstance(item.keyword, list) else split_terms(item.keyword),
        authors=map(_author, item.author or ()),
        year=first_year(
            map(_date, (item.issued, item.published, item.published_print, item.published_online))
        ),
        venue=_first(item.container_title or item.event_title),
        doi=item.doi,
        index_keywords=item.subject if isinstance(item.subject, list) else split_terms(item.subject),
        kind=item.type,
        identifiers={"pubmed": _first(item.pmid), **identifiers_in(item.url, item.doi, _first(item.note))},
        details={
            "volume": _first(item.volume),
            "number": _first(item.issue),
            "pages": _first(item.page),
            "publisher": _first(item.publisher),
            "url": item.url,
        },
    )


def _first(value: _Text) -> str:
    if isinstance(value, list):
        return value[0] if value else ""
    return "" if value is None else str(value)


def _date(date: _Date | str | None) -> str | None:
    if not isinstance(date, _Date):
        return date
    year = date.date_parts[0][0] if date.date_parts and date.date_parts[0] else None
    return str(year) if year else date.raw or date.literal


def _author(name: _Name | str) -> Author | None:
    if isinstance(name, str):
        return person(name)
    family = name.family or ""
    for particle in filter(None, (name.non_dropping_particle, name.dropping_particle)):
        family = particle + family if particle[-1] in "'’-" else f"{particle} {family}"
    author = named(name.given, family, name.suffix) or group(name.literal or name.name or "")
    return with_orcid(author, name.orcid)
