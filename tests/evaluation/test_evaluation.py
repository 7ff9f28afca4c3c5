import json
import math

import numpy as np
import pytest

from semanno import AnnotatedPaper, Annotator, Paper, SemannoError, Topic, evaluate
from semanno.annotate.hints import Hints
from semanno.annotate.methods.ranked import Ranked
from semanno.evaluation import evaluate_fields, evaluate_keywords
from semanno.evaluation.bootstrap import bootstrap
from semanno.evaluation.topics import score_results
from tests.graph.samples import FIELDS


class Named(Ranked):
    """It gives just the concepts that a paper names, so that its measures can be worked out by hand."""

    def hints(self, batch, named):
        return Hints(*(column[:0] for column in super().hints(batch, named)))

    def is_chosen(self, candidates, scores):
        return candidates.is_named()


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


def values(evaluation):
    return {name: estimate.value for name, estimate in evaluation.measures.items()}


def test_keywords_are_hidden_and_only_labels_count():
    papers = [
        Paper(title="Notes", abstract="On linked data.", keywords=("Linked-Data", "neural network", "soup")),
        Paper(title="Neural networks", keywords=("neural networks",)),
        Paper(id="other", title="Linked data", keywords=("soup with linked data",)),
    ]
    evaluation = evaluate_keywords(Annotator(FIELDS, method=Named), papers)
    assert (evaluation.papers, evaluation.unlabelled) == (2, ["other"])
    assert values(evaluation) == {
        "recall@5": 0.75,
        "papers with a topic": 1,
        "recall@5, titles alone": 0.5,
        "papers with a topic, titles alone": 0.5,
    }


def test_fields_by_hand():
    papers = [
        Paper(title="Neural networks", categories=("Machine Learning", "soup")),
        Paper(title="Notes", abstract="On neural networks.", categories=("semantic web",)),
        Paper(title="Linked data", categories=("semantic web",)),
        Paper(id="other", title="Linked data"),
    ]
    evaluation = evaluate_fields(Annotator(FIELDS, method=Named), papers)
    assert (evaluation.unlabelled, evaluation.unknown_topics) == (["other"], {"soup": 1})
    expected = {
        "precision": 3 / 4,
        "recall": 3 / 4,
        "F1": 2 / 3,
        "precision, titles alone": 1,
        "papers with a topic, titles alone": 2 / 3,
        "machine learning: precision": 1 / 2,
        "semantic web: recall": 1 / 2,
    }
    assert {name: values(evaluation)[name] for name in expected} == pytest.approx(expected)


def test_the_command_scores_arxivs_categories_and_keywords(semanno, tmp_path):
    record = {"title": "Neural machine translation", "categories": ["cs.CL", "hep-th"]}
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    run = semanno("eval", "a.jsonl", "--task", "fields")
    assert "natural language processing: F1 1.000" in " ".join(run.stdout.split())
    assert (run.returncode, "'hep-th'" in run.stderr) == (0, True)
    assert "No paper has `keywords`" in semanno("eval", "a.jsonl", "--task", "keywords").stderr
    (tmp_path / "b.jsonl").write_text(json.dumps({"title": "Linked data", "keywords": ["linked data"]}))
    assert "recall@5 1.000" in " ".join(semanno("eval", "b.jsonl").stdout.split())
