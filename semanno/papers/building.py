"""The one way from a reader's raw fields to a clean paper."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import blake2b

from msgspec.structs import replace

from semanno.papers.cleaning import clean_abstract, clean_text, is_plain
from semanno.papers.identifiers import doi_in
from semanno.papers.kinds import kind_of
from semanno.papers.paper import Author, Paper
from semanno.papers.problems import InputError

MAX_PAPER_LENGTH = 2_000_000
"""More than a long thesis. Annotating takes about 100 bytes of memory for each character."""
_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
DETAILS = (
    *("editor", "volume", "number", "pages", "month", "edition", "series", "chapter"),
    *("publisher", "organization", "address", "isbn", "issn", "url"),
)


def build_paper(
    source: str,
    own_id: str | None = None,
    *,
    title: str | None = None,
    abstract: str | None = None,
    keywords: Iterable[str] = (),
    authors: Iterable[Author | None] = (),
    year: int | str | None = None,
    venue: str | None = None,
    doi: str | None = None,
    index_keywords: Iterable[str] = (),
    general_terms: Iterable[str] = (),
    kind: str | None = None,
    identifiers: Mapping[str, str | None] | None = None,
    topics: Iterable[str] = (),
    categories: Iterable[str] = (),
    details: Mapping[str, str | None] | None = None,
) -> Paper:
    """Clean every field. `year` may be any date, `doi` any text with one in it, `kind` any source's word."""
    title = clean_text(title) if title else ""
    abstract = clean_abstract(abstract) if abstract else None
    keywords = _terms(keywords) if keywords else ()
    if not (title or abstract or keywords):
        raise InputError("The record has no title, abstract or keywords.")
    if (length := len(title) + len(abstract or "") + len("".join(keywords))) > MAX_PAPER_LENGTH:
        raise InputError(
            f"The text has {length:,} characters, and a paper may have {MAX_PAPER_LENGTH:,}. Split it."
        )
    people = tuple(filter(None, authors))
    year = year_in(year) if isinstance(year, str) else year
    doi = doi_in(doi) if doi else None
    known = _identifiers(identifiers) if identifiers else {}
    own_id = own_id and _verbatim(own_id)
    # With a 16th keyword, Python would pass them all through a dict, at twice the cost.
    paper = Paper(
        id=own_id
        or _derived_id(doi, known, (title, abstract, keywords, [p.name for p in people], year, venue)),
        title=title,
        abstract=abstract,
        keywords=keywords,
        authors=people,
        year=year or None,
        venue=_venue(venue) if venue else None,
        doi=doi,
        index_keywords=_terms(index_keywords) if index_keywords else (),
        general_terms=_terms(general_terms) if general_terms else (),
        kind=kind_of(kind) if kind else None,
        identifiers=known,
        source=source,
        topics=_labels(topics) if topics else (),
        categories=_labels(categories) if categories else (),
    )
    return replace(paper, details=_details(details)) if details else paper


def year_in(date: str) -> int | None:
    return int(match[1]) if (match := _YEAR.search(date)) else None


def first_year(dates: Iterable[str | None]) -> int | None:
    """Passes over dates without one, such as "n.d." and "Mar"."""
    return next(filter(None, map(year_in, filter(None, dates))), None)


def split_terms(text: str | None) -> list[str]:
    """Keywords in one field. Commas part them only where nothing stronger does."""
    if not text:
        return []
    terms = text.replace("|", ";").replace("·", ";").replace("•", ";").split(";")
    if len(terms) == 1:
        terms = re.split(r",(?![^()]{0,80}\))(?!\d+-)", text) if "," in text else text.splitlines()
    return list(filter(None, map(str.strip, terms)))


def _verbatim(text: str) -> str:
    """Ids and labels stay as they are, unless they hold what cannot be printed."""
    return text if text.isprintable() else clean_text(text)


def _labels(labels: Iterable[str]) -> tuple[str, ...]:
    labels = tuple(labels)
    return labels if "".join(labels).isprintable() else tuple(map(_verbatim, labels))


def _identifiers(identifiers: Mapping[str, str | None]) -> dict[str, str]:
    return {scheme: _verbatim(value) for scheme, value in identifiers.items() if value}


@lru_cache(maxsize=1024)
def _venue(venue: str) -> str | None:
    return clean_text(venue) or None


def _terms(terms: Iterable[str]) -> tuple[str, ...]:
    terms = list(terms)
    clean = str.strip if is_plain("".join(terms)) else clean_text
    return tuple(dict.fromkeys(filter(None, map(clean, terms))))


def _details(details: Mapping[str, str | None]) -> dict[str, str]:
    return {name: clean for name in DETAILS if (value := details.get(name)) and (clean := clean_text(value))}


def _derived_id(doi: str | None, identifiers: dict[str, str], content: object) -> str:
    if doi:
        return f"doi:{doi.lower()}"
    if identifiers:
        return ":".join(min(identifiers.items()))
    return blake2b(ascii(content).encode(), digest_size=8).hexdigest()
