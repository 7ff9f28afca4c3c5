"""`semanno categories`: an expert's categories, learnt and applied."""

from itertools import chain
from pathlib import Path

import click
import msgspec

from semanno.categories import Classifier, Trainer
from semanno.categories.inputs.descriptions import parse_category
from semanno.categories.reasons import TERMS_KEPT
from semanno.categories.settings import DEFAULT_METHOD, FIELDS, METHODS
from semanno.cli.categories_options import (
    concepts_for,
    examples_of,
    fields_option,
    labelled,
    labels_option,
    scorer_option,
)
from semanno.cli.categories_predict import classifier_in, encoder_option, predict
from semanno.cli.categories_reports import report_lines
from semanno.cli.inputs import Inputs, paper_inputs
from semanno.cli.output import chosen_format, format_option, opened, output_option
from semanno.cli.workspace_option import workspace_option
from semanno.evaluation.categories import estimate, warnings_about
from semanno.papers.writers.cells import write_csv
from semanno.vocabulary import DEFAULT_VOCABULARY
from semanno.vocabulary.concept import one_line
from semanno.workspace import Workspace
from semanno.workspace.shelf import checked_name

_TERM_FORMATS = ("table", "jsonl", "csv")


@click.group("categories", commands=[predict])
def command() -> None:
    """Learn an expert's categories from a few papers, and sort others into them."""


@command.command()
@click.argument("name")
@paper_inputs
@click.option("--category", "described", multiple=True, metavar='"NAME: DESCRIPTION"', help="Repeatable.")
@click.option(
    "--method",
    type=click.Choice(METHODS, case_sensitive=False),
    default=DEFAULT_METHOD,
    show_default=True,
    help="How to learn them.",
)
@scorer_option
@click.option(
    "--vocab", metavar="NAME", default=DEFAULT_VOCABULARY, show_default=True, help="lptc: the concepts."
)
@encoder_option
@fields_option
@labels_option
@workspace_option
def train(
    name: str,
    inputs: Inputs,
    described: tuple[str, ...],
    method: str,
    scorer: str,
    vocab: str,
    encoder: str | None,
    fields: tuple[str, ...] | None,
    multi_label: bool | None,
    workspace: Workspace,
) -> None:
    """Learn categories, and keep them in the workspace as NAME.

    FILE is a folder with a folder for each category, LPTC's XML list, papers with a `categories` column, or
    the categories' names and descriptions.
    """
    checked_name(name)
    examples = examples_of(chain(map(parse_category, described), labelled(inputs)), inputs)
    trainer = Trainer(
        examples,
        method=method,
        scorer=scorer,
        vocabulary=concepts_for(method, vocab, workspace),
        encoder=encoder,
        fields=fields or FIELDS,
        multi_label=multi_label,
    )
    classifier, validation = trainer.train(name), estimate(trainer)
    _save(workspace, classifier)
    click.echo(
        "\n".join(report_lines(validation)) if validation else "Too few labelled papers for an estimate."
    )
    for warning in warnings_about(examples, validation):
        click.echo(f"Warning: {warning}", err=True)
    if inputs.read or inputs.skipped:
        inputs.finish()


@command.command()
@click.argument("name")
@click.option(
    "--top", type=click.IntRange(1, TERMS_KEPT), default=15, show_default=True, help="Terms a category."
)
@format_option(_TERM_FORMATS)
@output_option
@workspace_option
def terms(name: str, top: int, given_format: str | None, output: Path | None, workspace: Workspace) -> None:
    """Show what characterises each category."""
    form = chosen_format(given_format, output, _TERM_FORMATS, "table")
    best = {label: some[:top] for label, some in classifier_in(workspace, name).terms.items()}
    with opened(output, inputs=[name]) as out:
        if form == "csv":
            rows = ((label, t.text, t.weight, t.iri) for label, some in best.items() for t in some)
            write_csv(("category", "term", "weight", "iri"), rows, out)
        elif form == "jsonl":
            out.write(
                msgspec.json.Encoder().encode_lines({"label": x, "terms": some} for x, some in best.items())
            )
        else:
            for label, some in best.items():
                texts = dict.fromkeys(one_line(term.text) for term in some)
                out.write(f"{label}\n  {', '.join(texts)}\n".encode())


@command.command("list")
@workspace_option
def list_(workspace: Workspace) -> None:
    """Show the workspace's sets of categories."""
    for name in workspace.classifiers():
        classifier = workspace.classifier(name)
        sizes = ", ".join(f"{label} ({size})" for label, size in classifier.sizes.items())
        click.echo(f"{name}  {classifier.settings.title}  {sizes}")


@command.command()
@click.argument("name")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@workspace_option
def export(name: str, file: Path, workspace: Workspace) -> None:
    """Write the model NAME to a file that is safe to share."""
    if not file.parent.is_dir():
        raise click.UsageError(f"The folder {file.parent} does not exist.")
    workspace.classifier(name).save(file)


@command.command("import")
@click.argument("name")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@workspace_option
def import_(name: str, file: Path, workspace: Workspace) -> None:
    """Keep an exported model in the workspace as NAME."""
    checked_name(name)
    _save(workspace, Classifier.load(file).named(name))


@command.command()
@click.argument("name")
@workspace_option
def remove(name: str, workspace: Workspace) -> None:
    """Remove the model NAME, and its categories from the stored papers."""
    click.echo(f"Removed {name}, which {workspace.remove_classifier(name):,} stored papers had.", err=True)


def _save(workspace: Workspace, classifier: Classifier) -> None:
    again = workspace.save_classifier(classifier.name, classifier)
    note = f" Stored papers that were classified again: {again:,}." if again else ""
    click.echo(f"Saved {len(classifier.categories)} categories as {classifier.name}.{note}", err=True)
