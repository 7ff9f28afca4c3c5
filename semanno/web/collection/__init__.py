"""The pages that explore and correct the collection."""

from flask import Blueprint

from semanno.graph import RDF_FORMATS
from semanno.web.collection import charts, checking, completion, links, people, searching, topics
from semanno.web.collection.reading import warm_up

routes = Blueprint("collection", __name__)
for part in (searching, topics, people, checking, completion):
    routes.register_blueprint(part.routes)
for helper in (
    links.own_iri,
    links.page_of,
    links.topic_page,
    links.papers_page,
    charts.columns,
    charts.tiles,
):
    routes.add_app_template_global(helper)
routes.app_context_processor(lambda: {"rdf_formats": RDF_FORMATS})
routes.record_once(lambda state: warm_up(state.app.extensions["semanno"].workspace))
