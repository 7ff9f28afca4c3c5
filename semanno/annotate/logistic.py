"""Logistic regression on a few columns, by Newton's method.

Unlike scikit-learn's, it takes soft targets, a ridge for each column and coefficients to be drawn towards.
"""

from collections.abc import Callable

import numpy as np

from semanno.text.arrays import Flags, Values

_MOST_STEPS = 50
_LONGEST_STEP = 2  # Far from the optimum, a full step can overshoot.
_LAST_STEP = 1e-5  # The next would be about its square.

_Terms = Callable[[Values], tuple[Values, Values, Values]]
"""From coefficients to the rows, errors and variances that make the log loss's gradient and Hessian."""


def softmax(logits: Values) -> Values:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def sigmoid(logits: Values) -> Values:
    return (1 + np.tanh(logits / 2)) / 2


def logistic(
    table: Values,
    targets: Values | Flags,
    *,
    ridge: Values | float,
    weights: Values | float = 1,
    towards: Values | None = None,
) -> Values:
    """The coefficients with which `sigmoid(table @ coefficients)` best predicts `targets`."""

    def terms(coefficients: Values) -> tuple[Values, Values, Values]:
        chances = sigmoid(table @ coefficients)
        return table, weights * (chances - targets), weights * chances * (1 - chances)

    return _newton(terms, ridge, np.zeros(table.shape[-1]) if towards is None else towards)


def conditional_logit(table: Values, truth: Flags, *, ridge: float, towards: Values) -> Values:
    """As `logistic`, with a softmax among each case's options. `table` is cases by options by columns."""
    shares = truth / truth.sum(axis=1, keepdims=True)

    def terms(coefficients: Values) -> tuple[Values, Values, Values]:
        chances = softmax(table @ coefficients)
        return table - np.einsum("co,cok->ck", chances, table)[:, None], chances - shares, chances

    return _newton(terms, ridge, towards)


def _newton(terms: _Terms, ridge: Values | float, towards: Values) -> Values:
    coefficients = towards.copy()
    for _ in range(_MOST_STEPS):
        table, errors, variances = terms(coefficients)
        rows = table.reshape(-1, len(towards))
        gradient = errors.ravel() @ rows + ridge * (coefficients - towards)
        step = np.linalg.solve((rows.T * variances.ravel()) @ rows + ridge * np.eye(len(towards)), gradient)
        coefficients -= step / max(1, (length := np.abs(step).max()) / _LONGEST_STEP)
        if length < _LAST_STEP:
            break
    return coefficients
