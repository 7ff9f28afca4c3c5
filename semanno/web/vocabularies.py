"""The pages that install, browse and edit vocabularies."""

from collections import Counter
from collections.abc import Callable

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from semanno.errors import SemannoError
from semanno.review.wording import counted
from semanno.vocabulary import RELEASES, Concept, Rule, bundled_vocabularies
from semanno.web import tasks
from semanno.web.formats import parameters
from semanno.web.hierarchy import by_label, concept_at, lineage
from semanno.web.paging import paged
from semanno.web.service import service
from semanno.web.sign_in import require_owner
from semanno.web.uploads import Uploads
from semanno.workspace import Updated
from semanno.workspace.shelf import checked_name, shelf_in
from semanno.workspace.update_report import update_lines

routes = Blueprint("vocabularies", __name__, url_prefix="/vocabularies")

_CONCEPTS_A_PAGE = 120


@routes.before_request
def _guard() -> None:
    if request.method == "POST":
        require_owner()


@routes.get("/")
def index() -> str:
    schemes = service().annotators.available()
    with shelf_in(service().workspace.folder) as shelf:
        papers = {name: shelf.paper_count(scheme.iri) for name, scheme in schemes.items()}
    return render_template("vocabularies/index.html", schemes=schemes, papers=papers, releases=RELEASES)


@routes.get("/<name>")
def show(name: str) -> str:
    vocabulary, vocabularies = service().annotators.vocabulary(name), service().workspace.vocabularies
    is_searching = bool(request.args.get("find", "").strip())
    concepts = by_label(each for each in vocabulary.concepts if is_searching or not each.broader)
    shown = _browsing(name, concepts)
    rules = vocabularies.rules(name) if shown["is_held"] else {}
    return render_template("vocabularies/vocabulary.html", **shown, rules=rules)


@routes.get("/<name>/concept")
def concept(name: str) -> str:
    vocabulary, iri = service().annotators.vocabulary(name), request.args.get("iri", "")
    if iri not in vocabulary.numbers:
        raise NotFound(f"The vocabulary {name} has no such concept. A rule may exclude it.")
    shown = concept_at(vocabulary, iri)
    return render_template(
        "vocabularies/concept.html",
        **_browsing(name, by_label(each for each in vocabulary.concepts if iri in each.broader)),
        concept=shown,
        parents=by_label(concept_at(vocabulary, each) for each in shown.broader),
        related=by_label(concept_at(vocabulary, each) for each in {*shown.related, *shown.contributes_to}),
    )


@routes.post("/")
def upload() -> ResponseReturnValue:
    name = checked_name(request.form["name"].strip())
    taken = map(str.casefold, service().annotators.available())
    if name.casefold() in taken and "replace" not in request.form:
        raise SemannoError(
            f"There is a vocabulary {name}. Choose another name, or update it on its own page."
        )
    uploads = Uploads()

    def install() -> Updated:
        with uploads:
            if len(uploads.paths) != 1:
                raise SemannoError("Choose one file. If the vocabulary has several, zip them.")
            return service().workspace.vocabularies.add(name, uploads.paths[0])

    return _change(name, "Reading the vocabulary", install, otherwise=url_for(".index"), notes=True)


@routes.post("/<name>/fetch")
def fetch(name: str) -> ResponseReturnValue:
    vocabularies = service().workspace.vocabularies
    return _change(
        name, "Downloading", lambda: vocabularies.fetch(name), otherwise=url_for(".index"), notes=True
    )


@routes.post("/<name>/rules")
def add_rule(name: str) -> ResponseReturnValue:
    vocabularies, rule = service().workspace.vocabularies, parameters(request.form, Rule)
    keeps_concept = rule.concept and rule.action in ("add-synonym", "exclude-label")
    return _change(
        name,
        "Applying the rule",
        lambda: vocabularies.add_rule(name, rule.action, rule.concept, label=rule.label),
        then=url_for(".concept", name=name, iri=rule.concept) if keeps_concept else "",
    )


@routes.post("/<name>/rules/undo")
def undo_rule(name: str) -> ResponseReturnValue:
    vocabularies, rule = service().workspace.vocabularies, parameters(request.form, Rule)
    return _change(name, "Undoing the rule", lambda: vocabularies.remove_rules(name, rule))


@routes.post("/<name>/remove")
def remove(name: str) -> ResponseReturnValue:
    def work(task: tasks.Task) -> None:
        count = service().workspace.vocabularies.remove(name, force=True)
        task.notices.append(("done", f"Removed {name}, and its topics from {counted(count, 'paper')}."))

    return tasks.start("Removing the vocabulary", work, then=url_for(".index"))


def _change(
    name: str,
    step: str,
    change: Callable[[], Updated],
    *,
    then: str = "",
    otherwise: str = "",
    notes: bool = False,
) -> ResponseReturnValue:
    def work(task: tasks.Task) -> None:
        updated = change()
        lines = update_lines(updated, notes=notes)
        if updated.annotated_again:
            lines.append(f"Annotated {counted(updated.annotated_again, 'stored paper')} again.")
        task.notices.append(("done", "\n".join(lines)))

    return tasks.start(step, work, then=then or url_for(".show", name=name), otherwise=otherwise)


def _browsing(name: str, concepts: list[Concept]) -> dict[str, object]:
    vocabulary = service().annotators.vocabulary(name)
    with shelf_in(service().workspace.folder) as shelf:
        papers, is_held = shelf.paper_count(vocabulary.scheme.iri), bool(shelf.named(name))
    return {
        "name": name,
        "papers": papers,
        "is_held": is_held,
        "is_editable": is_held or name in bundled_vocabularies(),
        "vocabulary": vocabulary,
        "page": paged(concepts, _shown_labels, size=_CONCEPTS_A_PAGE),
        "children": Counter(iri for each in vocabulary.concepts for iri in each.broader),
        "lineage": lineage,
    }


def _shown_labels(concept: Concept) -> str:
    return " ".join(label.text for label in concept.preferred + concept.alternative)
