import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs
from sklearn import metrics

from semanno.categories import Examples, Trainer
from semanno.categories.folds import folds
from semanno.evaluation.categories import cross_validate, warnings_about
from tests.categories.samples import MIXED, PAPERS, invented


@given(st.lists(st.integers(0, 3), min_size=5, max_size=60), st.integers(2, 5))
def test_folds_test_each_paper_once_and_keep_the_shares(labels, count):
    truth = np.eye(4, dtype=bool)[labels]
    splits = list(folds(truth, count))
    assert sorted(np.concatenate([tested for _, tested in splits])) == list(range(len(labels)))
    assert all(sorted([*learnt, *tested]) == list(range(len(labels))) for learnt, tested in splits)
    assert np.ptp([truth[tested].sum(axis=0) for _, tested in splits], axis=0).max() <= 1


def test_arbitrary_labels_score_as_chance_and_are_said_to_overlap():
    papers = [structs.replace(invented(n, "Oceans"), categories=("AB"[n % 2],)) for n in range(120)]
    examples = Examples.of(papers)
    validation = cross_validate(Trainer(examples, method="terms"))
    assert validation.measures["accuracy"].value < 0.65
    [warning] = warnings_about(examples, validation)
    assert warning.startswith("A and B overlap")


def test_measures_agree_with_scikit_learn():
    noise = [structs.replace(invented(n, "Oceans"), categories=("Security",)) for n in range(50, 56)]
    trainer = Trainer(Examples.of(PAPERS + MIXED + noise), method="terms")
    splits = list(folds(trainer.examples.truth))
    right = np.vstack([trainer.examples.truth[tested] for _, tested in splits])
    chosen = np.vstack([trainer.trial(*split).chosen for split in splits])
    expected = {
        "Jaccard": metrics.jaccard_score(right, chosen, average="samples"),
        "F1": metrics.f1_score(right, chosen, average="samples"),
        "micro F1": metrics.f1_score(right, chosen, average="micro"),
        "macro precision": metrics.precision_score(right, chosen, average="macro"),
        "exact match": metrics.accuracy_score(right, chosen),
        "Hamming loss": metrics.hamming_loss(right, chosen),
    }
    measures = cross_validate(trainer).measures
    assert {name: measures[name].value for name in expected} == pytest.approx(expected)
