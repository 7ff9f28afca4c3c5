"""A line of arXiv's metadata snapshot."""

from typing import Any

import msgspec

from semanno.papers.building import build_paper
from semanno.papers.names import named, people
from semanno.papers.paper import Paper


class _Version(msgspec.Struct):
    created: str | None = None


class _Entry(msgspec.Struct):
    id: str | None = None
    title: str | None = None
    abstract: str | None = None
    authors: str | None = None
    authors_parsed: list[list[str]] | None = None
    doi: str | None = None
    categories: str | list[str] | None = None
    versions: list[_Version | str] | None = None
    update_date: str | None = None


def paper(record: dict[str, Any]) -> Paper:
    entry = msgspec.convert(record, _Entry)
    first = entry.versions[0] if entry.versions else None
    parsed = [named(name[1], name[0], *name[2:3]) for name in entry.authors_parsed or () if len(name) > 1]
    categories = " ".join(entry.categories) if isinstance(entry.categories, list) else entry.categories or ""
    return build_paper(
        "arxiv",
        own_id=entry.id,
        title=entry.title,
        abstract=entry.abstract,
        authors=parsed or people(" ".join((entry.authors or "").split())),
        year=first.created if isinstance(first, _Version) else entry.update_date,
        venue="arXiv",
        doi=entry.doi,
        kind="preprint",
        identifiers={"arxiv": entry.id},
        categories=categories.split(),
    )
