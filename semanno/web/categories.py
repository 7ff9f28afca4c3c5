"""The pages that train categories and show what was learnt."""

from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from semanno.errors import SemannoError
from semanno.folders import cache_folder, drafted
from semanno.papers import Problem
from semanno.review.wording import counted
from semanno.web import tasks
from semanno.web.service import service
from semanno.web.sign_in import require_owner
from semanno.web.uploads import Uploads
from semanno.web.visibility import classifier_names, visible_classifier
from semanno.workspace.shelf import checked_name, shelf_in

if TYPE_CHECKING:
    from semanno.categories import Classifier, Examples
    from semanno.evaluation.categories import CrossValidation

routes = Blueprint("categories", __name__, url_prefix="/categories")


@routes.get("/")
def index() -> str:
    classifiers = [service().annotators.classifier(name) for name in classifier_names()]
    return render_template("categories/index.html", classifiers=classifiers)


@routes.get("/<name>")
def show(name: str) -> str:
    classifier = visible_classifier(name)
    with shelf_in(service().workspace.folder) as shelf:
        papers = shelf.paper_count(classifier.vocabulary.scheme.iri)
    return render_template(
        "categories/classifier.html", classifier=classifier, validation=_validation(classifier), papers=papers
    )


@routes.post("/")
def train() -> ResponseReturnValue:
    require_owner()
    name, described = checked_name(request.form["name"].strip()), request.form.get("described", "")
    if name.casefold() in map(str.casefold, classifier_names()) and "replace" not in request.form:
        raise SemannoError(f"There are categories {name}. Choose another name, or train again on their page.")
    if not (described.strip() or any(request.files.getlist("files"))):
        raise SemannoError("Choose labelled papers, or describe the categories.")
    uploads = Uploads()

    def work(task: tasks.Task) -> None:
        from semanno.categories import Trainer
        from semanno.evaluation.categories import estimate, warnings_about

        try:
            examples = _examples(uploads, described)
        finally:
            task.notices += uploads.notices()
        task.job.begin("Learning")
        trainer = Trainer(examples, encoder=service().workspace.model)
        classifier, validation = trainer.train(name), estimate(trainer)
        task.job.begin("Saving")
        again = service().workspace.save_classifier(name, classifier)
        with suppress(OSError), drafted(_validation_file(service().annotators.classifier(name))) as draft:
            draft.write_bytes(msgspec.json.encode(validation))
        learnt = (
            f"Learnt {len(examples.categories)} categories from {counted(len(examples.papers), 'paper')}."
        )
        note = f" Classified {counted(again, 'stored paper')} again." if again else ""
        task.notices.insert(0, ("done", learnt + note))
        task.notices += [("warning", warning) for warning in warnings_about(examples, validation)]

    return tasks.start("Reading", work, then=url_for(".show", name=name), otherwise=url_for(".index"))


@routes.post("/<name>/remove")
def remove(name: str) -> ResponseReturnValue:
    require_owner()

    def work(task: tasks.Task) -> None:
        count = service().workspace.remove_classifier(name)
        task.notices.append(("done", f"Removed {name}, and its categories from {counted(count, 'paper')}."))

    return tasks.start("Removing the categories", work, then=url_for(".index"))


def _examples(uploads: Uploads, described: str) -> "Examples":
    from semanno.categories import Examples, read_labelled
    from semanno.categories.inputs.descriptions import parse_category

    declared = [parse_category(line) for line in described.splitlines() if line.strip()]
    with uploads:
        examples = Examples.of(chain(declared, read_labelled(*uploads.paths, on_problem=uploads.report)))
    for paper_id in examples.unlabelled:
        uploads.report(Problem(f"paper {paper_id}", "", "it has no category to learn from."))
    return examples


def _validation(classifier: "Classifier") -> "CrossValidation | None":
    from semanno.evaluation.categories import CrossValidation

    with suppress(FileNotFoundError, msgspec.DecodeError):
        return msgspec.json.decode(_validation_file(classifier).read_bytes(), type=CrossValidation)
    return None


def _validation_file(classifier: "Classifier") -> Path:
    """A model holds none of its papers, so what testing it showed is kept apart, under its digest."""
    return cache_folder("validations") / f"{classifier.run.id}.json"
