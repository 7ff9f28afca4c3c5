"""What `categories train` and `eval` share: labelled input, and the options of learning."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import click

from semanno.categories import Category, Examples, read_labelled
from semanno.categories.settings import DEFAULT_SCORER, FIELDS, SCORERS
from semanno.cli.inputs import Inputs
from semanno.papers import Paper, Problem
from semanno.vocabulary import Vocabulary, bundled_vocabularies

if TYPE_CHECKING:
    from semanno.workspace import Workspace


def labelled(inputs: Inputs) -> Iterator[Paper | Category]:
    for item in read_labelled(
        *inputs.files, columns=inputs.columns, encoding=inputs.encoding, on_problem=inputs.report
    ):
        inputs.read += isinstance(item, Paper)
        yield item
    if inputs.endpoint:
        yield from inputs.counted(inputs.endpoint(on_problem=inputs.report))


def examples_of(items: Iterable[Paper | Category], inputs: Inputs) -> Examples:
    examples = Examples.of(items)
    for paper_id in examples.unlabelled:
        inputs.report(Problem(f"paper {paper_id}", "", "it has no category to learn from."))
    if repeats := inputs.read - len(examples.papers) - len(examples.unlabelled):
        click.echo(f"Repeated papers count once, with all their categories: {repeats:,}.", err=True)
    return examples


def concepts_for(method: str, name: str, workspace: "Workspace") -> str | Vocabulary:
    """What `Trainer` takes as its vocabulary. Only lptc has a use for one."""
    is_added = (
        method == "lptc" and name not in bundled_vocabularies() and name in workspace.vocabularies.names()
    )
    return workspace.vocabularies.get(name) if is_added else name


def _fields(_context: click.Context, _option: click.Parameter, text: str | None) -> tuple[str, ...] | None:
    if text is None:
        return None
    names = set(re.split(r"[,+\s]+", re.sub(r"general[- ]", "general_", text.lower()).strip(", ")))
    if not names <= set(FIELDS):
        raise click.BadParameter(f"Choose among {', '.join(FIELDS)}, with commas between them.")
    return tuple(field for field in FIELDS if field in names)


fields_option = click.option(
    "--fields",
    metavar="LIST",
    callback=_fields,
    help=f"What to read of a paper.  [default: {','.join(FIELDS)}]",
)
scorer_option = click.option(
    "--scorer",
    type=click.Choice(SCORERS, case_sensitive=False),
    default=DEFAULT_SCORER,
    show_default=True,
    help="lptc: how terms are weighed.",
)
labels_option = click.option(
    "--multi-label/--single-label",
    default=None,
    help="Whether a paper may get several categories.  [default: as in the examples]",
)
