"""A work as OpenAlex's API and snapshot give it."""

from typing import Any

import msgspec

from semanno.papers.building import build_paper
from semanno.papers.identifiers import identifiers_in
from semanno.papers.names import person, with_orcid
from semanno.papers.paper import Author, Paper


class _Named(msgspec.Struct):
    display_name: str | None = None
    orcid: str | None = None
    type: str | None = None


class _Authorship(msgspec.Struct):
    author: _Named | None = None
    raw_author_name: str | None = None


class _Location(msgspec.Struct):
    source: _Named | None = None
    raw_source_name: str | None = None
    landing_page_url: str | None = None


class _Ids(msgspec.Struct):
    pmid: str | None = None


class _Work(msgspec.Struct):
    id: str | None = None
    doi: str | None = None
    title: str | None = None
    display_name: str | None = None
    abstract: str | None = None
    abstract_inverted_index: dict[str, list[int]] | None = None
    publication_year: int | None = None
    type: str | None = None
    type_crossref: str | None = None
    ids: _Ids | None = None
    authorships: list[_Authorship] | None = None
    primary_location: _Location | None = None
    host_venue: _Named | None = None
    keywords: list[_Named | str] | None = None


def paper(record: dict[str, Any]) -> Paper:
    work = msgspec.convert(record, _Work, strict=False)  # pandas writes a year as 2021.0.
    location = work.primary_location or _Location()
    venue = location.source or work.host_venue or _Named(location.raw_source_name)
    words = {place: word for word, places in (work.abstract_inverted_index or {}).items() for place in places}
    return build_paper(
        "openalex",
        own_id=work.id,
        title=work.title or work.display_name,
        abstract=work.abstract or " ".join(map(words.__getitem__, sorted(words))),
        authors=map(_author, work.authorships or ()),
        year=work.publication_year,
        venue=venue.display_name,
        doi=work.doi,
        # OpenAlex assigns these itself.
        index_keywords=[
            term if isinstance(term, str) else term.display_name or "" for term in work.keywords or ()
        ],
        kind="inproceedings" if venue.type == "conference" else work.type_crossref or work.type,
        identifiers=identifiers_in(work.id, (work.ids or _Ids()).pmid, location.landing_page_url),
    )


def _author(authorship: _Authorship) -> Author | None:
    author = authorship.author or _Named()
    return with_orcid(person(author.display_name or authorship.raw_author_name or ""), author.orcid)
