"""`semanno eval`: how well topics or categories agree with labelled papers."""

from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

import click
import msgspec

from semanno.annotate.methods import METHODS as TOPIC_METHODS
from semanno.cli.annotator_options import AnnotatorMaker, annotator_options
from semanno.cli.categories_eval import CATEGORY_METHODS, cross_validation_options, run_cross_validation
from semanno.cli.categories_options import examples_of, labelled
from semanno.cli.inputs import Inputs, paper_inputs
from semanno.cli.output import chosen_format, format_option, opened, output_option
from semanno.evaluation import Evaluation, evaluate, evaluate_fields, evaluate_keywords
from semanno.papers import Paper, Problem
from semanno.papers.writers.cells import write_csv

_EXAMPLES_SHOWN = 5
_PAPERS_LOOKED_AT = 1000


def _write_table(evaluation: Evaluation, out: BinaryIO) -> None:
    width = max(28, *map(len, evaluation.measures))
    lines = [f"{f'{evaluation.papers:,} papers':<{width}} value  95% interval"]
    lines += [
        f"{name:<{width}} {e.value:.3f}  {e.low:.3f} to {e.high:.3f}"
        for name, e in evaluation.measures.items()
    ]
    out.write("\n".join([*lines, ""]).encode())


def _write_jsonl(evaluation: Evaluation, out: BinaryIO) -> None:
    out.write(msgspec.json.encode(evaluation) + b"\n")


def _write_csv(evaluation: Evaluation, out: BinaryIO) -> None:
    rows = ((name, e.value, e.low, e.high) for name, e in evaluation.measures.items())
    write_csv(("measure", "value", "low", "high"), rows, out)


_WRITERS = {"table": _write_table, "jsonl": _write_jsonl, "csv": _write_csv}
_ANNOTATOR_TASKS = {"topics": evaluate, "keywords": evaluate_keywords, "fields": evaluate_fields}


@click.command("eval")
@paper_inputs
@click.option(
    "--task",
    type=click.Choice([*_ANNOTATOR_TASKS, "categories"], case_sensitive=False),
    help="Default: topics, categories or keywords, whichever the papers have first.",
)
@annotator_options
@cross_validation_options
@format_option(_WRITERS)
@output_option
def command(
    inputs: Inputs,
    task: str | None,
    make_annotator: AnnotatorMaker,
    given_format: str | None,
    output: Path | None,
    **options: Any,
) -> None:
    """Score the annotator by papers' right topics, keywords or fields, or cross-validate categories."""
    if not inputs:
        raise click.UsageError("Name a file or folder of labelled papers, or - for standard input.")
    form, context = chosen_format(given_format, output, _WRITERS, "table"), click.get_current_context()
    given = {
        name: value
        for name, value in context.params.items()
        if context.get_parameter_source(name) == click.ParameterSource.COMMANDLINE
    }
    asks_for_categories = given.get("method") in CATEGORY_METHODS or bool(given.keys() & options.keys())
    items = labelled(inputs)
    first = list(islice(items, _PAPERS_LOOKED_AT))
    if task is None:
        papers = [item for item in first if isinstance(item, Paper)]
        had = (name for name in ("topics", "categories", "keywords") if any(getattr(p, name) for p in papers))
        task = "categories" if asks_for_categories else next(had, "topics")
    if task != "categories" and asks_for_categories:
        raise click.UsageError(f"Some of the options are for categories. Leave them out, or --task {task}.")
    with opened(output, inputs=inputs.files) as out:
        if task in _ANNOTATOR_TASKS:
            all_papers = (item for item in chain(first, items) if isinstance(item, Paper))
            evaluation = _ANNOTATOR_TASKS[task](make_annotator(), all_papers)
            _WRITERS[form](evaluation, out)
            _report_left_out(evaluation, task, inputs)
        else:
            examples = examples_of(chain(first, items), inputs)
            run_cross_validation(examples, form, out, given, make_annotator.workspace, **options)
    inputs.finish()


# One --method serves both tasks.
_method = next(parameter for parameter in command.params if parameter.name == "method")
_method.type = click.Choice([*TOPIC_METHODS, *CATEGORY_METHODS], case_sensitive=False)


def _report_left_out(evaluation: Evaluation, task: str, inputs: Inputs) -> None:
    if task != "keywords":
        wanted = "topics" if task == "topics" else "categories"
        for paper_id in evaluation.unlabelled:
            inputs.report(Problem(f"paper {paper_id}", "", f"it has no {wanted} to compare with."))
    elif evaluation.unlabelled:  # That is no fault of the file's.
        click.echo(
            f"Papers left out, as no keyword of theirs is a label: {len(evaluation.unlabelled):,}.", err=True
        )
    if unknown := list(evaluation.unknown_topics):
        what = (
            "Topics that the vocabulary lacks count as missed"
            if task == "topics"
            else "Categories that are no field"
        )
        examples = ", ".join(map(repr, unknown[:_EXAMPLES_SHOWN]))
        click.echo(f"{what}: {len(unknown):,}, such as {examples}.", err=True)
