"""`semanno categories predict`: papers in, categories out."""

from functools import partial
from pathlib import Path

import click

from semanno.categories import Classifier
from semanno.categories.writers import SHEET_COLUMNS, WRITERS, sheet_cells
from semanno.cli.job import Job, Recipe, job_options
from semanno.cli.workspace_option import workspace_option
from semanno.workspace import Workspace

encoder_option = click.option(
    "--encoder",
    "--model",
    metavar="E",
    help="fused: another ONNX sentence model, by folder or Hugging Face name.",
)


def classifier_in(workspace: Workspace, name: str) -> Classifier:
    """A name in the workspace comes before a file."""
    if Path(name).is_file() and name not in workspace.classifiers():
        return Classifier.load(name)
    return workspace.classifier(name)


@click.command("predict")
@click.argument("name")
@job_options(WRITERS)
@encoder_option
@workspace_option
def predict(name: str, job: Job, encoder: str | None, workspace: Workspace) -> None:
    """Sort papers into the categories NAME, which may also be an exported file."""
    classifier = classifier_in(workspace, name).using(encoder)
    writers = {form: partial(write, classifier) for form, write in WRITERS.items()}
    recipe = Recipe("Classifying", [classifier], classifier.predict, writers, SHEET_COLUMNS, sheet_cells)
    job.run(
        recipe, default_base=lambda: workspace.settings().base if workspace.exists() else None, keep=[name]
    )
