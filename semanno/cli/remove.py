"""`semanno remove`"""

import click

from semanno.cli.workspace_option import workspace_option
from semanno.workspace import Workspace


@click.command("remove")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@workspace_option
def command(ids: tuple[str, ...], workspace: Workspace) -> None:
    """Remove papers by their id, DOI or IRI."""
    count = workspace.remove(*ids)
    click.echo(f"Removed {count:,} paper{'' if count == 1 else 's'}.", err=True)
