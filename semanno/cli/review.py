"""`semanno review`: reviewers for a conference's submissions. Nothing is kept but the output."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import click
import msgspec

from semanno.cli.output import chosen_format, format_option, opened, output_option
from semanno.cli.review_assign import assign
from semanno.cli.review_inputs import ConferenceInputs, conference_inputs, tell_gaps, years_option
from semanno.papers import paper_from_text
from semanno.papers.writers.cells import write_csv

_ROW_FORMATS = ("csv", "jsonl", "table")


@click.group("review", commands=[assign])
def command() -> None:
    """Assign reviewers to a conference's submissions.

    FILE is any export of HotCRP, EasyChair, OpenReview or CMT, or a folder or zip of them. `semanno serve`
    has the same as a web form.
    """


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
@years_option
@format_option(_ROW_FORMATS, "csv")
@output_option
def conflicts(
    inputs: ConferenceInputs, coauthor_years: int, given_format: str | None, output: Path | None
) -> None:
    """List the conflicts with their reasons, and the checks that could not run."""
    from semanno.review import Rules

    form = chosen_format(given_format, output, _ROW_FORMATS, "csv")
    matching = inputs.matching(Rules(coauthor_years=coauthor_years))
    tell_gaps(matching)
    rows = (
        (*matching.conference.pair(place), "; ".join(conflict.reason for conflict in found))
        for place, found in matching.conflicts.items()
    )
    with opened(output, inputs=inputs.paths) as out:
        _write_rows(("paper", "reviewer", "reason"), rows, out, form)


@command.command()
@conference_inputs
@click.option("--text", required=True, help="A title and abstract.")
@click.option(
    "--top", type=click.IntRange(1), default=10, show_default=True, metavar="N", help="How many to suggest."
)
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


def _write_rows(header: Sequence[str], rows: Iterator[Sequence[object]], out: BinaryIO, form: str) -> None:
    if form == "csv":
        write_csv(header, rows, out, mark=False)
    elif form == "jsonl":
        out.writelines(msgspec.json.encode(dict(zip(header, row, strict=True))) + b"\n" for row in rows)
    else:
        lines = ("  ".join(f"{cell!s:<24}" for cell in row).rstrip() for row in chain([header], rows))
        out.writelines(f"{line}\n".encode() for line in lines)
