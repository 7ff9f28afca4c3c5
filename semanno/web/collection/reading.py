"""The one way for a page to read the collection, and the lists that several pages show."""

from contextlib import AbstractContextManager
from typing import NamedTuple

from semanno.vocabulary import Concept
from semanno.web.service import service
from semanno.workspace import Workspace
from semanno.workspace.exploring import Explorer
from semanno.workspace.exploring.index import Mask, strongest

LISTED = 10


class Counted(NamedTuple):
    key: str
    """A concept's IRI, or the last part of a minted one."""
    label: str
    papers: int


class Trend(NamedTuple):
    concept: Concept
    papers: int
    per_year: dict[int, int]


def exploring() -> AbstractContextManager[Explorer]:
    return service().workspace.exploring(abstracts=not service().settings.withholds_abstracts)


def warm_up(workspace: Workspace) -> None:
    """So that the first visitor does not wait for the vocabularies to load."""
    with workspace.exploring() as explorer:
        explorer.index.everything()


def concepts_counted(explorer: Explorer, counts: dict[int, int]) -> list[Counted]:
    concepts = explorer.hierarchy.concepts
    return [Counted(concepts[each].iri, concepts[each].label, count) for each, count in counts.items()]


def commonest_topics(explorer: Explorer, papers: Mask) -> list[int]:
    return [int(each) for each in strongest(explorer.index.weights(papers), LISTED)]


def commonest_people(explorer: Explorer, papers: Mask) -> list[Counted]:
    counts = explorer.index.people(papers, LISTED)
    return [Counted(name, explorer.person_name(name) or "", count) for name, count in counts.items()]


def commonest_venues(explorer: Explorer, papers: Mask) -> list[Counted]:
    counts = explorer.index.venues(papers, LISTED)
    return [
        Counted(name, explorer.catalogue.venue_title(name) or "", count) for name, count in counts.items()
    ]


def trends(explorer: Explorer, papers: Mask, concepts: list[int]) -> list[Trend]:
    """Papers count under their super-topics too, as they do in the search that a topic links to."""
    index = explorer.index
    chosen = {concept: papers & index.about([concept]) for concept in concepts}
    return [
        Trend(explorer.hierarchy.concepts[concept], int(some.sum()), index.per_year(some))
        for concept, some in chosen.items()
    ]
