"""An author's page and FOAF file."""

from flask import Blueprint, Response, render_template
from werkzeug.exceptions import NotFound

from semanno.graph.model import Model, texts
from semanno.graph.resources import Person
from semanno.graph.terms import Description, named
from semanno.web.collection import charts
from semanno.web.collection.reading import LISTED, Counted, commonest_venues, concepts_counted, exploring
from semanno.web.formats import rdf_response
from semanno.workspace.exploring import Explorer
from semanno.workspace.projection import Projection

_CO_AUTHORS = 14

routes = Blueprint("people", __name__)


def person_page(explorer: Explorer, name: str) -> str | None:
    if (person := _person(explorer, name)) is None:
        return None
    index, papers = explorer.index, explorer.index.by(name)
    interests, counts = [explorer.hierarchy.numbers[iri] for iri in person.interests()], index.counts(papers)
    shared, pairs = explorer.co_authors(name, _CO_AUTHORS)
    return render_template(
        "collection/person.html",
        person=person,
        total=int(papers.sum()),
        interests=concepts_counted(explorer, {each: int(counts[each]) for each in interests}),
        co_authors=[Counted(key, explorer.person_name(key) or "", count) for key, count in shared.items()],
        places=dict(zip(shared, charts.ring(len(shared)), strict=True)),
        pairs=pairs,
        per_year=index.per_year(papers),
        venues=commonest_venues(explorer, papers),
        papers=explorer.papers(index.ranked(papers)[:LISTED]),
        labels=explorer.hierarchy.label,
    )


@routes.get("/person/<name>/foaf.rdf")
def foaf(name: str) -> Response:
    """It stands alone: the people and topics that it links to have their names."""
    with exploring() as explorer:
        if (person := _person(explorer, name)) is None:
            raise NotFound("The collection has no such person.")
        model = Model(explorer.catalogue.settings().base)
        about = [("a", "foaf:PersonalProfileDocument"), ("foaf:primaryTopic", model.minted("person", name))]
        said: list[Description] = [
            (model.minted("person", f"{name}/foaf.rdf"), about),
            *model.person(person),
            *(
                (model.minted("person", other), texts("foaf:name", [explorer.person_name(other)]))
                for other in person.co_authors()
            ),
            *(
                (named(iri), texts("rdfs:label", [explorer.hierarchy.label(iri)]))
                for iri in person.interests()
            ),
        ]
    return rdf_response(said, "xml")


def _person(explorer: Explorer, name: str) -> Person | None:
    person = Projection(explorer.catalogue, Model()).person(name)
    return person if person.credits else None
