"""Fitting the ranker's weights."""

from collections.abc import Sequence

import numpy as np

from scripts.ranker.examples import Examples
from semanno.annotate.logistic import logistic
from semanno.annotate.ranker import Ranker
from semanno.text.arrays import Values

# With calibrated scores, F1 is highest at a cut-off of half that F1 (Lipton and others, 2014).
CUT_OFF = 0.375
_CSO_CUT_OFF = 0.4  # Higher, because main topics and sure fields pass whatever their score.
_CSO_RIDGE = 70
# Strong, because weights that fit the vocabularies at hand closely carry over to others badly.
_GENERAL_RIDGE = 3000
_NAMED_DEPARTURE = 0.5


def fit_cso(cso: Sequence[Examples]) -> Ranker:
    return _calibrated(*_fit(cso, _CSO_RIDGE), cso[:1], _CSO_CUT_OFF)


def fit_general(cso: Sequence[Examples], others: Sequence[Examples]) -> Ranker:
    """All vocabularies decide the order of topics. CSO sets the scale: only there is every topic marked."""
    return _calibrated(*_fit([*cso, *others], _GENERAL_RIDGE), cso, CUT_OFF)


def _calibrated(named: Values, implied: Values, sets: Sequence[Examples], cut_off: float) -> Ranker:
    """The same order, with scores that are probabilities on `sets` (Platt scaling)."""
    names = sets[0].names
    features, targets, weights = _stacked(sets)
    logits = np.where(features[:, names.index("named")], features @ named, features @ implied)
    slope, shift = logistic(
        np.stack([logits, np.ones(len(logits))], axis=1), targets, weights=weights, ridge=0
    )
    scaled = (slope * each + shift * (np.array(names) == "constant") for each in (named, implied))
    return Ranker(*(dict(zip(names, each.round(4).tolist(), strict=True)) for each in scaled), cut_off)


def _fit(sets: Sequence[Examples], ridge: float) -> tuple[Values, Values]:
    """Weights for named and for implied candidates, which are drawn towards each other."""
    features, targets, weights = _stacked(sets)
    names, reference = sets[0].names, sets[0].features
    mean, spread = reference.mean(axis=0), np.maximum(reference.std(axis=0), 0.05)
    standard = (features - mean) / spread
    departures = _NAMED_DEPARTURE * standard * features[:, [names.index("named")]]
    # Indexers differ in how many topics they give, so each vocabulary has an intercept of its own.
    vocabularies = np.concatenate([np.full(len(each.targets), each.vocabulary) for each in sets])
    intercepts = vocabularies[:, None] == np.array(list(dict.fromkeys(each.vocabulary for each in sets)))
    ridges = np.repeat([ridge, 0], [2 * len(names), intercepts.shape[1]])
    fitted = logistic(np.hstack([standard, departures, intercepts]), targets, weights=weights, ridge=ridges)
    shared, departure, (intercept, *_) = np.split(fitted, [len(names), 2 * len(names)])

    def on_raw_features(coefficients: Values) -> Values:
        raw = coefficients / spread
        raw[names.index("constant")] = intercept - raw @ mean
        return raw

    return on_raw_features(shared + _NAMED_DEPARTURE * departure), on_raw_features(shared)


def _stacked(sets: Sequence[Examples]) -> tuple[Values, Values, Values]:
    weights = np.concatenate([np.full(len(each.targets), each.weight) for each in sets])
    return (
        np.vstack([each.features for each in sets]),
        np.concatenate([each.targets for each in sets]),
        weights,
    )
