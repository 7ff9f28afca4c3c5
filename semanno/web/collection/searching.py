"""The list of papers, with its search and filters."""

from flask import Blueprint, render_template, request

from semanno.errors import SemannoError
from semanno.web.collection.reading import (
    commonest_people,
    commonest_topics,
    commonest_venues,
    concepts_counted,
    exploring,
)
from semanno.web.paging import page_of_rows
from semanno.workspace.exploring import Explorer, Search
from semanno.workspace.exploring.trends import counted

PAGE_SIZE = 20
_FILTERS = ("q", "topic", "author", "venue", "since", "until")

routes = Blueprint("searching", __name__)


@routes.get("/papers")
def papers() -> tuple[str, int]:
    filters = {name: request.args.get(name, "").strip() for name in _FILTERS}
    with exploring() as explorer:
        form = {"filters": filters, "chosen": _chosen(explorer, filters)}
        try:
            found, rows = explorer.search(_search(filters))
        except SemannoError as error:
            return render_template("collection/papers.html", **form, notices=[("error", str(error))]), 400
        page = page_of_rows(range(len(rows)), PAGE_SIZE)
        topics = counted(explorer.index, found, commonest_topics(explorer, found))
        return render_template(
            "collection/papers.html",
            **form,
            total=len(rows),
            is_empty=not len(found),
            page=page,
            papers=explorer.papers([rows[place] for place in page.rows]),
            labels=explorer.hierarchy.label,
            per_year=explorer.index.per_year(found),
            topics=concepts_counted(explorer, topics),
            people=commonest_people(explorer, found),
            venues=commonest_venues(explorer, found),
        ), 200


def _search(filters: dict[str, str]) -> Search:
    return Search(
        text=filters["q"],
        topic=filters["topic"],
        author=filters["author"],
        venue=filters["venue"],
        since=_year(filters["since"]),
        until=_year(filters["until"]),
    )


def _year(text: str) -> int | None:
    if text and not (text.isdecimal() and len(text) <= 4):
        raise SemannoError(f"{text!r} is not a year, such as 2024.")
    return int(text) if text else None


def _chosen(explorer: Explorer, filters: dict[str, str]) -> dict[str, str | None]:
    """What to show for the filters that a link has set to one topic, person or venue."""
    topic = filters["topic"]
    return {
        "topic": explorer.hierarchy.label(topic) if topic in explorer.hierarchy.numbers else None,
        "author": explorer.person_name(filters["author"]),
        "venue": explorer.catalogue.venue_title(filters["venue"]),
    }
