from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semanno import Annotator, Paper, SemannoError, read_papers

EXAMPLES = list(read_papers(Path(__file__).parents[2] / "examples/computing/papers.jsonl"))
SEMANTIC_WEB, SENSORS, _ = EXAMPLES


def labels(topics):
    return [topic.label for topic in topics]


def test_labels_with_stop_words_are_among_the_topics(annotator):
    assert {"internet of things", "quality of service"} <= set(labels(annotator.annotate(SENSORS).topics))


def test_a_text_is_a_paper_too(annotator):
    topics = annotator.annotate("We improve quality of service in the internet of things.").topics
    assert {"internet of things", "quality of service"} <= set(labels(topics))


def test_topics_that_are_only_implied_come_with_their_words(annotator):
    implied = {t.label: t for t in annotator.annotate(SEMANTIC_WEB).topics if not t.named}
    assert "semantic web" in implied
    assert {"RDF", "ontology", "Linked Data", "SPARQL"} & {
        quote.text for quote in implied["semantic web"].evidence
    }


def test_an_off_topic_mention_is_dropped(annotator):
    paper = Paper(
        title=SEMANTIC_WEB.title, abstract=SEMANTIC_WEB.abstract + " We thank the drivers and sales staff."
    )
    assert "sales" in labels(annotator.selecting(min_score=0).annotate(paper).topics)
    assert "sales" not in labels(annotator.annotate(paper).topics)


def test_words_of_two_sentences_do_not_even_imply_a_label(annotator):
    topics = annotator.annotate("We built a machine. Learning to use it takes a day.").topics
    assert "machine learning" not in labels(topics)


def test_cooking_gets_nothing(annotator):
    recipe = Paper(
        title="Leek and potato soup",
        abstract="Sweat the leeks in butter, add stock and diced potatoes, and simmer. Blend in a processor, "
        "pass through a filter and season. The key component is fresh cream; store the rest in the fridge.",
    )
    assert annotator.annotate(recipe).topics == []


def test_a_title_alone_gets_topics(annotator):
    topics = annotator.annotate(Paper(title="Collaborative Filtering for Music Recommendation.")).topics
    assert {"collaborative filtering", "recommender systems"} <= set(labels(topics))


def test_topics_carry_the_vocabularys_iris(annotator):
    iris = {topic.label: topic.iri for topic in annotator.annotate(SEMANTIC_WEB).topics}
    assert iris["linked data"] == "https://cso.kmi.open.ac.uk/topics/linked_data"


@pytest.mark.parametrize("top", [1, 40, 100])
def test_top_gives_that_many_whatever_the_cut_off(annotator, top):
    assert len(annotator.selecting(top=top).annotate(SEMANTIC_WEB).topics) == top


def test_min_score_replaces_the_cut_off(annotator):
    everything = annotator.selecting(min_score=0).annotate(SENSORS).topics
    for least in (0.1, 0.9):
        chosen = annotator.selecting(min_score=least).annotate(SENSORS).topics
        assert chosen == [topic for topic in everything if topic.score >= least] != []


def test_super_topics(annotator):
    def broader(which):
        return set(
            labels(annotator.selecting(top=1, broader=which).annotate(Paper(title="Linked data")).broader)
        )

    assert broader("none") == set()
    assert broader("direct") == {"data handling", "semantic web"}
    assert broader("all") > broader("direct") | {"world wide web", "computer science"}


def test_the_whole_field_is_only_a_super_topic(annotator):
    result = annotator.annotate("Software engineering, artificial intelligence and computer networks.")
    assert "computer science" in set(labels(result.broader)) - set(labels(result.topics))


def test_a_branch_limits_topics_and_super_topics(annotator):
    result = annotator.selecting(branch="Semantic Web", broader="all").annotate(SEMANTIC_WEB)
    inside = annotator.vocabulary.branch("semantic web")
    assert "linked data" in labels(result.topics)
    assert all(inside[annotator.vocabulary.numbers[topic.iri]] for topic in [*result.topics, *result.broader])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"top": 0}, "top must be 1 or more"),
        ({"min_score": 50}, "from 0 to 1"),
        ({"broader": "some"}, "direct, all, none"),
        ({"branch": "semantik web"}, "Did you mean 'semantic web'"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(SemannoError, match=message):
        Annotator(**options)


def test_the_run_changes_with_the_settings_only(annotator):
    assert annotator.run.id == Annotator().run.id != annotator.selecting(top=3).run.id


def test_a_stream_is_lazy(annotator):
    endless = (Paper(id=str(number), title="Linked data") for number in count())
    assert [result.paper.id for result in islice(annotator.stream(endless), 3)] == ["0", "1", "2"]


def test_one_text_is_not_taken_for_a_stream_of_letters(annotator):
    with pytest.raises(SemannoError, match="many papers"):
        annotator.stream("Linked data")


def test_threads_can_share_an_annotator(annotator):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(annotator.annotate, EXAMPLES * 8)) == list(annotator.stream(EXAMPLES * 8))


PIECES = st.sampled_from(
    [
        "neural",
        "networks",
        "Semantic",
        "web",
        "(",
        ")",
        "SW",
        "NN",
        "(NN)",
        ".",
        "-",
        "data",
        "mining",
        "of",
        "ß",
        "😀",
        "\0",
        "气候",
    ]
)
TEXTS = st.lists(PIECES | st.text(max_size=3), max_size=25).map(" ".join)
PAPERS = st.builds(
    Paper, title=TEXTS, abstract=st.none() | TEXTS, keywords=st.lists(TEXTS, max_size=3).map(tuple)
)


@given(papers=st.lists(PAPERS, max_size=5))
def test_a_papers_topics_do_not_depend_on_its_batch(annotator, papers):
    annotator = annotator.selecting(top=20)
    assert list(annotator.stream(papers)) == [annotator.annotate(paper) for paper in papers]


@given(paper=PAPERS)
def test_results_keep_their_contract(annotator, paper):
    result = annotator.selecting(min_score=0, broader="all").annotate(paper)
    flags = [topic.main for topic in result.topics]
    assert flags == sorted(flags, reverse=True)
    assert bool(flags) <= sum(flags) <= 5
    assert all(0 <= topic.score <= 1 for topic in result.topics)
    iris = [topic.iri for topic in [*result.topics, *result.broader]]
    assert len(iris) == len(set(iris))
    for topic in result.topics:
        assert topic.evidence
        for quote in topic.evidence:
            field = paper.keywords[quote.index] if quote.field == "keywords" else getattr(paper, quote.field)
            assert field[quote.start : quote.end] == quote.text != ""
