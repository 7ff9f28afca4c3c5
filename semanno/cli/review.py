"""`semanno review`: reviewers for a conference's submissions. Nothing is kept but the output."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click
import msgspec

from semanno.cli.output import Command, chosen_format, format_option, opened, output_option
from semanno.cli.review_inputs import ConferenceInputs, conference_inputs
from semanno.errors import SemannoError
from semanno.papers import paper_from_text
from semanno.papers.writers.cells import write_csv

if TYPE_CHECKING:
    from semanno.review import Matching, Report

_ROW_FORMATS = ("csv", "jsonl", "table")
_ASSIGNMENT_FORMATS = (*_ROW_FORMATS, "sheet", "hotcrp", "easychair", "cmt", "openreview", "openreview-csv")
_YEARS = click.option(
    "--coauthor-years", type=int, default=5, show_default=True, help="How long co-authorship is a conflict."
)


def _counts(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, int]:
    parts = [pair.rpartition("=") for pair in pairs]
    if not all(name and count.strip().isdecimal() for name, _, count in parts):
        raise click.BadParameter("Write a name, = and a whole number, such as senior=1.")
    return {name.strip(): int(count) for name, _, count in parts}


def _counts_option(flag: str, name: str, metavar: str, purpose: str) -> Callable[[Command], Command]:
    return click.option(flag, name, multiple=True, callback=_counts, metavar=metavar, help=purpose)


@click.group("review")
def command() -> None:
    """Assign reviewers to a conference's submissions.

    FILE is any export of HotCRP, EasyChair, OpenReview or CMT, or a folder or zip of them. `semanno serve`
    has the same as a web form.
    """


@command.command()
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
@_YEARS
@click.option("--dismiss", multiple=True, nargs=2, metavar="PAPER REVIEWER", help="An inferred conflict.")
@click.option("--bid-weight", type=float, default=0.3, show_default=True, help="What the keenest bid adds.")
@click.option("--chair", default="", metavar="NAME", help="Leave out the papers in conflict with this chair.")
@click.option(
    "--co-chair-output", type=click.Path(dir_okay=False, path_type=Path), help="And write them here."
)
@format_option(_ASSIGNMENT_FORMATS, "csv")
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
    form = chosen_format(given_format, output, _ASSIGNMENT_FORMATS, "csv")
    try:
        checked = Rules(**rules)
    except SemannoError as error:
        raise click.UsageError(str(error)) from error
    matching = inputs.matching(checked)
    dismissed = frozenset(each for pair in dismiss for each in matching.dismissal(*pair))
    matching = matching.under(checked, Decisions(dismissed=dismissed))
    _tell_gaps(matching)
    with ExitStack() as files:
        out = files.enter_context(opened(output, inputs=inputs.paths))
        theirs = co_chair_output and files.enter_context(opened(co_chair_output, inputs=inputs.paths))
        assignment = matching.assign()
        write_assignment(report := Report(matching, assignment), out, form)
        if theirs:
            write_assignment(Report(matching, assignment, for_co_chair=True), theirs, form)
    click.echo(_summary(report), err=True)
    if checked.chair:
        click.echo(f"Papers in conflict with you, for the co-chair: {matching.hidden.sum()}.", err=True)
    if assignment.counts_tell:
        click.echo(
            "The loads are so tight that counting them could show who reviews your conflicts.", err=True
        )


@command.command()
@conference_inputs
@click.option("--top", type=click.IntRange(1), metavar="N", help="Only the N best reviewers of each paper.")
@format_option(_ROW_FORMATS, "csv")
@output_option
def affinity(
    inputs: ConferenceInputs, top: int | None, given_format: str | None, output: Path | None
) -> None:
    """Score every pair of submission and reviewer. JSON Lines also says why."""
    from semanno.review.report import explained, score_of
    from semanno.review.writing import match_record

    form, matching = chosen_format(given_format, output, _ROW_FORMATS, "csv"), inputs.matching()
    with opened(output, inputs=inputs.paths) as out:
        places = (
            (p, r)
            for p, row in enumerate(matching.scores)
            for r in ((-row).argsort(kind="stable")[:top].tolist() if top else range(len(row)))
        )
        if form == "jsonl":
            out.writelines(
                msgspec.json.encode(match_record(explained(matching, *at))) + b"\n" for at in places
            )
        else:
            rows = ((*matching.conference.pair(at), score_of(matching, *at)) for at in places)
            _write_rows(("paper", "reviewer", "score"), rows, out, form)


@command.command()
@conference_inputs
@_YEARS
@format_option(_ROW_FORMATS, "csv")
@output_option
def conflicts(
    inputs: ConferenceInputs, coauthor_years: int, given_format: str | None, output: Path | None
) -> None:
    """List the conflicts with their reasons, and the checks that could not run."""
    from semanno.review import Rules

    form = chosen_format(given_format, output, _ROW_FORMATS, "csv")
    matching = inputs.matching(Rules(coauthor_years=coauthor_years))
    _tell_gaps(matching)
    rows = (
        (*matching.conference.pair(place), "; ".join(conflict.reason for conflict in found))
        for place, found in matching.conflicts.items()
    )
    with opened(output, inputs=inputs.paths) as out:
        _write_rows(("paper", "reviewer", "reason"), rows, out, form)


@command.command()
@conference_inputs
@click.option("--text", required=True, help="A title and abstract.")
@click.option("--top", type=click.IntRange(1), default=10, show_default=True, metavar="N")
@format_option(_ROW_FORMATS, "csv")
@output_option
def suggest(
    inputs: ConferenceInputs, text: str, top: int, given_format: str | None, output: Path | None
) -> None:
    """Suggest reviewers for one abstract. Conflicts are not checked."""
    form, members = chosen_format(given_format, output, _ROW_FORMATS, "csv"), inputs.conference.reviewers
    if not members:
        raise click.UsageError("Give the committee as --reviewers FILE.")
    rows = (
        (members[r].id, members[r].name, round(score, 4), "; ".join(why.topics), "; ".join(why.nearest))
        for r, score, why in inputs.affinity().suggest(paper_from_text(text), top)
    )
    with opened(output, inputs=inputs.paths) as out:
        _write_rows(("reviewer", "name", "score", "topics", "nearest"), rows, out, form)


def _tell_gaps(matching: "Matching") -> None:
    from semanno.review.wording import listed

    for gap in matching.gaps:
        click.echo(f"{gap.message}: {listed(gap.names, most=20)}.", err=True)
    for doubt in (doubt for doubt in matching.conference.doubts if doubt.verdict is None):
        option = shlex.join(["--same-person", doubt.reviewer, doubt.identity])
        click.echo(f"If they wrote “{doubt.papers[0].title}” as {doubt.name}, add: {option}", err=True)


def _summary(report: "Report") -> str:
    means = list(report.means.values()) or [0]
    return (
        f"Assigned {len(report.places):,} reviews of {len(report.means):,} papers. Their mean score is "
        f"{sum(means) / len(means):.3f}, and that of the worst served {means[0]:.3f}."
    )


def _write_rows(header: Sequence[str], rows: Iterator[Sequence[object]], out: BinaryIO, form: str) -> None:
    if form == "csv":
        write_csv(header, rows, out, mark=False)
    elif form == "jsonl":
        out.writelines(msgspec.json.encode(dict(zip(header, row, strict=True))) + b"\n" for row in rows)
    else:
        lines = ("  ".join(f"{cell!s:<24}" for cell in row).rstrip() for row in chain([header], rows))
        out.writelines(f"{line}\n".encode() for line in lines)
