"""`semanno eval`: how well the topics agree with labelled papers."""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import click
import msgspec

from semanno.annotate import Annotator
from semanno.cli.annotator_options import annotator_options
from semanno.cli.inputs import Inputs, paper_inputs
from semanno.cli.output import chosen_format, format_option, opened, output_option
from semanno.evaluation import Evaluation, evaluate
from semanno.papers import Problem
from semanno.papers.writers.cells import write_csv

_EXAMPLES_SHOWN = 5


def _write_table(evaluation: Evaluation, out: BinaryIO) -> None:
    lines = [f"{f'{evaluation.papers:,} papers':<28} value  95% interval"]
    lines += [
        f"{name:<28} {e.value:.3f}  {e.low:.3f} to {e.high:.3f}" for name, e in evaluation.measures.items()
    ]
    out.write("\n".join([*lines, ""]).encode())


def _write_jsonl(evaluation: Evaluation, out: BinaryIO) -> None:
    out.write(msgspec.json.encode(evaluation) + b"\n")


def _write_csv(evaluation: Evaluation, out: BinaryIO) -> None:
    rows = ((name, e.value, e.low, e.high) for name, e in evaluation.measures.items())
    write_csv(("measure", "value", "low", "high"), rows, out)


_WRITERS = {"table": _write_table, "jsonl": _write_jsonl, "csv": _write_csv}


@click.command("eval")
@paper_inputs
@annotator_options
@format_option(_WRITERS)
@output_option
def command(
    inputs: Inputs, make_annotator: Callable[[], Annotator], given_format: str | None, output: Path | None
) -> None:
    """Score the annotator on papers that carry their right `topics`, as IRIs or labels."""
    write = _WRITERS[chosen_format(given_format, output, _WRITERS, "table")]
    papers = inputs.papers()
    with opened(output, inputs=inputs.files) as out:
        evaluation = evaluate(make_annotator(), papers)
        write(evaluation, out)
    for paper_id in evaluation.unlabelled:
        inputs.report(Problem(f"paper {paper_id}", "", "it has no topics to compare with."))
    if unknown := list(evaluation.unknown_topics):
        examples = ", ".join(map(repr, unknown[:_EXAMPLES_SHOWN]))
        click.echo(
            f"Topics that the vocabulary lacks count as missed: {len(unknown):,}, such as {examples}.",
            err=True,
        )
    inputs.finish()
