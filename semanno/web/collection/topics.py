"""The pages of a topic and of a venue."""

from flask import Blueprint, render_template, request
from werkzeug.exceptions import NotFound

from semanno.web.collection.reading import (
    LISTED,
    commonest_people,
    commonest_topics,
    commonest_venues,
    concepts_counted,
    exploring,
    trends,
)
from semanno.workspace.exploring import Explorer
from semanno.workspace.exploring.trends import counted

routes = Blueprint("topics", __name__)


@routes.get("/topic")
def topic() -> str:
    """A concept keeps its own IRI, on another host, so its page here names it in a parameter."""
    with exploring() as explorer:
        index, hierarchy, iri = explorer.index, explorer.hierarchy, request.args.get("iri", "")
        if not (heirs := hierarchy.present(iri)):
            raise NotFound("No vocabulary that the collection's papers are annotated with has this topic.")
        number = hierarchy.numbers[heirs[0]]
        relevance, children = index.relevance([number]), hierarchy.children(number)
        papers, concept = index.about([number]), hierarchy.concepts[number]
        used = counted(index, papers, children)
        return render_template(
            "collection/topic.html",
            concept=concept,
            vocabularies=[each for each in hierarchy.vocabularies.values() if concept.iri in each.numbers],
            labels=hierarchy.label,
            children=concepts_counted(explorer, used),
            unused=concepts_counted(explorer, {child: 0 for child in children if child not in used}),
            total=int(papers.sum()),
            per_year=index.per_year(papers),
            people=commonest_people(explorer, papers),
            venues=commonest_venues(explorer, papers),
            papers=explorer.papers(index.ranked(papers, relevance)[:LISTED]),
        )


def venue_page(explorer: Explorer, name: str) -> str | None:
    if not (title := explorer.catalogue.venue_title(name)):
        return None
    index, papers = explorer.index, explorer.index.at(name)
    topics = trends(explorer, papers, commonest_topics(explorer, papers))
    return render_template(
        "collection/venue.html",
        name=name,
        title=title,
        total=int(papers.sum()),
        per_year=index.per_year(papers),
        trends=sorted(topics, key=lambda trend: -trend.papers),
        people=commonest_people(explorer, papers),
        papers=explorer.papers(index.ranked(papers)[:LISTED]),
        labels=explorer.hierarchy.label,
    )
