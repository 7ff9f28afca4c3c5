"""`semanno add`"""

from pathlib import Path

import click

from semanno.cli.annotator_options import AnnotatorMaker, annotator_options
from semanno.cli.inputs import Inputs, paper_inputs
from semanno.cli.rdf_options import web_address
from semanno.cli.workers_option import workers_option
from semanno.parallel import Workers
from semanno.shards.manifest import holds_shards
from semanno.workspace import Added, Workspace

categories_option = click.option(
    "--categories", metavar="NAME", multiple=True, help="Also classify the papers with these. Repeatable."
)


@click.command("add")
@paper_inputs
@annotator_options
@categories_option
@click.option("--base", metavar="IRI", callback=web_address, help="The base IRI of a new workspace.")
@workers_option
def command(
    inputs: Inputs,
    make_annotator: AnnotatorMaker,
    categories: tuple[str, ...],
    base: str | None,
    workers: Workers,
) -> None:
    """Annotate papers and store them.

    Records of the same paper merge, a corrected record replaces its earlier self, and adding a file twice
    changes nothing.
    """
    for folder in filter(holds_shards, map(Path, inputs.files)):
        raise click.UsageError(
            f"{folder} holds shards, which have their topics already: semanno load {folder}"
        )
    papers, workspace = inputs.papers(), make_annotator.workspace
    annotators = make_annotator.all(new_workspace=True)
    prepare_base(workspace, base)
    report(workspace.add(papers, annotator=annotators, categories=categories, spread=workers.spread))
    inputs.finish()


def prepare_base(workspace: Workspace, base: str | None) -> None:
    if base and workspace.exists() and workspace.counts().papers and base != workspace.settings().base:
        raise click.UsageError(
            f"The workspace's IRIs start with {workspace.settings().base}. "
            "To move them all, run `semanno rebuild --base`."
        )
    if base:
        workspace.prepare(base=base)


def report(result: Added) -> None:
    if count := result.annotated_again:
        click.echo(
            f"This version of the vocabulary replaced another, also on {count:,} earlier papers.", err=True
        )
    if ids := result.shared_ids:
        some = ", ".join(ids[:5]) + (f" and {len(ids) - 5:,} more" if len(ids) > 5 else "")
        click.echo(
            f"Different papers have the same id, and all are kept: {some}. "
            "If one was meant to replace another, `semanno remove ID` lists them.",
            err=True,
        )
    click.echo(
        f"Added {result.added:,}, updated {result.updated:,}, unchanged {result.unchanged:,}.", err=True
    )
