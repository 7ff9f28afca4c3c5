"""--workspace, which all commands for a stored collection share. The store is imported only on use."""

import functools
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from semanno.folders import DEFAULT_WORKSPACE

if TYPE_CHECKING:
    from semanno.workspace import Workspace


def open_workspace(folder: Path, model: Path | None = None, *, warns: bool = True) -> "Workspace":
    from semanno.workspace import Workspace

    def on_wait() -> None:
        click.echo("Waiting for another writer to finish…", err=True)

    workspace = Workspace(folder, model=model, on_wait=on_wait)
    if warns and (names := workspace.outdated_vocabularies()):
        option = "" if folder == Path(DEFAULT_WORKSPACE) else f" --workspace {shlex.quote(str(folder))}"
        click.echo(
            f"This semanno gives better topics from {' and '.join(names)} than the workspace has. "
            f"To annotate its papers again, keeping corrections, run: semanno reannotate{option}",
            err=True,
        )
    return workspace


_option = functools.partial(
    click.option,
    "-w",
    "--workspace",
    type=click.Path(file_okay=False, path_type=Path),
    default=DEFAULT_WORKSPACE,
    envvar="SEMANNO_WORKSPACE",
    show_default=True,
    show_envvar=True,
    help="The folder that holds the collection, and added vocabularies.",
)
workspace_folder_option = _option()
workspace_option = _option(callback=lambda _context, _parameter, folder: open_workspace(folder))
model_option = click.option(
    "--model",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder with the model, instead of downloading it.",
)


def model_workspace_option(command: Callable[..., None]) -> Callable[..., None]:
    """As `workspace_option`, and --model, for commands that may annotate stored papers again."""

    @functools.wraps(command)
    def with_workspace(workspace: Path, model: Path | None, **options: Any) -> None:
        command(workspace=open_workspace(workspace, model), **options)

    return workspace_folder_option(model_option(with_workspace))
