"""What a change to a vocabulary did, in words."""

from collections.abc import Iterator

from semanno.vocabulary import Comparison
from semanno.workspace.updating import Updated

_EXAMPLES, _LOSSES_SHOWN = 5, 20


def update_lines(updated: Updated, *, notes: bool = False) -> list[str]:
    """`notes` adds what loading met with, and what could not be carried over."""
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
    return lines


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
