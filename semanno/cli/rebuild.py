"""`semanno rebuild`"""

import click

from semanno.cli.rdf_options import web_address
from semanno.cli.workspace_option import workspace_option
from semanno.workspace import Workspace


@click.command("rebuild")
@click.option("--base", metavar="IRI", callback=web_address, help="A new base for all minted IRIs.")
@click.option(
    "--abstracts/--no-abstracts",
    default=None,
    help="Whether the graph has abstracts. The catalogue keeps them.",
)
@workspace_option
def command(base: str | None, abstracts: bool | None, workspace: Workspace) -> None:
    """Make the graph again from the catalogue."""
    workspace.rebuild(base=base, abstracts=abstracts)
    click.echo(f"Rebuilt the graph under {workspace.settings().base}.", err=True)
