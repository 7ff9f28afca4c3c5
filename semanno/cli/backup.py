"""`semanno backup`"""

from pathlib import Path

import click

from semanno.cli.workspace_option import workspace_option
from semanno.workspace import Workspace


@click.command("backup")
@click.argument("folder", type=click.Path(path_type=Path))
@workspace_option
def command(folder: Path, workspace: Workspace) -> None:
    """Copy the workspace to a new FOLDER, even while it is in use."""
    workspace.backup(folder)
    click.echo(f"Backed up. To use the copy, give --workspace {folder}.", err=True)
