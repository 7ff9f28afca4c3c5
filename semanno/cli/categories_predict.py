"""`semanno categories predict`: papers in, categories out."""

from pathlib import Path

import click

from semanno.categories import Classifier
from semanno.categories.writers import SHEET_COLUMNS, WRITERS, sheet_cells
from semanno.cli.inputs import Inputs, paper_inputs
from semanno.cli.output import chosen_format, format_option, opened, output_option
from semanno.cli.own_sheet import extend_sheet
from semanno.cli.rdf_options import rdf_options
from semanno.cli.workspace_option import workspace_option
from semanno.graph import RDF_FORMATS, Profile, write_rdf
from semanno.papers import paper_from_text
from semanno.progress import tracked
from semanno.workspace import Workspace

_FORMATS = (*WRITERS, "sheet", *RDF_FORMATS)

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
@paper_inputs
@click.option("--text", help="Classify this text instead of files.")
@encoder_option
@format_option(_FORMATS)
@output_option
@rdf_options
@workspace_option
def predict(
    name: str,
    inputs: Inputs,
    text: str | None,
    encoder: str | None,
    given_format: str | None,
    output: Path | None,
    base: str | None,
    profile: Profile,
    evidence: bool,
    workspace: Workspace,
) -> None:
    """Sort papers into the categories NAME, which may also be an exported file."""
    if bool(inputs) == (text is not None):
        raise click.UsageError("Name files or folders of papers (- for standard input), or else give --text.")
    form = chosen_format(given_format, output, _FORMATS, "table")
    classifier = classifier_in(workspace, name).using(encoder)
    papers = inputs.papers() if text is None else [paper_from_text(text)]
    with opened(output, inputs=(*inputs.files, name)) as out:
        shown = papers if out.isatty() or form == "sheet" else tracked(papers, "Classifying", unit="papers")
        if form == "sheet":
            extend_sheet(
                inputs, SHEET_COLUMNS, lambda some: map(sheet_cells, classifier.predict(some)), output, out
            )
        elif form in WRITERS:
            WRITERS[form](classifier, classifier.predict(shown), out)
        else:
            base = base or (workspace.settings().base if workspace.exists() else None)
            annotated, vocabulary = classifier.stream(shown), classifier.vocabulary
            write_rdf(
                annotated, out, form, base=base, profile=profile, evidence=evidence, vocabulary=vocabulary
            )
    inputs.finish()
