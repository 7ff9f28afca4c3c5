"""The page that a browser gets at the endpoint. Its address holds the query, so it can be shared."""

import re
from collections.abc import Container
from typing import NamedTuple, TypedDict

from flask import Response, render_template, request
from pyoxigraph import Literal

from semanno.graph import RDF_FORMATS
from semanno.graph.answers import Value, read_answer
from semanno.graph.mistakes import PLACE
from semanno.graph.sparql import RESULT_FORMATS, LimitError, Query, QueryError
from semanno.graph.terms import PREFIXES
from semanno.web.advice import for_the_service
from semanno.web.collection.links import topic_page
from semanno.web.collection.reading import commonest_people, commonest_venues, exploring
from semanno.web.formats import varying
from semanno.web.recipes import RECIPES
from semanno.web.service import service

_ROWS_SHOWN = 500
_PAPERS_SEARCHED = 20
_FIRST_QUERY = "SELECT ?paper ?title WHERE {\n  ?paper a sioc:Post ; dcterms:title ?title .\n}\nLIMIT 20\n"
_TABLE_TITLES = {"json": "JSON", "xml": "XML", "tsv": "TSV"}


class Dataset(TypedDict):
    default_graphs: list[str]
    named_graphs: list[str]


class _Cell(NamedTuple):
    text: str
    href: str = ""


class _Fault(NamedTuple):
    message: str
    line: int = 0
    column: int = 0
    expected: str = ""


def dataset_in_request() -> Dataset:
    return Dataset(
        default_graphs=[iri for iri in request.values.getlist("default-graph-uri") if iri],
        named_graphs=[iri for iri in request.values.getlist("named-graph-uri") if iri],
    )


def editor_page() -> Response:
    text = request.args.get("query", "").replace("\r\n", "\n")
    outcome = _outcome(text) if text.strip() else {}
    page = render_template(
        "sparql.html",
        query=text if outcome else _with_prefixes(_FIRST_QUERY),
        examples=_examples(),
        prefixes=PREFIXES,
        **outcome,
    )
    response = varying(page, "text/html")
    response.status_code = 400 if "fault" in outcome else 200
    return response


def _outcome(text: str) -> dict[str, object]:
    try:
        content, media_type = service().result(Query(text, **dataset_in_request()))
    except (QueryError, LimitError) as error:
        return {"fault": _fault(for_the_service(str(error)))}
    answer, base = read_answer(content, media_type), service().workspace.settings().base
    with exploring() as explorer:
        topics = explorer.hierarchy.numbers
    is_table = media_type in RESULT_FORMATS.values()
    return {
        "answer": answer,
        "rows": [[_cell(value, base, topics) for value in row] for row in answer.rows[:_ROWS_SHOWN]],
        "formats": _TABLE_TITLES if is_table else {name: syntax.name for name, syntax in RDF_FORMATS.items()},
    }


def _examples() -> dict[str, str]:
    """The recipes, with an author, a venue and a DOI of this collection in place of their invented ones."""
    with exploring() as explorer:
        everything = explorer.index.everything()
        some = explorer.papers(range(min(len(everything), _PAPERS_SEARCHED)))
        own = {
            '"Ada Quill"': [each.label for each in commonest_people(explorer, everything)],
            '"Journal of Invented Results"': [each.label for each in commonest_venues(explorer, everything)],
            '"10.5555/example"': [each.paper.doi for each in some if each.paper.doi],
        }

    def filled(literal: re.Match[str]) -> str:
        return str(Literal(own[literal[0]][0])) if own.get(literal[0]) else literal[0]

    return {title: re.sub('".*?"', filled, _with_prefixes(recipe)) for title, recipe in RECIPES.items()}


def _with_prefixes(query: str) -> str:
    """This endpoint needs no declarations, but with them the query runs elsewhere too."""
    used = [name for name in PREFIXES if re.search(rf"\b{name}:\w", query)]
    return "".join(f"PREFIX {name}: <{PREFIXES[name]}>\n" for name in used) + f"\n{query}"


def _fault(message: str) -> _Fault:
    if (place := PLACE.search(message)) is None:
        return _Fault(message)
    return _Fault(message[: place.start()], int(place[1]), int(place[2]), message[place.end() :])


def _cell(value: Value, base: str, topics: Container[str]) -> _Cell:
    if not isinstance(value, str):
        return _Cell("" if value is None else str(value).lower())
    if not re.fullmatch(r"https?://\S+", value):
        return _Cell(value)
    if value.startswith(base):  # The service answers by path, wherever it runs.
        return _Cell(value.removeprefix(base) or value, request.root_url + value.removeprefix(base))
    short = (f"{name}:{value.removeprefix(iri)}" for name, iri in PREFIXES.items() if value.startswith(iri))
    return _Cell(min(short, key=len, default=value), topic_page(value) if value in topics else value)
