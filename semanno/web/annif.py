"""The suggest part of Annif's REST API, which library systems speak. Each vocabulary is a project."""

from collections.abc import Iterator, Sequence
from importlib.metadata import version

from flask import Blueprint, Response, request
from msgspec import Struct
from werkzeug.exceptions import BadRequest

from semanno.annotate import Topic
from semanno.papers import InputError, Paper, paper_from_text
from semanno.vocabulary import Scheme, Vocabulary
from semanno.web.api import Score, Top, check_batch
from semanno.web.formats import json_array_response, json_body, json_response, parameters
from semanno.web.service import service

routes = Blueprint("annif", __name__, url_prefix="/v1")


class Options(Struct):
    limit: Top = 10
    threshold: Score = 0
    language: str | None = None


class Document(Struct):
    text: str
    document_id: str | None = None


class Batch(Struct):
    documents: list[Document]


@routes.get("/")
def about() -> Response:
    return json_response({"title": "semanno, through Annif's REST API", "version": version("semanno")})


@routes.get("/projects")
def projects() -> Response:
    available = service().annotators.available()
    return json_response({"projects": [_project(name, scheme) for name, scheme in available.items()]})


@routes.get("/projects/<name>")
def project(name: str) -> Response:
    return json_response(_project(name, service().annotators.named(name).vocabulary.scheme))


@routes.post("/projects/<name>/suggest")
def suggest(name: str) -> Response:
    [results] = _suggestions(name, [parameters(request.form, Document)], parameters(request.form, Options))
    return json_response({"results": results})


@routes.post("/projects/<name>/suggest-batch")
def suggest_batch(name: str) -> Response:
    documents = json_body(Batch).documents
    check_batch(documents)
    found = zip(documents, _suggestions(name, documents, parameters(request.args, Options)), strict=True)
    return json_array_response({"document_id": each.document_id, "results": some} for each, some in found)


def _project(name: str, scheme: Scheme) -> dict[str, object]:
    return {
        "project_id": name,
        "name": scheme.title,
        "language": "en",
        "backend": {"backend_id": "semanno"},
        "is_trained": True,
        "modification_time": None,
    }


def _suggestions(
    name: str, documents: Sequence[Document], options: Options
) -> Iterator[list[dict[str, object]]]:
    annotator = service().annotators.named(name)
    annotator = annotator.selecting(top=options.limit, branch=annotator.run.settings.get("branch"))
    vocabulary, language = annotator.vocabulary, options.language
    languages = (label.language for concept in vocabulary.concepts for label in concept.preferred)
    if language and language != "en" and language not in languages:
        raise BadRequest(f"The vocabulary {name} has no labels in the language {language!r}.")
    return (
        [
            _result(topic, vocabulary, language)
            for topic in _by_score(result.topics)
            if topic.score >= options.threshold
        ]
        for result in annotator.stream(_paper(document.text) for document in documents)
    )


def _by_score(topics: list[Topic]) -> list[Topic]:
    """As Annif's clients expect them."""
    return sorted(topics, key=lambda topic: -topic.score)


def _paper(text: str) -> Paper:
    try:
        return paper_from_text(text)
    except InputError:
        return Paper()  # Annif answers an empty text with no suggestions.


def _result(topic: Topic, vocabulary: Vocabulary, language: str | None) -> dict[str, object]:
    label = vocabulary.concepts[vocabulary.numbers[topic.iri]].label_in(language) if language else topic.label
    return {"uri": topic.iri, "label": label, "notation": None, "score": topic.score}
