"""Bringing a workspace of an earlier release up to date: its format at once, its topics on request."""

from semanno.annotate.results import EDITION
from semanno.vocabulary.loading import CSO
from semanno.vocabulary.supplement import lacks_supplement
from semanno.workspace.catalogue import FORMAT_VERSION, Catalogue
from semanno.workspace.changes import Changes
from semanno.workspace.shelf import Shelf
from semanno.workspace.topics import derive_broader


def migrate(catalogue: Catalogue, changes: Changes) -> None:
    """In the write's own transaction, so that a failure leaves the old format whole."""
    if catalogue.format_version() == 1:
        catalogue.execute("ALTER TABLE annotation ADD COLUMN broader TEXT NOT NULL DEFAULT '[]'")
        for name, run in catalogue.runs().items():
            derive_broader(catalogue, name, run.scheme.iri)
        catalogue.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        changes.everything = True


def outdated_vocabularies(catalogue: Catalogue) -> list[str]:
    """The names of those with which papers would get better topics now."""
    earlier = {run.scheme.iri for run in catalogue.runs().values() if run.edition < EDITION}
    return [
        entry.name
        for entry in Shelf(catalogue).entries()
        if entry.kind != "categories"
        and (entry.scheme.iri in earlier or (entry.name == CSO and lacks_supplement(entry.scheme)))
    ]
