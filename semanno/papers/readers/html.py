"""A paper's web page: its citation meta tags, and where those are missing, what the page shows."""

import re
from collections.abc import Iterable, Iterator
from typing import cast

from lxml import etree

from semanno.papers.building import build_paper, split_terms
from semanno.papers.declarations import declared_encoding, without_declaration
from semanno.papers.decoding import Text
from semanno.papers.identifiers import identifiers_in
from semanno.papers.names import people, person, with_orcid
from semanno.papers.paper import Author
from semanno.papers.problems import InputError
from semanno.papers.source import MAX_RECORD_SIZE, Results, Source
from semanno.papers.xml import Element, text_of

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_NAMED_ABSTRACT = "[contains(translate(concat(@class, @id), 'ABSTRC', 'abstrc'), 'abstract')]"
_MARKED = f"//body//*[not(self::a or self::button)]{_NAMED_ABSTRACT}"
_KEYWORDS_LINE = re.compile(r"\bKey ?words:")
_SHORTEST_ABSTRACT = 40


def read(source: Source) -> Results:
    text = Text(source, declared=declared_encoding(source))
    yield from text.notes()
    markup = without_declaration(text.whole(MAX_RECORD_SIZE))
    page = etree.HTML(markup.encode(), etree.HTMLParser(encoding="utf-8"))
    if page is None:
        raise InputError("The page is empty.")
    etree.strip_elements(page, "script", "style", "nav", with_tail=False)
    for block in page.iter("p", "div", "br", "li", "h1", "h2", "h3", "h4"):
        block.tail = f" {block.tail or ''}"
    tags = [
        (_tag_name(tag), content) for tag in page.iter("meta") if (content := tag.get("content", "").strip())
    ]

    def every(*names: str) -> list[str]:
        """The values of the first of these tags that the page has."""
        return next(filter(None, ([value for tag, value in tags if tag == name] for name in names)), [])

    def first(*names: str) -> str:
        return next(iter(every(*names)), "")

    conference = first("citation_conference_title", "citation_conference")
    journal = first("citation_journal_title", "prism.publicationname")
    yield build_paper(
        "html",
        title=first("citation_title", "dc.title", "og:title")
        or text_of(page.find(".//h1")).strip()
        or page.findtext(".//title"),
        abstract=first("citation_abstract", "dc.abstract")
        or _shown_abstract(page)
        or first("dc.description", "og:description", "description")
        # A publisher's page that hides the abstract has only notices in its paragraphs.
        or (None if first("citation_title") else " ".join(map(text_of, page.iter("p")))),
        keywords=[
            term
            for value in every("citation_keywords", "citation_keyword", "dc.subject", "keywords")
            for term in split_terms(value)
        ],
        authors=_cited_authors(tags) or people("; ".join(every("citation_authors", "dc.creator", "author"))),
        year=first(
            "citation_publication_date",
            "citation_date",
            "citation_year",
            "citation_online_date",
            "dc.date",
            "dc.issued",
        ),
        venue=conference or journal or first("citation_inbook_title"),
        doi=" ".join(every("citation_doi", "prism.doi", "dc.identifier")),
        kind="inproceedings" if conference else "article" if journal else None,
        identifiers={
            "pubmed": first("citation_pmid"),
            **identifiers_in(f"arXiv:{first('citation_arxiv_id')}"),
        },
    )


def _tag_name(meta: Element) -> str:
    name = (meta.get("name") or meta.get("property") or "").lower()
    return name.removeprefix("bepress_").replace("dcterms.", "dc.")


def _cited_authors(tags: list[tuple[str, str]]) -> list[Author | None]:
    authors: list[Author | None] = []
    for name, value in tags:
        if name == "citation_author":
            authors += people(value) if ";" in value else [person(value)]
        elif name == "citation_author_orcid" and authors:
            authors[-1] = with_orcid(authors[-1], value)
    return authors


def _shown_abstract(page: Element) -> str:
    for passage in _passages(page):
        text = re.sub(r"(?i)\Aabstract\b[:.]?", "", " ".join(map(text_of, passage)).strip())
        if len(text) >= _SHORTEST_ABSTRACT:
            return _KEYWORDS_LINE.split(text)[0]
    return ""


def _passages(page: Element) -> Iterator[Iterable[Element]]:
    """What may be the abstract, the best first. A box of that name often holds highlights too."""
    for heading in page.iter(*_HEADINGS):
        if text_of(heading).strip().rstrip(":").lower() == "abstract":
            yield _section_under(heading)
    yield from ([element] for element in cast(list[Element], page.xpath(_MARKED)))


def _section_under(heading: Element) -> Iterator[Element]:
    """All that follows it in an abstract's box. Elsewhere one element, paragraphs and lesser headings."""
    is_boxed = heading.xpath(f"boolean(parent::*[not(self::body)]{_NAMED_ABSTRACT})")
    lesser = _HEADINGS[_HEADINGS.index(str(heading.tag)) + 1 :]
    for place, element in enumerate(heading.itersiblings("*")):
        is_inside = element.tag in ("p", *lesser) or (
            (is_boxed or not place) and element.tag not in _HEADINGS
        )
        if not is_inside or text_of(element).strip().lower() in ("keywords", "key words"):
            return
        yield element
