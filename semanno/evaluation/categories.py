"""Stratified cross-validation of a classifier of categories."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from msgspec import Struct

from semanno.categories import Examples, Trainer
from semanno.categories.folds import ENOUGH_HELD_OUT, FOLDS, folds, stratified_share
from semanno.categories.methods.method import jaccard
from semanno.categories.settings import FIELDS
from semanno.errors import SemannoError
from semanno.evaluation.bootstrap import Estimate, bootstrap
from semanno.evaluation.measures import f1
from semanno.progress import tracked
from semanno.text.arrays import Flags, Values

_FEW_PAPERS = 10
_OVERLAP = 0.2  # Of two categories' papers, the share that is taken for the other's.
_FEWEST_CONFUSED = 3
_CURVE_SHARES = (0.1, 0.2, 0.4, 0.7)


class CategoryResult(Struct, frozen=True):
    papers: int
    precision: float
    recall: float
    f1: float


class CurvePoint(Struct, frozen=True):
    papers: int
    """Learnt from, in the mean fold."""
    accuracy: float


class CrossValidation(Struct, frozen=True):
    method: str
    fields: tuple[str, ...]
    papers: int
    """Those that were tested."""
    multi_label: bool
    measures: dict[str, Estimate]
    """The first is the accuracy, or with several labels a paper the Jaccard overlap."""
    categories: dict[str, CategoryResult]
    confusion: list[list[int]]
    """Right categories by given ones. Off the diagonal, papers that got the second for the first."""
    curve: list[CurvePoint]


def cross_validate(
    trainer: Trainer, *, count: int = FOLDS, curve: bool = False, enough: int | None = None
) -> CrossValidation:
    """Every fold learns everything anew. `enough` ends it after the fold that has tested so many papers."""
    examples = trainer.examples
    if len(examples.papers) < count:
        raise SemannoError(f"{count} folds need {count} labelled papers or more, not {len(examples.papers)}.")
    chosen, truth, learnt = _held_out(trainer, count, 1, enough)
    points = []
    if curve:
        trials = [
            *(_held_out(trainer, count, share, enough) for share in _CURVE_SHARES),
            (chosen, truth, learnt),
        ]
        points = [CurvePoint(size, float(jaccard(given, right).mean())) for given, right, size in trials]
    hits = (chosen & truth).sum(axis=0)
    confusion = (truth & ~chosen).T.astype(int) @ (chosen & ~truth) + np.diag(hits)
    precision, recall = _ratio(hits, chosen.sum(axis=0)).tolist(), _ratio(hits, truth.sum(axis=0)).tolist()
    results = map(CategoryResult, truth.sum(axis=0).tolist(), precision, recall, map(f1, precision, recall))
    is_multi_label = trainer.is_multi_label or examples.is_multi_label
    return CrossValidation(
        trainer.settings.title,
        trainer.settings.fields,
        len(truth),
        is_multi_label,
        _measures(chosen, truth, is_multi_label=is_multi_label),
        dict(zip(examples.labels, results, strict=True)),
        confusion.tolist(),
        points,
    )


def estimate(trainer: Trainer) -> CrossValidation | None:
    """A quick cross-validation, or none if the papers are too few for one to mean anything."""
    if len(trainer.examples.papers) < max(FOLDS, 2 * len(trainer.examples.categories)):
        return None
    return cross_validate(trainer, enough=ENOUGH_HELD_OUT)


def warnings_about(examples: Examples, validation: CrossValidation | None) -> Iterator[str]:
    """Of categories that are too small, or that overlap."""
    labels, sizes = examples.labels, examples.truth.sum(axis=0).tolist()
    small = [f"{label} ({size})" for label, size in zip(labels, sizes, strict=True) if size < _FEW_PAPERS]
    if small and examples.papers:
        yield f"Too few papers in {', '.join(small)}. Give each category {_FEW_PAPERS} or more; 25 is good."
    if validation is None:
        return
    for (a, first), (b, second) in combinations(enumerate(labels), 2):
        confused = validation.confusion[a][b] + validation.confusion[b][a]
        tested = validation.categories[first].papers + validation.categories[second].papers
        if confused >= max(_FEWEST_CONFUSED, _OVERLAP * tested):
            yield (
                f"{first} and {second} overlap: {confused} of {tested} papers were taken for the other. "
                "Merge them, or add papers that tell them apart."
            )


def filled_fields(examples: Examples) -> tuple[str, ...]:
    return tuple(field for field in FIELDS if any(getattr(paper, field) for paper in examples.papers))


def field_combinations(fields: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [some for size in range(1, len(fields) + 1) for some in combinations(fields, size)]


def _held_out(trainer: Trainer, count: int, share: float, enough: int | None) -> tuple[Flags, Flags, int]:
    """What was chosen and what is right, learning from `share` of each fold; and how many papers that was."""
    truth, chosen, right, sizes = trainer.examples.truth, [], [], []
    for learnt, tested in tracked(list(folds(truth, count, enough=enough)), "Cross-validating", unit="folds"):
        some = learnt[stratified_share(truth[learnt], share)]
        chosen.append(trainer.trial(some, tested).chosen)
        right.append(truth[tested])
        sizes.append(len(some))
    return np.vstack(chosen), np.vstack(right), round(sum(sizes) / len(sizes))


def _measures(chosen: Flags, truth: Flags, *, is_multi_label: bool) -> dict[str, Estimate]:
    """Those for several labels are means over papers, as Godbole and Sarawagi define them."""
    hits, given, right = (chosen & truth).sum(axis=1), chosen.sum(axis=1), truth.sum(axis=1)
    of_papers = {"accuracy": jaccard(chosen, truth)}
    if is_multi_label:
        of_papers = {
            "Jaccard": jaccard(chosen, truth),
            "precision": hits / given,
            "recall": hits / right,
            "F1": 2 * hits / (given + right),
            "exact match": (chosen == truth).all(axis=1),
            "Hamming loss": (chosen != truth).mean(axis=1),
        }

    def measures(means: Values) -> dict[str, float]:
        found, offered, wanted = means[len(of_papers) :].reshape(3, -1)
        micro = {"micro F1": 2 * found.sum() / (offered + wanted).sum()} if is_multi_label else {}
        return (
            dict(zip(of_papers, means.tolist(), strict=False))
            | micro
            | {
                "macro precision": _ratio(found, offered)[wanted > 0].mean(),
                "macro recall": _ratio(found, wanted)[wanted > 0].mean(),
                "macro F1": _ratio(2 * found, offered + wanted)[wanted > 0].mean(),
            }
        )

    return bootstrap(np.column_stack([*of_papers.values(), chosen & truth, chosen, truth]), measures)


def _ratio(parts: Values, wholes: Values) -> Values:
    return np.divide(parts, np.maximum(wholes, 1e-12))
