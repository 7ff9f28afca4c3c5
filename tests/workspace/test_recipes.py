"""Each recipe's answer, against the same worked out in Python from the annotator's results."""

from collections import Counter

import pytest
from msgspec.structs import replace

from semanno.annotate.results import topic_weight
from semanno.web.recipes import RECIPES
from semanno.workspace import Workspace
from tests.graph.samples import ADA, BO, LINKED, NEURAL, QUERIES

EXAMPLE = replace(LINKED, doi="10.5555/example")
COOKING = replace(NEURAL, id="soup", title="Onion soup", abstract=None, identifiers={})
PAPERS = [EXAMPLE, replace(NEURAL, venue=LINKED.venue), replace(QUERIES, authors=(BO, ADA)), COOKING]


@pytest.fixture(scope="module")
def workspace(tmp_path_factory, annotator):
    workspace = Workspace(tmp_path_factory.mktemp("recipes"))
    workspace.add(PAPERS, annotator=annotator.selecting(min_score=0.5))
    return workspace


@pytest.fixture(scope="module")
def expected(annotator):
    results = list(annotator.selecting(min_score=0.5).stream(PAPERS))
    labels = {result.paper.id: {topic.label for topic in result.topics} for result in results}
    under = [r.paper for r in results if "semantic web" in [each.label for each in (*r.topics, *r.broader)]]
    assert [paper.id for paper in under] == ["linked", "queries"]
    strength = Counter()
    for topic in (topic for result in results if ADA in result.paper.authors for topic in result.topics):
        strength[topic.iri, topic.label] += topic_weight(topic.score, topic.main)
    with_linked_data = Counter(label for each in labels.values() if "linked data" in each for label in each)
    shared = {paper.title: len(labels[paper.id] & labels["linked"]) for paper in PAPERS[1:]}
    return {
        "Papers under a topic": [(paper.title, str(paper.year)) for paper in under],
        "Experts on a topic": [("Ada Quill", 2), ("Bo Linden", 2)],
        "A topic by year": [("2021", 1), ("2022", 1)],
        "An author's co-authors": [("Bo Linden", 2)],
        "An author's interests": [topic for topic, _ in strength.most_common(10)],
        "A paper's topics, with scores and provenance": [
            (t.label, t.score, "ranked") for t in results[0].topics
        ],
        "A paper's authors in order": [(1, "Ada Quill"), (2, "Bo Linden")],
        "Papers that share most topics with a paper": [pair for pair in shared.items() if pair[1]],
        "Topics that go with a topic": [
            pair for pair in with_linked_data.items() if pair[0] != "linked data"
        ],
        "A venue's main topics": list(
            Counter(t.label for result in results[:2] for t in result.topics if t.main).items()
        ),
    }


def test_the_page_has_ten_recipes(expected):
    assert len(RECIPES) == 10
    assert RECIPES.keys() == expected.keys()


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_gives_the_right_rows(title, workspace, expected):
    rows = expected[title]
    for query in (RECIPES[title], RECIPES[title].replace("LATERAL", "")):
        assert sorted(tuple(row[-len(rows[0]) :]) for row in workspace.query(query).rows) == sorted(rows)
