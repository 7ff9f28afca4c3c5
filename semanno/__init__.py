"""Give research papers topics from an ontology and publish them as linked data."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from semanno.annotate import AnnotatedPaper, Annotator, Evidence, Topic, annotate_together
    from semanno.categories import Classifier, Trainer
    from semanno.errors import SemannoError
    from semanno.evaluation import cross_validate, evaluate
    from semanno.graph import to_graph, write_rdf
    from semanno.papers import Author, Paper, Problem, read_papers
    from semanno.parallel import Workers
    from semanno.review import Matching, Rules, read_conference, write_assignment
    from semanno.shards import Shards, send_triples, write_shards
    from semanno.vocabulary import Vocabulary, load_vocabulary
    from semanno.workspace import Workspace

__all__ = [
    "AnnotatedPaper",
    "Annotator",
    "Author",
    "Classifier",
    "Evidence",
    "Matching",
    "Paper",
    "Problem",
    "Rules",
    "SemannoError",
    "Shards",
    "Topic",
    "Trainer",
    "Vocabulary",
    "Workers",
    "Workspace",
    "annotate_together",
    "cross_validate",
    "evaluate",
    "load_vocabulary",
    "read_conference",
    "read_papers",
    "send_triples",
    "to_graph",
    "write_assignment",
    "write_rdf",
    "write_shards",
]

_LIGHTEST_FIRST = (
    "errors",
    "papers",
    "vocabulary",
    "annotate",
    "graph",
    "parallel",
    "shards",
    "categories",
    "evaluation",
    "workspace",
    "review",
)


def __getattr__(name: str) -> object:
    """Names are imported on use, so that a command loads only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    packages = (import_module(f"{__name__}.{package}") for package in _LIGHTEST_FIRST)
    return next(getattr(package, name) for package in packages if hasattr(package, name))


def __dir__() -> list[str]:
    return __all__
