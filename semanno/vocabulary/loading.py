"""Finding a vocabulary by its name or path, and parsing it only once."""

import gzip
import hashlib
from pathlib import Path
from urllib.parse import quote

import msgspec
from pyoxigraph import RdfFormat, parse

from semanno.errors import SemannoError
from semanno.folders import bundled, cache_folder, drafted
from semanno.vocabulary.concept import Concept, Scheme
from semanno.vocabulary.skos import read_skos
from semanno.vocabulary.vocabulary import Vocabulary

DEFAULT_VOCABULARY = "cso"
_PARSER_VERSION = 1


def bundled_vocabularies() -> dict[str, Path]:
    return {_name(path): path for path in sorted(bundled("ontologies").glob("*.ttl.gz"))}


def load_vocabulary(source: str | Path = DEFAULT_VOCABULARY, *, root: str | None = None) -> Vocabulary:
    """A bundled vocabulary by its name, or a SKOS file, which is named after its stem."""
    known = bundled_vocabularies()
    path = known.get(str(source), Path(source))
    if not path.is_file():
        raise SemannoError(f"There is no vocabulary {str(source)!r}. Give {', '.join(known)} or a SKOS file.")
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()[:24]
    parsed = cache_folder("vocabularies") / f"{digest}-{_PARSER_VERSION}.msgpack"
    if not parsed.exists():
        with drafted(parsed) as draft:
            draft.write_bytes(msgspec.msgpack.encode(_parse(path)))
    scheme, concepts = msgspec.msgpack.decode(parsed.read_bytes(), type=tuple[Scheme, list[Concept]])
    whole = Vocabulary(_name(path), scheme, concepts, digest)
    if root is None:
        return whole
    kept = {c.iri: c for c, inside in zip(concepts, whole.branch(root), strict=True) if inside}
    branch = [
        msgspec.structs.replace(c, broader=tuple(i for i in c.broader if i in kept), related=(), contributes_to=())
        for c in kept.values()
    ]
    return Vocabulary(whole.name, scheme, branch, hashlib.sha256((digest + root).encode()).hexdigest()[:24])


def _name(path: Path) -> str:
    return path.name.partition(".")[0]


def _parse(path: Path) -> tuple[Scheme, list[Concept]]:
    syntax = RdfFormat.from_extension(Path(path.name.removesuffix(".gz")).suffix[1:].replace("owl", "rdf"))
    if syntax is None:
        raise SemannoError(f"{path}: a vocabulary's file name ends in an RDF syntax, such as .ttl or .rdf.")
    unnamed = Scheme(f"urn:semanno:vocabulary:{quote(_name(path))}", _name(path))
    try:
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        scheme, concepts = read_skos(parse(content, syntax), unnamed)
    except (SyntaxError, OSError, EOFError) as error:
        raise SemannoError(f"{path}: {error}") from error
    if not concepts:
        raise SemannoError(f"{path} has no skos:Concept.")
    return scheme, concepts
