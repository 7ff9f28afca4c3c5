"""`semanno add`"""

import click

from semanno.cli.annotator_options import AnnotatorMaker, annotator_options
from semanno.cli.inputs import Inputs, paper_inputs
from semanno.cli.rdf_options import web_address
from semanno.workspace import Added

categories_option = click.option(
    "--categories", metavar="NAME", multiple=True, help="Also classify the papers with these. Repeatable."
)


@click.command("add")
@paper_inputs
@annotator_options
@categories_option
@click.option("--base", metavar="IRI", callback=web_address, help="The base IRI of a new workspace.")
def command(
    inputs: Inputs, make_annotator: AnnotatorMaker, categories: tuple[str, ...], base: str | None
) -> None:
    """Annotate papers and store them.

    Records of the same paper merge, a corrected record replaces its earlier self, and adding a file twice
    changes nothing.
    """
    papers, workspace = inputs.papers(), make_annotator.workspace
    annotators = make_annotator.all(new_workspace=True)
    if base and workspace.exists() and workspace.counts().papers and base != workspace.settings().base:
        raise click.UsageError(
            f"The workspace's IRIs start with {workspace.settings().base}. "
            "To move them all, run `semanno rebuild --base`."
        )
    if base:
        workspace.prepare(base=base)
    report(workspace.add(papers, annotator=annotators, categories=categories))
    inputs.finish()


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
