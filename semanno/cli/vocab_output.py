"""What the `vocab` commands print."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import click
import msgspec
from rich.cells import cell_len, set_cell_size

from semanno.annotate.writers import printable
from semanno.cli.output import chosen_format, format_option, opened
from semanno.papers.writers.cells import write_csv
from semanno.vocabulary import Comparison
from semanno.workspace import Updated

_FORMATS = ("table", "jsonl", "csv")
_EXAMPLES, _LOSSES_SHOWN = 5, 20

record_format = format_option(_FORMATS)


def write_records(
    records: Sequence[Mapping[str, object]],
    columns: Sequence[str],
    given_format: str | None,
    output: Path | None,
    *,
    upright: bool = False,
    inputs: Sequence[str] = (),
) -> None:
    """JSON Lines has the whole records. An `upright` table has a line for each column."""
    form = chosen_format(given_format, output, _FORMATS, "table")
    rows = [[_cell(record[column]) for column in columns] for record in records]
    with opened(output, inputs=inputs) as out:
        if form == "jsonl":
            out.write(msgspec.json.Encoder().encode_lines(records))
        elif form == "csv":
            write_csv(columns, rows, out)
        else:
            table = list(zip(columns, *rows, strict=True)) if upright else [columns, *rows]
            out.writelines(f"{line}\n".encode() for line in _aligned(table))


def report_update(updated: Updated, *, notes: bool = False) -> None:
    vocabulary = updated.vocabulary
    lines = [f"Concepts in {vocabulary.name}: {len(vocabulary):,}.", *(vocabulary.notes if notes else ())]
    if updated.comparison:
        lines += _changes(updated.comparison)
        lines += _losses(updated.comparison) if notes else ()
    lines += [f"The rule {old} now holds for {new.concept}." for old, new in updated.followed_rules]
    lines += [f"The rule {rule} has no effect: {reason}." for rule, reason in updated.idle_rules]
    lines += [
        f"The branch {old!r} "
        + (f"is now {new}." if new else "is gone, so it no longer limits papers' topics.")
        for old, new in updated.branches.items()
    ]
    click.echo("\n".join(map(printable, lines)), err=True)
    report_again(updated.annotated_again)


def report_again(count: int) -> None:
    if count:
        click.echo(f"Stored papers annotated again: {count:,}.", err=True)


def _changes(comparison: Comparison) -> list[str]:
    kinds = {
        "Added": [concept.label for concept in comparison.added],
        "Removed": [concept.label for concept in comparison.removed],
        "Deprecated": [concept.label for concept in comparison.deprecated],
        "Replaced": [f"{old.label} → {new.label}" for old, new in comparison.replaced],
        "With other labels": [new.label for _, new in comparison.relabelled],
        "Moved": [new.label for _, new in comparison.moved],
    }
    return [
        f"{kind} ({len(labels):,}): {', '.join(labels[:_EXAMPLES])}{', …' if labels[_EXAMPLES:] else ''}"
        for kind, labels in kinds.items()
        if labels
    ] or ["No concept has changed."]


def _losses(comparison: Comparison) -> Iterator[str]:
    if lost := comparison.lost:
        yield f"Could not be carried over ({len(lost):,}):"
    for old, reason, candidates in lost[:_LOSSES_SHOWN]:
        advice = f"; consider {', '.join(each.label for each in candidates)}" if candidates else ""
        yield f"  {old.label} <{old.iri}>: {reason}{advice}"
    if lost[_LOSSES_SHOWN:]:
        yield "  …"


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "; ".join(value) if isinstance(value, list) else str(value)


def _aligned(table: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        yield "  ".join(map(set_cell_size, map(printable, row), widths)).rstrip()
