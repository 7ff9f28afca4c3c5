"""Turning signals into probabilities, with a few numbers that are fitted on held-out papers."""

from collections.abc import Callable

import numpy as np

from semanno.text.arrays import Flags, Values

_PULL = 1.0  # Towards the defaults, which decide where papers are few.
_NEWTON_STEPS = 12
_LONGEST_STEP = 2


def softmax(logits: Values) -> Values:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def sigmoid(logits: Values) -> Values:
    return (1 + np.tanh(logits / 2)) / 2


def blend_for_one(signals: Values, truth: Flags, defaults: Values) -> Values:
    """The weights of `signals` (papers by categories by signals) whose softmax best predicts `truth`."""
    shares = truth / truth.sum(axis=1, keepdims=True)

    def slopes(blend: Values) -> tuple[Values, Values]:
        chances = softmax(signals @ blend)
        centred = signals - np.einsum("pc,pcs->ps", chances, signals)[:, None]
        return _slopes(centred, chances - shares, chances)

    return _newton(slopes, defaults)


def blend_for_each(signals: Values, truth: Flags, defaults: Values) -> Values:
    """As `blend_for_one`, with a sigmoid for each category."""

    def slopes(blend: Values) -> tuple[Values, Values]:
        chances = sigmoid(signals @ blend)
        return _slopes(signals, chances - truth, chances * (1 - chances))

    return _newton(slopes, defaults)


def _slopes(signals: Values, errors: Values, variances: Values) -> tuple[Values, Values]:
    """The gradient and the Hessian of the log loss."""
    rows = signals.reshape(-1, signals.shape[-1])
    return errors.ravel() @ rows, (rows.T * variances.ravel()) @ rows


def _newton(slopes: Callable[[Values], tuple[Values, Values]], defaults: Values) -> Values:
    blend = defaults.copy()
    for _ in range(_NEWTON_STEPS):
        gradient, curvature = slopes(blend)
        step = np.linalg.solve(curvature + _PULL * np.eye(len(blend)), gradient + _PULL * (blend - defaults))
        blend -= step / max(1, np.abs(step).max() / _LONGEST_STEP)
    return blend
