"""The endpoint: the query half of the SPARQL 1.1 Protocol."""

import io

from flask import Blueprint, Response, request, url_for
from werkzeug.exceptions import BadRequest, Forbidden, UnsupportedMediaType

from semanno.graph import void
from semanno.graph.sparql import MEGABYTE, RESULT_FORMATS, Query
from semanno.web.formats import RDF_TYPES, negotiated, preferred, rdf_response, varying
from semanno.web.service import service

routes = Blueprint("sparql", __name__)

QUERY_MEGABYTES = 1
_FORM, _DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"


@routes.route("/sparql", methods=["GET", "POST"])
def endpoint() -> Response:
    request.max_content_length = QUERY_MEGABYTES * MEGABYTE
    if "update" in request.values or request.mimetype == "application/sparql-update":
        raise Forbidden("This endpoint is read-only: it takes no updates.")
    if request.method != "POST" and "query" not in request.args:
        return _description()
    query = Query(
        _query_text(),
        table_type=RESULT_FORMATS.get(preferred(RESULT_FORMATS) or ""),
        graph_type=RDF_TYPES.get(preferred(RDF_TYPES) or ""),
        default_graphs=[iri for iri in request.values.getlist("default-graph-uri") if iri],
        named_graphs=[iri for iri in request.values.getlist("named-graph-uri") if iri],
    )
    # The whole result comes first, so that a query that passes a limit gets an error and not half an answer.
    result = io.BytesIO()
    with service().snapshot() as snapshot:
        media_type = service().queries.run(query, snapshot.generation, snapshot.settings.base, result)
    return varying(result.getvalue(), media_type)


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
