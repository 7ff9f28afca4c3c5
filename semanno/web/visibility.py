"""A classifier that no stored paper uses may have learnt from confidential papers, so it is the owner's."""

from typing import TYPE_CHECKING

from semanno.web.service import service
from semanno.web.sign_in import is_owner
from semanno.workspace.shelf import UnknownNameError, shelf_in

if TYPE_CHECKING:
    from semanno.categories import Classifier


def classifier_names() -> list[str]:
    with shelf_in(service().workspace.folder) as shelf:
        entries = [entry for entry in shelf.entries() if entry.kind == "categories"]
        return [entry.name for entry in entries if is_owner() or shelf.paper_count(entry.scheme.iri)]


def visible_classifier(name: str) -> "Classifier":
    names = classifier_names()
    if name.casefold() not in map(str.casefold, names):
        advice = f"Give one of {', '.join(names)}." if names else "The Categories page makes one."
        raise UnknownNameError(f"The workspace has no categories {name!r}. {advice}")
    return service().annotators.classifier(name)
