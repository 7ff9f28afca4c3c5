"""--workspace, which all commands for a stored collection share."""

from pathlib import Path

import click

from semanno.folders import DEFAULT_WORKSPACE
from semanno.workspace import Workspace


def _opened(_context: click.Context, _option: click.Parameter, folder: Path) -> Workspace:
    return Workspace(folder, on_wait=lambda: click.echo("Waiting for another writer to finish…", err=True))


workspace_option = click.option(
    "-w",
    "--workspace",
    type=click.Path(file_okay=False, path_type=Path),
    default=DEFAULT_WORKSPACE,
    envvar="SEMANNO_WORKSPACE",
    show_default=True,
    show_envvar=True,
    callback=_opened,
    help="The folder that holds the collection.",
)
