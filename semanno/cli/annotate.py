"""`semanno annotate`: papers in, topics out."""

from functools import partial

import click

from semanno.annotate.formats import WRITERS
from semanno.annotate.together import annotate_together, check_distinct
from semanno.annotate.writers import sheet_cells, sheet_columns
from semanno.cli.annotator_options import AnnotatorMaker, annotator_options
from semanno.cli.job import Job, Recipe, job_options


@click.command("annotate")
@job_options(WRITERS)
@annotator_options
def command(job: Job, make_annotator: AnnotatorMaker) -> None:
    """Give papers ranked topics, with the words behind each."""
    annotators = make_annotator.all()
    check_distinct(vocabularies := [each.vocabulary for each in annotators])
    columns = sheet_columns([each.name for each in vocabularies])
    recipe = Recipe(
        "Annotating", annotators, partial(annotate_together, annotators), WRITERS, columns, sheet_cells
    )
    job.run(recipe, default_base=make_annotator.base)
