"""`semanno review assign`: the rules as options, and what the chair is told of the result."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from semanno.cli.output import Command, chosen_format, format_option, opened, output_option
from semanno.cli.review_inputs import ConferenceInputs, conference_inputs, tell_gaps, years_option
from semanno.errors import SemannoError

if TYPE_CHECKING:
    from semanno.review import Report

_FORMATS = ("csv", "jsonl", "table", "sheet", "hotcrp", "easychair", "cmt", "openreview", "openreview-csv")


def _counts(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, int]:
    parts = [pair.rpartition("=") for pair in pairs]
    if not all(name and count.strip().isdecimal() for name, _, count in parts):
        raise click.BadParameter("Write a name, = and a whole number, such as senior=1.")
    return {name.strip(): int(count) for name, _, count in parts}


def _counts_option(flag: str, name: str, metavar: str, purpose: str) -> Callable[[Command], Command]:
    return click.option(flag, name, multiple=True, callback=_counts, metavar=metavar, help=purpose)


@click.command()
@conference_inputs
@click.option("--per-paper", type=int, default=3, show_default=True, help="Reviews of each paper.")
@_counts_option("--per-role", "per_role", "ROLE=N", "Further reviews of each paper by those with this role.")
@_counts_option("--reviews", "reviews", "PAPER=N", "Reviews of one paper.")
@click.option("--min-load", type=int, default=0, help="The fewest papers for a reviewer.")
@click.option("--max-load", type=int, help="The most. Default: as few as is possible.")
@_counts_option("--load", "loads", "REVIEWER=N", "The most for one reviewer; 0 if they have dropped out.")
@click.option("--fair/--best-total", default=True, help="Lift the worst-served papers (default), or the sum.")
@click.option("--no-mutual-reviews", is_flag=True, help="No two reviewers review each other's papers.")
@click.option("--mixed-institutions", is_flag=True, help="No panel is from one institution.")
@years_option
@click.option("--dismiss", multiple=True, nargs=2, metavar="PAPER REVIEWER", help="An inferred conflict.")
@click.option("--bid-weight", type=float, default=0.3, show_default=True, help="What the keenest bid adds.")
@click.option("--chair", default="", metavar="NAME", help="Leave out the papers in conflict with this chair.")
@click.option(
    "--co-chair-output", type=click.Path(dir_okay=False, path_type=Path), help="And write them here."
)
@format_option(_FORMATS, "csv")
@output_option
def assign(
    inputs: ConferenceInputs,
    dismiss: Sequence[tuple[str, str]],
    co_chair_output: Path | None,
    given_format: str | None,
    output: Path | None,
    **rules: Any,
) -> None:
    """Give each submission its reviewers."""
    from semanno.review import Decisions, Report, Rules, write_assignment

    if bool(rules["chair"]) != bool(co_chair_output):
        raise click.UsageError("--chair and --co-chair-output go together.")
    if output and co_chair_output and output.resolve() == co_chair_output.resolve():
        raise click.UsageError("The co-chair's file must be another one than the output.")
    if any(path and path.suffix.lower() == ".xlsx" for path in (output, co_chair_output)):
        raise click.UsageError("Sheets are written as CSV, which Excel opens. Name the file .csv.")
    form = chosen_format(given_format, output, _FORMATS, "csv")
    try:
        checked = Rules(**rules)
    except SemannoError as error:
        raise click.UsageError(str(error)) from error
    matching = inputs.matching(checked)
    dismissed = frozenset(each for pair in dismiss for each in matching.dismissal(*pair))
    matching = matching.under(checked, Decisions(dismissed=dismissed))
    tell_gaps(matching)
    with ExitStack() as files:
        out = files.enter_context(opened(output, inputs=inputs.paths))
        theirs = co_chair_output and files.enter_context(opened(co_chair_output, inputs=inputs.paths))
        assignment = matching.assign()
        report, hidden = Report(matching, assignment), Report(matching, assignment, for_co_chair=True)
        write_assignment(report, out, form)
        if theirs:
            write_assignment(hidden, theirs, form)
    for line in _summary(report, hidden):
        click.echo(line, err=True)


def _summary(report: "Report", hidden: "Report") -> Iterator[str]:
    means = list(report.means.values()) or [0]
    yield (
        f"Assigned {len(report.places):,} reviews of {len(report.means):,} papers. Their mean score is "
        f"{sum(means) / len(means):.3f}, and that of the worst served {means[0]:.3f}."
    )
    if report.unscored:
        yield "Check these pairs, which have no score. More scores or a higher --max-load may avoid them:"
        yield from (f"  {match.paper.id}  {match.reviewer.label}" for match in report.unscored)
    if report.matching.rules.chair:
        yield f"Papers in conflict with you, for the co-chair: {report.matching.hidden.sum()}."
    if hidden.unscored:
        yield f"Pairs without a score among those, for the co-chair to check: {len(hidden.unscored)}."
    if report.loads_tell:
        yield "The loads are so tight that counting them could show who reviews your conflicts."
