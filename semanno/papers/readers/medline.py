"""PubMed's text format, also known as MEDLINE and nbib."""

from semanno.papers.building import build_paper
from semanno.papers.names import abbreviated, group, person, with_orcid
from semanno.papers.paper import Author, Paper
from semanno.papers.source import Results, Source
from semanno.papers.tagged import Tags, read_tagged

UNTRANSLATED = ("", "[Not Available].", "[In Process Citation].")
"""What PubMed has for a title that it knows only in the paper's own language."""


def read(source: Source) -> Results:
    tag = r"(?=.{4}[-–])([A-Z][A-Z0-9]+)[^\S\n]*[-–]"
    return read_tagged(source, _paper, tag=tag, start="PMID")


def _paper(tags: Tags) -> Paper:
    pmid = tags.first("PMID")
    title = tags.first("TI", "BTI")
    return build_paper(
        "pubmed",
        own_id=pmid,
        title=tags.first("TT") or title if title in UNTRANSLATED else title,
        abstract=tags.first("AB", "OAB"),
        keywords=[term.lstrip("*") for term in tags.all("OT")],
        index_keywords=[heading.partition("/")[0].lstrip("*") for heading in tags.all("MH")],
        authors=_authors(tags),
        year=tags.first("DP"),
        venue=tags.first("JT", "TA"),
        doi=next((value for value in tags.all("LID", "AID") if value.endswith("[doi]")), None),
        kind="incollection" if tags.first("BTI") else "article",
        identifiers={"pubmed": pmid},
        details={"volume": tags.first("VI"), "number": tags.first("IP"), "pages": tags.first("PG")},
    )


def _authors(tags: Tags) -> list[Author | None]:
    """A full name (FAU) is followed by its short form (AU), which older records have alone, and its ORCID."""
    authors: list[Author | None] = []
    previous = ""
    for tag, value in tags.fields:
        if tag == "CN":
            authors.append(group(value))
        elif tag == "FAU" or (tag == "AU" and previous != "FAU"):
            authors.append(person(value) if "," in value else abbreviated(value))
        elif tag == "AUID" and authors and "ORCID" in value:
            authors[-1] = with_orcid(authors[-1], value)
        previous = tag
    return authors
