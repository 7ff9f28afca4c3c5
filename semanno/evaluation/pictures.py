"""A confusion matrix and a learning curve as pictures."""

import textwrap
from collections.abc import Sequence
from typing import Any, BinaryIO

import numpy as np

from semanno.errors import needs_extra
from semanno.evaluation.categories import CrossValidation

with needs_extra("plot", "Drawing a picture"):
    from matplotlib import rc_context
    from matplotlib.figure import Figure

_PLAIN_TEXT: dict[Any, object] = {"text.parse_math": False, "svg.fonttype": "none"}
_MOST_WITH_NUMBERS = 40


def draw_confusion(validation: CrossValidation, out: BinaryIO, form: str) -> None:
    labels = [textwrap.shorten(label, 40, placeholder="…") for label in validation.categories]
    counts = np.array(validation.confusion)
    shares = counts / np.maximum([[result.papers] for result in validation.categories.values()], 1)
    side = 3 + 0.4 * min(len(labels), _MOST_WITH_NUMBERS) + 0.05 * max(map(len, labels))
    with rc_context(_PLAIN_TEXT):
        figure = Figure(figsize=(side + 1, side), layout="constrained")
        axes = figure.subplots()
        image = axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        figure.colorbar(image, label="Share of the expert's category", shrink=0.7)
        axes.set_xticks(range(len(labels)), labels, rotation=45, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(len(labels)), labels)
        axes.set(
            xlabel="Predicted", ylabel="Expert's", title=f"{validation.method}, {validation.papers:,} papers"
        )
        if len(labels) <= _MOST_WITH_NUMBERS:
            for row, column in np.argwhere(counts).tolist():
                colour = "white" if shares[row, column] > 0.5 else "black"
                axes.text(column, row, str(counts[row, column]), ha="center", va="center", color=colour)
        figure.savefig(out, format=form)


def draw_curves(validations: Sequence[CrossValidation], out: BinaryIO, form: str) -> None:
    with rc_context(_PLAIN_TEXT):
        figure = Figure(figsize=(8, 4.5), layout="constrained")
        axes = figure.subplots()
        for each in validations:
            sizes, accuracies = [p.papers for p in each.curve], [p.accuracy for p in each.curve]
            axes.plot(sizes, accuracies, marker="o", label=f"{each.method}: {', '.join(each.fields)}")
        measure = next(iter(validations[0].measures))
        axes.set(xlabel="Papers learnt from", ylabel=f"Cross-validated {measure}", xlim=(0, None))
        axes.grid(alpha=0.3)
        axes.legend(fontsize="small")
        figure.savefig(out, format=form)
