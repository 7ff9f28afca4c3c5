"""`semanno annotate`: papers in, topics out."""

from pathlib import Path

import click

from semanno.annotate.formats import WRITERS
from semanno.annotate.together import annotate_together
from semanno.annotate.writers import sheet_cells, sheet_columns
from semanno.cli.annotator_options import AnnotatorMaker, annotator_options
from semanno.cli.inputs import Inputs, paper_inputs
from semanno.cli.output import chosen_format, format_option, opened, output_option
from semanno.cli.own_sheet import extend_sheet
from semanno.cli.rdf_options import rdf_options
from semanno.graph import RDF_FORMATS, Profile, write_rdf
from semanno.papers import paper_from_text
from semanno.progress import tracked

_FORMATS = (*WRITERS, "sheet", *RDF_FORMATS)


@click.command("annotate")
@paper_inputs
@click.option("--text", help="Annotate this text instead of files.")
@annotator_options
@format_option(_FORMATS)
@output_option
@rdf_options
def command(
    inputs: Inputs,
    text: str | None,
    make_annotator: AnnotatorMaker,
    given_format: str | None,
    output: Path | None,
    base: str | None,
    profile: Profile,
    evidence: bool,
) -> None:
    """Give papers ranked topics, with the words behind each."""
    if bool(inputs) == (text is not None):
        raise click.UsageError("Name files or folders of papers (- for standard input), or else give --text.")
    form = chosen_format(given_format, output, _FORMATS, "table")
    if form not in RDF_FORMATS and (base or profile != "full"):
        raise click.UsageError("--base and --profile are for RDF. Add --format ttl, for example.")
    papers = inputs.papers() if text is None else [paper_from_text(text)]
    with opened(output, inputs=inputs.files) as out:
        annotators = make_annotator.all()
        annotated = annotate_together(annotators, papers)
        if not out.isatty():
            annotated = iter(tracked(annotated, "Annotating", unit="papers"))
        if form == "sheet":
            header = sheet_columns([each.vocabulary.name for each in annotators])
            extend_sheet(
                inputs,
                header,
                lambda some: map(sheet_cells, annotate_together(annotators, some)),
                output,
                out,
            )
        elif form in WRITERS:
            WRITERS[form](annotated, out)
        else:
            vocabulary, base = [each.vocabulary for each in annotators], base or make_annotator.base()
            write_rdf(
                annotated, out, form, base=base, profile=profile, evidence=evidence, vocabulary=vocabulary
            )
    inputs.finish()
