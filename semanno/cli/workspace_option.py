"""--workspace, which all commands for a stored collection share."""

from pathlib import Path

import click

from semanno.workspace import Workspace
from semanno.workspace.workspace import DEFAULT_FOLDER


def _opened(_context: click.Context, _option: click.Parameter, folder: Path) -> Workspace:
    return Workspace(folder, on_wait=lambda: click.echo("Waiting for another writer to finish…", err=True))


workspace_option = click.option(
    "-w",
    "--workspace",
    type=click.Path(file_okay=False, path_type=Path),
    default=DEFAULT_FOLDER,
    envvar="SEMANNO_WORKSPACE",
    show_default=True,
    show_envvar=True,
    callback=_opened,
    help="The folder that holds the collection.",
)
