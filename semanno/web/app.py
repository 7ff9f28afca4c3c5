"""The WSGI application."""

from collections.abc import Sequence

from flask import Flask

from semanno.annotate import Annotator
from semanno.folders import bundled
from semanno.graph import DEFAULT_BASE
from semanno.graph.sparql import MEGABYTE, QueryPool
from semanno.review.wording import counted, listed
from semanno.web import (
    access,
    annif,
    annotating,
    api,
    categories,
    collection,
    errors,
    linked_data,
    review,
    sign_in,
    sparql,
    tasks,
    vocabularies,
)
from semanno.web.advice import for_the_service
from semanno.web.annotators import Annotators
from semanno.web.service import Service
from semanno.web.settings import FILES_A_FORM, REQUEST_MEGABYTES, ServerSettings
from semanno.workspace import Workspace


def create_app(
    workspace: Workspace,
    settings: ServerSettings | None = None,
    *,
    annotator: Annotator | Sequence[Annotator] | None = None,
) -> Flask:
    """In public mode this first rebuilds the graph, if its abstracts or base IRI are not fit to publish."""
    settings = settings or ServerSettings()
    prepare_workspace(workspace, settings)
    templates = bundled("templates")
    app = Flask(__name__, template_folder=templates, static_folder=templates / "static")
    app.config.update(
        dict.fromkeys(["MAX_CONTENT_LENGTH", "MAX_FORM_MEMORY_SIZE"], REQUEST_MEGABYTES * MEGABYTE)
    )
    app.config["MAX_FORM_PARTS"] = FILES_A_FORM
    app.url_map.strict_slashes = False
    given = annotator or workspace.annotator()
    annotators = Annotators(workspace, given if isinstance(given, Sequence) else [given])
    app.extensions["semanno"] = Service(workspace, settings, annotators, QueryPool(settings.limits))
    app.context_processor(lambda: {"site_title": settings.title})
    for text_filter in (counted, listed, for_the_service):
        app.add_template_filter(text_filter)
    access.install(app, settings)
    errors.install(app)
    sign_in.install(app)
    tasks.install(app)
    review.install(app)
    for part in (linked_data, collection, annotating, vocabularies, categories, sparql, api, annif):
        app.register_blueprint(part.routes)
    return app


def prepare_workspace(workspace: Workspace, settings: ServerSettings) -> None:
    """IRIs on localhost are of no use to the world. Any other base may be in use already, so it stays."""
    if settings.public_url is None:
        workspace.prepare()
    else:
        has_own_base = workspace.exists() and workspace.settings().base != DEFAULT_BASE
        workspace.prepare(
            base=None if has_own_base else settings.public_url, abstracts=settings.publish_abstracts
        )
