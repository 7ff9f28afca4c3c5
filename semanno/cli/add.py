"""`semanno add`"""

from collections.abc import Callable

import click

from semanno.annotate import Annotator
from semanno.cli.annotator_options import annotator_options
from semanno.cli.inputs import Inputs, paper_inputs
from semanno.cli.rdf_options import web_address
from semanno.cli.workspace_option import workspace_option
from semanno.workspace import Added, Workspace


@click.command("add")
@paper_inputs
@annotator_options
@workspace_option
@click.option("--base", metavar="IRI", callback=web_address, help="Set the workspace's base IRI first.")
def command(
    inputs: Inputs, make_annotator: Callable[[], Annotator], workspace: Workspace, base: str | None
) -> None:
    """Annotate papers and store them.

    Records of the same paper merge, a corrected record replaces its earlier self, and adding a file twice
    changes nothing.
    """
    papers, annotator = inputs.papers(), make_annotator()
    if base:
        workspace.prepare(base=base)
    report(workspace.add(papers, annotator=annotator))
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
