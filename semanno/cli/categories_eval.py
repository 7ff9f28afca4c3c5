"""The part of `semanno eval` that cross-validates categories."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from semanno.categories import Examples, Trainer
from semanno.categories.folds import FOLDS
from semanno.categories.settings import DEFAULT_METHOD, DEFAULT_SCORER, METHODS, SCORERS
from semanno.cli.categories_options import concepts_for, fields_option, labels_option, scorer_option
from semanno.cli.categories_reports import REPORT_WRITERS
from semanno.cli.output import opened
from semanno.evaluation.categories import cross_validate, field_combinations, filled_fields
from semanno.progress import tracked
from semanno.vocabulary import DEFAULT_VOCABULARY

if TYPE_CHECKING:
    from semanno.workspace import Workspace

CATEGORY_METHODS = (*METHODS, "all")


def _picture(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    if path and not (path.suffix.lower() in (".png", ".svg", ".pdf") and path.parent.is_dir()):
        raise click.BadParameter("Name a .png, .svg or .pdf file in a folder that exists.")
    return path


_PICTURE = click.Path(dir_okay=False, path_type=Path)
_OPTIONS = (
    click.option("--folds", type=click.IntRange(2), default=FOLDS, show_default=True, help="Categories: k."),
    fields_option,
    click.option("--combinations", is_flag=True, help="Categories: try every combination of the fields."),
    scorer_option,
    click.option("--all-scorers", is_flag=True, help="Categories: try lptc with every term scorer."),
    labels_option,
    click.option(
        "--confusion", type=_PICTURE, callback=_picture, help="Draw the best run's confusion matrix."
    ),
    click.option("--curve", type=_PICTURE, callback=_picture, help="Draw the learning curves."),
)


def cross_validation_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def run_cross_validation(
    examples: Examples,
    form: str,
    out: BinaryIO,
    given: Mapping[str, Any],
    workspace: "Workspace",
    *,
    folds: int,
    fields: tuple[str, ...] | None,
    combinations: bool,
    scorer: str,
    all_scorers: bool,
    multi_label: bool | None,
    confusion: Path | None,
    curve: Path | None,
) -> None:
    """`given` holds what was typed of the options that topics have too."""
    if confusion or curve:
        from semanno.evaluation import pictures  # First, since its extra may be missing.
    method = given.get("method", "lptc" if all_scorers or scorer != DEFAULT_SCORER else DEFAULT_METHOD)
    fields = fields or filled_fields(examples) or ("title",)
    runs = [
        (name, each_scorer, some)
        for name in (METHODS if method == "all" else [method])
        for each_scorer in ([DEFAULT_SCORER] if name != "lptc" else SCORERS if all_scorers else [scorer])
        for some in (field_combinations(fields) if combinations else [fields])
    ]
    validations = []
    for name, each_scorer, some in tracked(runs, "Comparing", unit="runs"):
        trainer = Trainer(
            examples,
            method=name,
            scorer=each_scorer,
            fields=some,
            multi_label=multi_label,
            vocabulary=concepts_for(name, given.get("vocab", [DEFAULT_VOCABULARY])[0], workspace),
            encoder=given.get("encoder") or given.get("model"),
        )
        validations.append(cross_validate(trainer, count=folds, curve=curve is not None))
    validations.sort(key=lambda each: -next(iter(each.measures.values())).value)
    REPORT_WRITERS[form](validations, out)
    if confusion:
        with opened(confusion) as file:
            pictures.draw_confusion(validations[0], file, confusion.suffix[1:].lower())
    if curve:
        with opened(curve) as file:
            pictures.draw_curves(validations, file, curve.suffix[1:].lower())
