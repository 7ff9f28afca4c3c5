"""PubMed's XML, from E-utilities or the yearly baseline."""

from semanno.papers.building import build_paper
from semanno.papers.names import group, named, with_orcid
from semanno.papers.paper import Author, Paper
from semanno.papers.problems import InputError
from semanno.papers.readers.medline import UNTRANSLATED
from semanno.papers.source import Results, Source
from semanno.papers.xml import Element, elements, text_of

_NAME_PARTS = ("LastName", "ForeName", "Initials", "Suffix", "CollectiveName", "Identifier")


def read(source: Source) -> Results:
    return source.convert(elements(source, ("PubmedArticle", "PubmedBookArticle")), _paper)


def _paper(record: Element) -> Paper:
    citation = next(record.iterchildren("MedlineCitation", "BookDocument"), None)
    if citation is None:
        raise InputError("The record has no citation in it.")
    article = next(citation.iterchildren("Article"), citation)
    pmid = citation.findtext("PMID")
    date = next(article.iter("PubDate"), None)
    title = text_of(article.find("ArticleTitle"))
    if title in UNTRANSLATED:
        title = text_of(article.find("VernacularTitle")) or text_of(article.find("Book/BookTitle")) or title
    sections = list(article.iter("AbstractText")) or citation.findall("OtherAbstract[1]/AbstractText")
    authors = article.findall("AuthorList/Author") or article.findall("Book/AuthorList[@Type='authors']/*")
    return build_paper(
        "pubmed",
        own_id=pmid,
        title=title,
        abstract=" ".join(map(_section, sections)),
        keywords=map(text_of, citation.iter("Keyword")),
        index_keywords=map(text_of, citation.iter("DescriptorName")),
        authors=[_author(author) for author in authors if author.get("ValidYN") != "N"],
        year=None if date is None else date.findtext("Year") or date.findtext("MedlineDate"),
        venue=article.findtext("Journal/Title") or article.findtext("Book/BookTitle"),
        # The paths are exact because the references further down have DOIs too.
        doi=record.findtext("*/ArticleIdList/ArticleId[@IdType='doi']")
        or article.findtext("ELocationID[@EIdType='doi']"),
        kind="incollection" if article is citation else "article",
        identifiers={"pubmed": pmid},
    )


def _section(section: Element) -> str:
    label = section.get("Label", "UNLABELLED")
    return text_of(section) if label == "UNLABELLED" else f"{label}: {text_of(section)}"


def _author(author: Element) -> Author | None:
    parts = {child.tag: text_of(child) for child in author.iterchildren(*_NAME_PARTS)}
    if "CollectiveName" in parts:
        return group(parts["CollectiveName"])
    given = parts.get("ForeName") or parts.get("Initials")
    orcid = author.findtext("Identifier[@Source='ORCID']") if "Identifier" in parts else None
    return with_orcid(named(given, parts.get("LastName"), parts.get("Suffix")), orcid)
