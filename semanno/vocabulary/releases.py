"""Published vocabularies that can be fetched by name."""

import hashlib
import shutil
from pathlib import Path
from typing import NamedTuple

from semanno.errors import SemannoError
from semanno.folders import cache_folder, drafted
from semanno.vocabulary.loading import CSO, PUBLISHED_CSO, TIMEOUT, load_vocabulary
from semanno.vocabulary.vocabulary import Vocabulary


class Release(NamedTuple):
    title: str
    url: str
    sha256: str


_CSO = Release(
    "Computer Science Ontology 3.5",
    "https://cso.kmi.open.ac.uk/download/version-3.5/CSO.3.5.csv.zip",
    "5b16a3902e90b704bc90536034665022b2b3d074c7bf3fbf4291e5d6cc0aae20",
)
RELEASES = {CSO: _CSO, PUBLISHED_CSO: _CSO._replace(title=f"{_CSO.title} without the supplement")}


def fetch_vocabulary(name: str, *, mirror: str | None = None, timeout: float = TIMEOUT) -> Vocabulary:
    """One of `RELEASES`, downloaded once and verified. `mirror` is another URL of the same file."""
    from semanno.vocabulary.download import downloaded

    release = RELEASES.get(name)
    if release is None:
        raise SemannoError(
            f"{name!r} cannot be fetched by name. Give {', '.join(RELEASES)}, or load it by its URL."
        )
    kept = cache_folder("releases") / release.url.rpartition("/")[2]
    if not kept.is_file() or _sha256(kept) != release.sha256:
        url = mirror or release.url
        with downloaded(url, timeout=timeout) as path, drafted(kept) as draft:
            if (found := _sha256(path)) != release.sha256:
                raise SemannoError(
                    f"{url} is not {release.title} as published: "
                    f"its SHA-256 is {found}, not {release.sha256}. "
                    "Nothing was installed. Try again, or load it by its URL if you trust it."
                )
            shutil.copyfile(path, draft)
    return load_vocabulary(kept, name=name)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
