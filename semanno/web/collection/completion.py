"""Label completion, for every field that takes a topic."""

from functools import lru_cache
from pathlib import Path

from flask import Blueprint, Response, request

from semanno.web.collection.reading import LISTED, exploring
from semanno.web.formats import json_response
from semanno.web.service import service
from semanno.workspace.annotators import vocabulary_entry, vocabulary_named
from semanno.workspace.exploring.hierarchy import Completer
from semanno.workspace.shelf import Shelf, shelf_in

routes = Blueprint("completion", __name__)


@routes.get("/complete")
def complete() -> Response:
    """Without `vocab`, from all the vocabularies that stored papers use."""
    name = request.args.get("vocab", "")
    with exploring() as explorer:
        if (completer := explorer.hierarchy.completers.get(name.casefold())) is None:
            entry = vocabulary_entry(Shelf(explorer.catalogue), name)
            completer = _for_unused(service().workspace.folder, name, entry and entry.digest)
    found = completer(request.args.get("q", ""), LISTED)
    return json_response([{"iri": concept.iri, "label": concept.label} for concept in found])


@lru_cache(maxsize=4)
def _for_unused(folder: Path, name: str, version: str | None) -> Completer:
    with shelf_in(folder) as shelf:
        return Completer(vocabulary_named(shelf, name))
