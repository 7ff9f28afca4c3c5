import json
import math

import numpy as np
import pytest

from semanno import AnnotatedPaper, Paper, SemannoError, Topic, evaluate
from semanno.evaluation.bootstrap import bootstrap
from semanno.evaluation.topics import score_results


def test_measures_by_hand(annotator):
    cso = annotator.vocabulary

    def result(*labels):
        topics = [Topic(cso.concepts[cso.find(label)].iri, label, 1, True, []) for label in labels]
        return AnnotatedPaper(Paper(topics=("Linked Data", "no such topic")), topics, [], annotator.run)

    evaluation = score_results([(result("linked data"), result("robots", "linked data"))], cso)
    assert evaluation.unknown_topics == {"no such topic": 1}
    assert {name: estimate.value for name, estimate in evaluation.measures.items()} == pytest.approx(
        {
            "precision": 1,
            "recall": 1 / 2,
            "F1": 2 / 3,
            "precision with super-topics": 1,
            "recall with super-topics": 3 / 4,
            "F1 with super-topics": 6 / 7,
            "F1@5": 1 / 2,
            "nDCG@10": (1 / math.log2(3)) / (1 + 1 / math.log2(3)),
        }
    )


def test_the_interval_is_that_of_a_mean():
    values = np.tile([[0.0], [1.0]], (200, 1))
    estimate = bootstrap(values, lambda means: {"mean": means[0]})["mean"]
    margin = 1.96 * 0.5 / 400**0.5
    assert (estimate.low, estimate.value, estimate.high) == pytest.approx(
        (0.5 - margin, 0.5, 0.5 + margin), abs=0.01
    )


@pytest.mark.parametrize(
    ("topics", "message"), [((), "No paper has"), (("urn:other",), "'urn:other', is in cso")]
)
def test_papers_that_cannot_be_scored_are_refused(annotator, topics, message):
    with pytest.raises(SemannoError, match=message):
        evaluate(annotator, [Paper(title="Linked data", topics=topics)])


def test_the_command_scores_a_sheet_and_reports_the_unlabelled(semanno, annotator, tmp_path):
    (tmp_path / "gold.csv").write_text("id,title,topics\na,Linked data,linked data\nb,Robots,\n")
    run = semanno("eval", "gold.csv", "--format", "jsonl")
    assert json.loads(run.stdout)["measures"]["recall"] == {"value": 1, "low": 1, "high": 1}
    assert run.returncode == 3
    assert "paper b" in run.stderr
