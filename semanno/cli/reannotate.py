"""`semanno reannotate`"""

from pathlib import Path

import click

from semanno.cli.workers_option import workers_option
from semanno.cli.workspace_option import model_option, open_workspace, workspace_folder_option
from semanno.parallel import Workers
from semanno.workspace.update_report import update_lines


@click.command("reannotate")
@workspace_folder_option
@model_option
@workers_option
def command(workspace: Path, model: Path | None, workers: Workers) -> None:
    """Annotate the stored papers again with this version of semanno.

    Each keeps its vocabularies, settings and corrections, and cso gets the present supplement.
    """
    updated, count = open_workspace(workspace, model, warns=False).reannotate(spread=workers.spread)
    click.echo(
        "\n".join([*(update_lines(updated) if updated else ()), f"Annotated {count:,} papers again."]),
        err=True,
    )
