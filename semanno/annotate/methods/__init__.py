"""Methods: each is a choice of how to find candidates, score them and cut the list."""

from pkgutil import resolve_name

from semanno.annotate.methods.method import Method
from semanno.errors import SemannoError

DEFAULT_METHOD = "ranked"
# Imported on use, as some need heavy packages.
METHODS = {
    "ranked": "semanno.annotate.methods.ranked:Ranked",
    "cso": "semanno.annotate.methods.cso:Cso",
    "cco": "semanno.annotate.methods.cco:Cco",
}


def method_named(name: str) -> type[Method]:
    if name not in METHODS:
        raise SemannoError(f"There is no method {name!r}. Give one of {', '.join(METHODS)}.")
    return resolve_name(METHODS[name])
