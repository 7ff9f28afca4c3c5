"""The options of every command that annotates."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from semanno.annotate import Annotator
from semanno.annotate.methods import DEFAULT_METHOD, METHODS
from semanno.annotate.selection import BROADER_CHOICES
from semanno.text.encoding import STATIC
from semanno.vocabulary import DEFAULT_VOCABULARY

_OPTIONS = {
    "vocabulary": click.option(
        "--vocab",
        "vocabulary",
        metavar="NAME",
        default=DEFAULT_VOCABULARY,
        show_default=True,
        help="A bundled vocabulary, or a SKOS file.",
    ),
    "top": click.option(
        "--top", type=click.IntRange(min=1), metavar="N", help="The N best topics, whatever the cut-off."
    ),
    "min_score": click.option(
        "--min-score", type=click.FloatRange(0, 1), metavar="S", help="Replace the default cut-off."
    ),
    "broader": click.option(
        "--broader",
        type=click.Choice(BROADER_CHOICES, case_sensitive=False),
        default="direct",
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
        default=DEFAULT_METHOD,
        show_default=True,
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
    "model": click.option(
        "--model",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="A folder with the model, instead of downloading it.",
    ),
}


def annotator_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options, and passes the command `make_annotator` in their place."""

    @functools.wraps(command)
    def with_annotator(**options: Any) -> None:
        settings = {name: options.pop(name) for name in _OPTIONS}
        command(make_annotator=functools.partial(Annotator, **settings), **options)

    decorated: Callable[..., None] = with_annotator
    for option in reversed(_OPTIONS.values()):
        decorated = option(decorated)
    return decorated
