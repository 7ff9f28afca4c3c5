"""Finding a vocabulary by its name, path or URL, and parsing it only once."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from semanno.errors import SemannoError
from semanno.folders import bundled, cache_folder, drafted
from semanno.vocabulary import supplement
from semanno.vocabulary.cso import is_cso
from semanno.vocabulary.iris import namespace_of
from semanno.vocabulary.pruning import only_branch
from semanno.vocabulary.vocabulary import Vocabulary

CSO, PUBLISHED_CSO = "cso", "cso-published"
DEFAULT_VOCABULARY = CSO
TIMEOUT = 60.0
_PARSER_VERSION = 6
"""Raise it when the same file would load or be packed differently."""


def bundled_vocabularies() -> dict[str, Path]:
    files = {_stem(path.name): path for path in sorted(bundled("ontologies").glob("*.ttl.gz"))}
    return files | {PUBLISHED_CSO: files[CSO]}


def load_vocabulary(
    source: str | Path = DEFAULT_VOCABULARY,
    *,
    root: str | None = None,
    name: str | None = None,
    endpoint: bool = False,
    encoding: str | None = None,
    timeout: float = TIMEOUT,
) -> Vocabulary:
    """A bundled vocabulary by its name, or one from a file, a URL or a SPARQL endpoint.

    `root` is the IRI or label of the one branch to keep. `name` is by default the file's stem or the
    endpoint's host. A URL whose path ends in /sparql is taken for an `endpoint` unasked. A release of CSO
    that is given the name cso gets the supplement.
    """
    bundled_name = source if isinstance(source, str) and source in bundled_vocabularies() else None
    edition = bundled_name or (name or "").lower()
    if not re.match(r"(?i)https?://", address := str(source)):
        return _from_file(_path(source), edition, name=name or bundled_name, root=root, encoding=encoding)
    location = re.split("[?#]", address)[0].rstrip("/")
    if endpoint or address.rstrip("/").endswith("/sparql"):
        from semanno.vocabulary.endpoint import read_endpoint

        with _blamed_on(address):
            whole = read_endpoint(
                address, name=name or location.split("/")[2].rpartition("@")[2], timeout=timeout
            )
        return _as_asked(whole, edition, root)
    from semanno.vocabulary.download import downloaded

    with downloaded(address, timeout=timeout) as path:
        name = name or _stem(location.rpartition("/")[2])
        return _from_file(path, edition, name=name, root=root, encoding=encoding, address=location)


def _path(source: str | Path) -> Path:
    known = bundled_vocabularies()
    path = known.get(source, Path(source)) if isinstance(source, str) else source
    if not path.is_file():
        raise SemannoError(
            f"There is no vocabulary {str(source)!r}. Give {', '.join(known)}, a file or a URL."
        )
    return path


def _stem(file_name: str) -> str:
    return file_name.lstrip(".").partition(".")[0] or "vocabulary"


def _from_file(
    path: Path, edition: str, *, name: str | None, root: str | None, encoding: str | None, address: str = ""
) -> Vocabulary:
    name, origin = name or _stem(path.name), address or path.name
    with _blamed_on(address or str(path)), path.open("rb") as file:
        content = hashlib.file_digest(file, "sha256")
    content.update(
        repr((origin, name, edition, root, encoding, _PARSER_VERSION, supplement.digest())).encode()
    )
    cached = cache_folder("vocabularies") / f"{content.hexdigest()[:32]}.msgpack"
    with suppress(FileNotFoundError, msgspec.DecodeError):
        return Vocabulary.from_bytes(cached.read_bytes())

    from semanno.vocabulary.forms import read_file

    with _blamed_on(address or str(path)):
        whole = read_file(path, name=name, origin=origin, encoding=encoding)
    kept = _as_asked(whole, edition, root)
    with drafted(cached) as draft:
        draft.write_bytes(bytes(kept))
    return kept


def _as_asked(whole: Vocabulary, edition: str, root: str | None) -> Vocabulary:
    if is_cso(whole.scheme) and edition == CSO:
        whole = supplement.supplemented(whole)
    elif is_cso(whole.scheme) and edition == PUBLISHED_CSO:
        # A scheme of its own, so that it can be used beside cso.
        scheme = replace(whole.scheme, iri=f"{namespace_of(PUBLISHED_CSO)}scheme")
        whole = Vocabulary(whole.name, scheme, whole.concepts, deprecated=whole.deprecated, notes=whole.notes)
    return whole if root is None else only_branch(whole, root)


@contextmanager
def _blamed_on(source: str) -> Iterator[None]:
    try:
        yield
    except (SemannoError, OSError) as error:
        raise SemannoError(f"{source}: {getattr(error, 'strerror', None) or error}") from error
