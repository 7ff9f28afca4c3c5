"""The Atom feed of arXiv's API."""

from semanno.papers.building import build_paper
from semanno.papers.identifiers import identifiers_in
from semanno.papers.names import person
from semanno.papers.paper import Paper
from semanno.papers.problems import InputError
from semanno.papers.source import Results, Source
from semanno.papers.xml import Element, elements, text_of


def read(source: Source) -> Results:
    return source.convert(elements(source, ["{*}entry"]), _paper)


def _paper(entry: Element) -> Paper:
    fields = {str(child.tag).rpartition("}")[2]: child for child in entry}
    link, summary = text_of(fields.get("id")).strip(), text_of(fields.get("summary"))
    if "/api/errors" in link:
        raise InputError(f"arXiv answered with an error: {summary.strip()}")
    identifiers = identifiers_in(link)
    return build_paper(
        "arxiv",
        own_id=identifiers.get("arxiv", link),
        title=text_of(fields.get("title")),
        abstract=summary,
        authors=[person(name.text or "") for name in entry.iter("{*}name")],
        year=text_of(fields.get("published", fields.get("updated"))),
        venue="arXiv" if identifiers else None,
        doi=text_of(fields.get("doi")),
        kind="preprint",
        identifiers=identifiers,
        categories=[category.get("term", "") for category in entry.iterchildren("{*}category")],
    )
