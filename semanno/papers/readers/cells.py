"""A paper from the cells of one row, by the field names of `columns.py`."""

import re
from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from semanno.papers.building import build_paper, split_terms
from semanno.papers.identifiers import identifiers_in
from semanno.papers.names import abbreviated, group, people, person, unjoined, with_orcid
from semanno.papers.paper import Author, Paper
from semanno.papers.records import split_labels

# A spreadsheet may show a year as "2,019".
_THOUSANDS = re.compile(r"(?<=^[12])[,.'\s](?=\d{3}\b)")
_SCOPUS_ID = re.compile(r"\d{6,}")


def paper_from_cells(cells: Mapping[str, str], source: str) -> Paper:
    get = cells.get
    pmid, url, topics, categories = get("pubmed", ""), get("url", ""), get("topics"), get("categories")
    identifiers = identifiers_in(get("accession"), url, get("id"))
    return build_paper(
        source,
        # Scopus's last columns are often out of line with its header, but the link has the id too.
        own_id=identifiers.get("scopus") if source == "scopus" else get("id"),
        title=get("title"),
        abstract=get("abstract"),
        keywords=split_terms(get("keywords")),
        authors=_pubmed_authors(get("authors", "")) if source == "pubmed" else _authors(cells, source),
        year=_THOUSANDS.sub("", get("year", "")),
        venue=get("venue"),
        doi=get("doi") or (url if "doi.org/" in url else None),
        index_keywords=split_terms(get("index_keywords")),
        general_terms=split_terms(get("general_terms")),
        kind=get("kind"),
        identifiers={"pubmed": pmid if pmid.isdigit() else None, **identifiers},
        topics=split_labels(topics) if topics else (),
        categories=split_labels(categories) if categories else (),
        details={
            **cells,
            "pages": get("pages") or "-".join(filter(None, (get("first_page"), get("last_page")))),
        },
    )


def _pubmed_authors(listing: str) -> list[Author | None]:
    """As in "Casbon JA, Li X; The Study Group."."""
    return [abbreviated(name.strip()) for name in re.split("[,;]", listing.removesuffix("."))]


def _parted(listing: str, source: str) -> str:
    """Outside Springer's own file, a single capital inside a word may as well be "Mary FitzGerald Smith"."""
    if ";" in listing or "\n" in listing or "," in listing.replace(", Jr", ""):
        return listing
    names = unjoined(listing)
    return "; ".join(names) if source == "springer" or len(names) > 2 else listing


def _authors(cells: Mapping[str, str], source: str) -> list[Author | None]:
    authors = people(_parted(cells["authors"], source)) if "authors" in cells else []
    scopus_ids = _SCOPUS_ID.findall(cells.get("scopus_ids") or cells.get("authors", ""))
    # The ids go by position, which proves nothing once the counts differ.
    if len(scopus_ids) == len(authors):
        authors = [
            author and replace(author, scopus_id=id_) for author, id_ in zip(authors, scopus_ids, strict=True)
        ]
    if "orcids" in cells:
        authors = _with_orcids(authors, cells["orcids"])
    if "groups" in cells:
        authors += map(group, cells["groups"].split(";"))
    return authors


def _with_orcids(authors: list[Author | None], listing: str) -> list[Author | None]:
    """Web of Science lists "Name/ORCID" for some authors, in an order and spelling of their own."""
    places = defaultdict(list)
    for place, author in enumerate(authors):
        places[_family_and_initial(author)].append(place)
    for name, _, orcid in (entry.rpartition("/") for entry in listing.split(";")):
        key = _family_and_initial(person(name.strip()))
        if key and len(found := places[key]) == 1:
            authors[found[0]] = with_orcid(authors[found[0]], orcid)
    return authors


def _family_and_initial(author: Author | None) -> str | None:
    return f"{author.family} {author.given[0]}".casefold() if author and author.given else None
