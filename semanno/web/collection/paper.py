"""A paper with its topics and their evidence, as its own page and the queue both show it."""

from typing import Any, NamedTuple

from flask import render_template

from semanno.annotate.results import Run, Topic
from semanno.graph.names import topic_name
from semanno.graph.resources import Annotations, Correction
from semanno.web.highlighting import Passage, highlighted
from semanno.web.service import service
from semanno.workspace.exploring import Explorer

_SIMILAR = 5


class Judged(NamedTuple):
    iri: str
    name: str
    """The last part of the IRIs of its annotation and its correction."""
    suggestion: Topic | None
    correction: Correction | None


class Section(NamedTuple):
    """The paper's topics from one vocabulary."""

    vocabulary: str
    run: Run
    topics: list[Judged]
    broader: list[Judged]


class Stretch(NamedTuple):
    text: str
    topics: list[str]
    """The labels of those that it is evidence for."""


def paper_page(explorer: Explorer, name: str, **context: Any) -> str | None:
    if (row := explorer.row_of(name)) is None:
        return None
    sql = "SELECT DISTINCT source FROM record WHERE paper = ? AND source != '' ORDER BY source"
    return render_template(
        "collection/paper.html",
        **paper_view(explorer, row),
        **context,
        sources=explorer.catalogue.column(sql, int(explorer.index.numbers[row])),
        similar=explorer.papers(explorer.index.similar(row, _SIMILAR)),
    )


def place_of_part(explorer: Explorer, name: str, part: str) -> str | None:
    """The id of the element that shows the resource whose IRI ends in `part`, if there is one."""
    if (row := explorer.row_of(name)) is None:
        return None
    [stored] = explorer.papers([row])
    places = {f"author/{position}": "main" for position, _ in enumerate(stored.people, 1)}
    for topic in (topic for each in stored.annotations for topic in _judged(each)):
        places |= {f"{kind}/{topic.name}": f"topic-{topic.name}" for kind in ("topic", "correction")}
    return places.get(part)


def paper_view(explorer: Explorer, row: int) -> dict[str, Any]:
    [stored], runs = explorer.papers([row]), explorer.catalogue.runs()
    topics = [topic for each in stored.annotations for topic in each.standing()]
    title, abstract, keywords = highlighted(stored.paper, topics)

    def labelled(passages: list[Passage]) -> list[Stretch]:
        return [Stretch(each.text, sorted({topics[at].label for at in each.topics})) for each in passages]

    return {
        "stored": stored,
        "title": labelled(title),
        "abstract": labelled(abstract),
        "keywords": list(map(labelled, keywords)),
        "sections": [
            Section(
                explorer.hierarchy.vocabularies[each.scheme].name,
                runs[each.run],
                _judged(each),
                _broader(each),
            )
            for each in stored.annotations
        ],
        "labels": explorer.hierarchy.label,
        "withholds": service().settings.withholds_abstracts,
        "corrector": explorer.catalogue.value("SELECT corrector FROM correction ORDER BY time DESC") or "",
    }


def _broader(annotations: Annotations) -> list[Judged]:
    return [Judged(iri, topic_name(annotations.scheme, iri), None, None) for iri in annotations.broader]


def _judged(annotations: Annotations) -> list[Judged]:
    suggested = {topic.iri: topic for topic in annotations.topics}
    said = {each.concept: each for each in annotations.corrections}
    return [
        Judged(iri, topic_name(annotations.scheme, iri), suggested.get(iri), said.get(iri))
        for iri in dict.fromkeys([*suggested, *said])
    ]
