"""Taking a folder for a run: a new one, or one with the same run's earlier work."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from semanno.errors import SemannoError
from semanno.shards.manifest import FILE_NAME, VERSION, Manifest, Plan

RECORDS = "records"
"""The folder of the JSON Lines that N-Triples are made from."""
_LOCK = ".lock"


@contextmanager
def claimed(folder: Path, plan: Plan) -> Iterator[Manifest]:
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / FILE_NAME).exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise SemannoError(f"{folder} has other files in it. Name a new or empty folder for the shards.")
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout:
        raise SemannoError(f"Another run is writing to {folder}. Wait for it, or end it first.") from None
    with lock:
        if (folder / FILE_NAME).exists():
            manifest = _resumed(folder, plan)
        else:
            (manifest := Manifest(VERSION, plan)).save(folder)
        for draft in [*folder.glob(".*.draft"), *folder.glob(f"{RECORDS}/.*.draft")]:
            draft.unlink()
        yield manifest


def _resumed(folder: Path, plan: Plan) -> Manifest:
    manifest = Manifest.read(folder)
    if not manifest.records:
        return Manifest(VERSION, plan)
    if manifest.plan != plan:
        raise SemannoError(
            f"The shards in {folder} were made with {_difference(manifest.plan, plan)}; see its {FILE_NAME}. "
            "To resume, give the same options. Otherwise name a new folder."
        )
    manifest.is_complete &= all(file.is_whole(folder) for file in manifest.triples)
    return manifest


def _difference(earlier: Plan, plan: Plan) -> str:
    if earlier.format != plan.format:
        return f"the format {earlier.format}"
    if earlier.rdf != plan.rdf:
        return "another base IRI, profile or choice of evidence"
    if [run.vocabulary_digest for run in earlier.runs] != [run.vocabulary_digest for run in plan.runs]:
        return "other vocabularies, or another version of one"
    return "another method, model or setting"
