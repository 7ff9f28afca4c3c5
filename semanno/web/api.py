"""The JSON API. `openapi.yaml` describes it."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, BinaryIO, cast

import yaml
from flask import Blueprint, Response, request
from msgspec import UNSET, Meta, Struct, UnsetType, to_builtins
from msgspec.structs import asdict, replace
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from semanno.annotate import Annotator
from semanno.annotate.selection import Broader
from semanno.annotate.together import annotate_together
from semanno.papers import InputError, Paper, Problem, paper_from_record, paper_from_text, read_stream
from semanno.text.vector_cache import confined_to
from semanno.web.advice import for_the_service
from semanno.web.formats import json_array_items, json_array_response, json_body, json_response, parameters
from semanno.web.service import service
from semanno.web.settings import LARGEST_BATCH
from semanno.web.sign_in import require_owner
from semanno.web.visibility import classifier_names, visible_classifier

routes = Blueprint("api", __name__)

Top = Annotated[int, Meta(ge=1, le=1000)]
Score = Annotated[float, Meta(ge=0, le=1)]


class Selection(Struct, forbid_unknown_fields=True):
    top: Top | UnsetType = UNSET
    min_score: Score | UnsetType = UNSET
    broader: Broader | UnsetType = UNSET
    branch: Annotated[str, Meta(max_length=500)] | UnsetType = UNSET


@routes.get("/openapi.json")
def openapi() -> Response:
    return json_response(yaml.safe_load(Path(__file__).with_name("openapi.yaml").read_bytes()))


@routes.post("/api/annotate")
def annotate() -> Response:
    return json_response(next(annotate_together(_annotators(), [_one_paper()])).record())


@routes.post("/api/annotate-batch")
def annotate_batch() -> Response:
    return json_array_response(result.record() for result in annotate_together(_annotators(), _batch()))


@routes.get("/api/vocabularies")
def vocabularies() -> Response:
    available = service().annotators.available()
    return json_response([{"name": name, **asdict(scheme)} for name, scheme in available.items()])


@routes.get("/api/categories")
def categories() -> Response:
    sets = {name: visible_classifier(name).vocabulary for name in classifier_names()}
    return json_response(
        [
            {
                "name": name,
                "categories": [{"iri": each.iri, "label": each.label} for each in vocabulary.concepts],
            }
            for name, vocabulary in sets.items()
        ]
    )


@routes.post("/api/categories/<name>/predict")
def predict(name: str) -> Response:
    return json_response(_predicted(name, [_one_paper()])[0])


@routes.post("/api/categories/<name>/predict-batch")
def predict_batch(name: str) -> Response:
    return json_response(_predicted(name, _batch()))


@routes.post("/api/papers")
def add_papers() -> Response:
    require_owner()
    problems: list[Problem] = []
    papers = _uploaded(problems) if request.mimetype == "multipart/form-data" else _papers(json_array_items())
    added = service().workspace.add(
        papers, annotator=_annotators("categories"), categories=request.args.getlist("categories")
    )
    if problems and not added.added + added.updated + added.unchanged:
        raise BadRequest(f"No paper could be read. {' '.join(map(str, problems[:20]))}")
    fitted = [replace(problem, message=for_the_service(problem.message)) for problem in problems]
    return json_response(asdict(added) | {"problems": fitted})


def check_batch(batch: list[Any]) -> None:
    if len(batch) > LARGEST_BATCH:
        raise RequestEntityTooLarge(f"A batch has at most {LARGEST_BATCH} papers; this one has {len(batch)}.")


def _annotators(*other_parameters: str) -> list[Annotator]:
    known, given = service().annotators, request.args.copy()
    names = dict.fromkeys(filter(None, given.poplist("vocab")))
    for name in other_parameters:
        given.poplist(name)
    options = to_builtins(parameters(given, Selection))
    annotators = [known.named(name) for name in names] or known.defaults()
    if "branch" in options and len(annotators) > 1:
        raise BadRequest("A branch belongs to one vocabulary, so give one `vocab` with it.")
    return [each.selecting(**vars(each.selection) | options) for each in annotators]


def _one_paper() -> Paper:
    return _paper(json_body(object))


def _batch() -> list[Paper]:
    records = json_body(list[Any])
    check_batch(records)
    return list(_papers(records))


def _predicted(name: str, papers: list[Paper]) -> list[dict[str, object]]:
    with confined_to(None):  # Or strangers could fill the disk with their texts' vectors.
        return [each.record() for each in visible_classifier(name).predict(papers)]


def _paper(record: object) -> Paper:
    if not isinstance(record, dict):
        raise InputError('A paper is a JSON object, such as {"title": "…"}.')
    if misplaced := sorted(record.keys() & {"vocab", "top", "min_score", "branch"}):
        raise InputError(f"{misplaced[0]} is an option. Put it in the URL, as in ?{misplaced[0]}=…")
    if not isinstance(text := record.get("text"), str | None):
        raise InputError("A paper's `text` is a string.")
    if not text or text.isspace() or record.get("abstract"):
        return paper_from_record(record)
    if record.get("title"):
        return paper_from_record(record | {"abstract": text})
    paper = paper_from_text(text)
    return paper_from_record(record | {"title": paper.title, "abstract": paper.abstract})


def _papers(records: Iterable[object]) -> Iterator[Paper]:
    for number, record in enumerate(records, 1):
        try:
            yield _paper(record)
        except InputError as error:
            raise BadRequest(f"Paper {number}: {error}") from error


def _uploaded(problems: list[Problem]) -> Iterable[Paper]:
    files = [file for _, file in request.files.items(multi=True)]
    if not files:
        raise BadRequest("The form has no file.")
    streams = ((cast(BinaryIO, file.stream), file.filename or "upload") for file in files)
    return (
        paper for stream, name in streams for paper in read_stream(stream, name, on_problem=problems.append)
    )
