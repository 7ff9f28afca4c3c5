"""The endpoint: the query half of the SPARQL 1.1 Protocol."""

import io

from flask import Blueprint, Response, request, url_for
from werkzeug.exceptions import BadRequest, Forbidden, UnsupportedMediaType

from semanno.graph import void
from semanno.graph.answers import read_answer
from semanno.graph.sparql import MEGABYTE, RESULT_FORMATS, Query
from semanno.papers.writers.cells import write_csv
from semanno.web.formats import (
    RDF_TYPES,
    attachment,
    is_browser,
    negotiated,
    preferred,
    rdf_response,
    varying,
)
from semanno.web.service import service
from semanno.web.sparql_editor import dataset_in_request, editor_page

routes = Blueprint("sparql", __name__)

QUERY_MEGABYTES = 1
_FORM, _DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"


@routes.route("/sparql", methods=["GET", "POST"])
def endpoint() -> Response:
    request.max_content_length = QUERY_MEGABYTES * MEGABYTE
    if "update" in request.values or request.mimetype == "application/sparql-update":
        raise Forbidden("This endpoint is read-only: it takes no updates.")
    if request.method != "POST" and is_browser() and "format" not in request.args:
        return editor_page()
    if request.method != "POST" and "query" not in request.args:
        return _description()
    query = Query(
        _query_text(),
        table_type=RESULT_FORMATS.get(preferred(RESULT_FORMATS) or ""),
        graph_type=RDF_TYPES.get(preferred(RDF_TYPES) or ""),
        **dataset_in_request(),
    )
    return varying(*service().result(query))


@routes.get("/sparql/sheet")
def sheet() -> Response:
    """The editor's CSV. Unlike the standard's, it is safe to open in a spreadsheet."""
    answer, out = read_answer(*service().result(Query(_query_text(), **dataset_in_request()))), io.BytesIO()
    write_csv(answer.columns, answer.rows, out)
    return attachment(out, "result.csv")


def _query_text() -> str:
    queries = request.values.getlist("query")
    if request.method == "POST":
        if request.mimetype not in (_FORM, _DIRECT):
            raise UnsupportedMediaType(f"Send the query as {_DIRECT} or as {_FORM}.")
        if request.mimetype_params.get("charset", "utf-8").lower() != "utf-8":
            raise UnsupportedMediaType("Send the query in UTF-8.")
        if request.mimetype == _DIRECT:
            try:
                queries.append(request.get_data().decode("utf-8-sig"))
            except UnicodeDecodeError:
                raise BadRequest("Send the query in UTF-8.") from None
    if len(queries) != 1:
        raise BadRequest(f"Send exactly one query; this request has {len(queries)}.")
    return queries[0]


def _description() -> Response:
    limits = service().settings.limits
    comment = (
        f"Read-only, and SERVICE is refused. A query may take {limits.seconds:g} seconds and "
        f"{limits.memory_megabytes:g} MB of memory, and its result {limits.result_megabytes:g} MB."
    )
    base, url = service().workspace.settings().base, url_for(".endpoint", _external=True)
    return rdf_response(void.service(base, endpoint=url, limits=comment), negotiated(RDF_TYPES))
