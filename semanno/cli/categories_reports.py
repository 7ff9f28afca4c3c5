"""Cross-validations as a table, JSON Lines and CSV."""

from collections.abc import Iterator, Sequence
from typing import BinaryIO

import msgspec

from semanno.evaluation.categories import CrossValidation
from semanno.papers.writers.cells import write_csv


def report_lines(validation: CrossValidation) -> Iterator[str]:
    fields = ", ".join(validation.fields)
    yield f"{validation.method} on {fields}: {validation.papers:,} papers, cross-validated"
    yield f"{'':<16} value  95% interval"
    yield from (
        f"{name:<16} {e.value:.3f}  {e.low:.3f} to {e.high:.3f}" for name, e in validation.measures.items()
    )
    yield "\npapers  precision  recall     F1  category"
    for label, result in validation.categories.items():
        yield f"{result.papers:>6}  {result.precision:>9.3f}  {result.recall:>6.3f}  {result.f1:.3f}  {label}"
    if validation.curve:
        yield f"\nlearnt from  {next(iter(validation.measures))}"
        yield from (f"{point.papers:>11}  {point.accuracy:.3f}" for point in validation.curve)


def _write_table(validations: Sequence[CrossValidation], out: BinaryIO) -> None:
    """Several are ranked, and the first, which should be the best, is shown in full."""
    lines = []
    if len(validations) > 1:
        measure = next(iter(validations[0].measures))
        lines.append(f"{measure:<8}  95% interval    macro F1  {'method':<14}  fields")
        for each in validations:
            main, macro = each.measures[measure], each.measures["macro F1"].value
            figures = f"{main.value:<8.3f}  {main.low:.3f} to {main.high:.3f}  {macro:<8.3f}"
            lines.append(f"{figures}  {each.method:<14}  {', '.join(each.fields)}")
        lines.append("")
    out.write("\n".join([*lines, *report_lines(validations[0]), ""]).encode())


def _write_jsonl(validations: Sequence[CrossValidation], out: BinaryIO) -> None:
    out.write(msgspec.json.Encoder().encode_lines(validations))


def _write_csv(validations: Sequence[CrossValidation], out: BinaryIO) -> None:
    rows = ((each.method, " ".join(each.fields), *row) for each in validations for row in _rows(each))
    write_csv(("method", "fields", "category", "measure", "value", "low", "high"), rows, out)


def _rows(validation: CrossValidation) -> Iterator[tuple[object, ...]]:
    yield from ((None, name, e.value, e.low, e.high) for name, e in validation.measures.items())
    for label, result in validation.categories.items():
        yield from (
            (label, name, value, None, None) for name, value in msgspec.structs.asdict(result).items()
        )
    yield from ((None, f"learnt from {p.papers}", p.accuracy, None, None) for p in validation.curve)


REPORT_WRITERS = {"table": _write_table, "jsonl": _write_jsonl, "csv": _write_csv}
