"""The options of every command that annotates."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from semanno.annotate import Annotator
from semanno.annotate.methods import DEFAULT_METHOD, METHODS
from semanno.annotate.selection import BROADER_CHOICES, DEFAULT_BROADER
from semanno.cli.workspace_option import model_option, open_workspace, workspace_folder_option
from semanno.text.encoding import STATIC
from semanno.vocabulary import DEFAULT_VOCABULARY

if TYPE_CHECKING:
    from semanno.workspace import Workspace

_OPTIONS = {
    "vocab": click.option(
        "--vocab",
        metavar="NAME",
        multiple=True,
        default=[DEFAULT_VOCABULARY],
        show_default=True,
        help="A name from `semanno vocab list`, or a file. Repeatable.",
    ),
    "top": click.option(
        "--top", type=click.IntRange(min=1), metavar="N", help="The first N topics, whatever the cut-off."
    ),
    "min_score": click.option(
        "--min-score", type=click.FloatRange(0, 1), metavar="S", help="Replace the default cut-off."
    ),
    "broader": click.option(
        "--broader",
        type=click.Choice(BROADER_CHOICES, case_sensitive=False),
        default=DEFAULT_BROADER,
        show_default=True,
        help="Which super-topics to add.",
    ),
    "branch": click.option(
        "--branch", metavar="CONCEPT", help="Only this label or IRI and what is below it."
    ),
    "language": click.option("--language", metavar="TAG", help="Of the labels in the results, such as zh."),
    "method": click.option(
        "--method",
        type=click.Choice(list(METHODS), case_sensitive=False),
        help=f"Default: what `semanno vocab train` has learnt, or else {DEFAULT_METHOD}.",
    ),
    "without": click.option(
        "--without", multiple=True, metavar="MODULE", help="Switch a module of the method off. Repeatable."
    ),
    "encoder": click.option(
        "--encoder",
        metavar="E",
        default=STATIC,
        show_default=True,
        help="Or an ONNX sentence model by name or folder, or a word2vec file.",
    ),
    "model": model_option,
    "workspace": workspace_folder_option,
}


class AnnotatorMaker:
    """Makes the annotators that the options ask for. It never creates a workspace."""

    def __init__(self, vocab: tuple[str, ...], workspace: Path, **options: Any) -> None:
        self._names = list(dict.fromkeys(vocab))
        self._folder = workspace
        self._options = {name: value for name, value in options.items() if value is not None}
        if "branch" in self._options and len(self._names) > 1:
            raise click.UsageError(
                "--branch needs a single --vocab. `semanno vocab add --root` makes a vocabulary of a branch."
            )

    def __call__(self) -> Annotator:
        if len(self._names) > 1:
            raise click.UsageError("This command takes one --vocab at a time.")
        return self.all()[0]

    def all(self, *, new_workspace: bool = False) -> list[Annotator]:
        """Unless the command makes a `new_workspace`, a mistyped --workspace is an error."""
        is_typed = (
            click.get_current_context().get_parameter_source("workspace") is ParameterSource.COMMANDLINE
        )
        if is_typed and not new_workspace:
            self.workspace.settings()
        make = self.workspace.annotator if self._folder.is_dir() else Annotator
        return [make(name, **self._options) for name in self._names]

    @functools.cached_property
    def workspace(self) -> "Workspace":
        return open_workspace(self._folder, self._options.get("model"))

    def base(self) -> str | None:
        """The workspace's base IRI, if there is a workspace."""
        return self.workspace.settings().base if self._folder.is_dir() and self.workspace.exists() else None


def annotator_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options, and passes the command `make_annotator` in their place."""

    @functools.wraps(command)
    def with_annotator(**options: Any) -> None:
        settings = {name: options.pop(name) for name in _OPTIONS}
        command(make_annotator=AnnotatorMaker(**settings), **options)

    decorated: Callable[..., None] = with_annotator
    for option in reversed(_OPTIONS.values()):
        decorated = option(decorated)
    return decorated
