"""The JSON API. `openapi.yaml` describes it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, BinaryIO, Literal, cast

import yaml
from flask import Blueprint, Response, request
from msgspec import Meta, Struct
from msgspec.structs import asdict
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from semanno.annotate import Annotator
from semanno.graph.sparql import MEGABYTE
from semanno.papers import InputError, Paper, Problem, paper_from_record, paper_from_text, read_stream
from semanno.web.access import require_owner
from semanno.web.formats import json_body, json_response, parameters
from semanno.web.service import service
from semanno.workspace.annotators import selection_of

routes = Blueprint("api", __name__)

LARGEST_BATCH = 1000
Top = Annotated[int, Meta(ge=1, le=1000)]
Score = Annotated[float, Meta(ge=0, le=1)]


class Selection(Struct, forbid_unknown_fields=True):
    vocab: str | None = None
    top: Top | None = None
    min_score: Score | None = None
    broader: Literal["direct", "all", "none"] | None = None
    branch: Annotated[str, Meta(max_length=500)] | None = None


@routes.get("/openapi.json")
def openapi() -> Response:
    return json_response(yaml.safe_load(Path(__file__).with_name("openapi.yaml").read_bytes()))


@routes.post("/api/annotate")
def annotate() -> Response:
    return json_response(_annotator().annotate(_paper(json_body(dict[str, Any]))).record())


@routes.post("/api/annotate-batch")
def annotate_batch() -> Response:
    records = json_body(list[dict[str, Any]])
    check_batch(records)
    return json_response([result.record() for result in _annotator().stream(_papers(records))])


@routes.post("/api/papers")
def add_papers() -> Response:
    require_owner()
    request.max_content_length = service().settings.upload_megabytes * MEGABYTE
    problems: list[Problem] = []
    papers = (
        _uploaded(problems)
        if request.mimetype == "multipart/form-data"
        else _papers(json_body(list[dict[str, Any]]))
    )
    added = service().workspace.add(papers, annotator=_annotator())
    if problems and not added.added + added.updated + added.unchanged:
        raise BadRequest(f"No paper could be read. {' '.join(map(str, problems[:20]))}")
    return json_response(asdict(added) | {"problems": problems})


def check_batch(batch: list[Any]) -> None:
    if len(batch) > LARGEST_BATCH:
        raise RequestEntityTooLarge(f"A batch has at most {LARGEST_BATCH} papers; this one has {len(batch)}.")


def _annotator() -> Annotator:
    chosen = asdict(parameters(request.args, Selection))
    annotator = service().annotator(chosen.pop("vocab"))
    given = {name: value for name, value in chosen.items() if value is not None}
    return annotator.selecting(**selection_of(annotator.run) | given)


def _paper(record: dict[str, Any]) -> Paper:
    if record.keys() & {"title", "abstract", "keywords"} or not isinstance(record.get("text"), str):
        return paper_from_record(record)
    paper = paper_from_text(record["text"])
    return paper_from_record(record | {"title": paper.title, "abstract": paper.abstract})


def _papers(records: Iterable[dict[str, Any]]) -> list[Paper]:
    papers = []
    for number, record in enumerate(records, 1):
        try:
            papers.append(_paper(record))
        except InputError as error:
            raise BadRequest(f"Paper {number}: {error}") from error
    return papers


def _uploaded(problems: list[Problem]) -> Iterable[Paper]:
    files = [file for _, file in request.files.items(multi=True)]
    if not files:
        raise BadRequest("The form has no file.")
    streams = ((cast(BinaryIO, file.stream), file.filename or "upload") for file in files)
    return (
        paper for stream, name in streams for paper in read_stream(stream, name, on_problem=problems.append)
    )
