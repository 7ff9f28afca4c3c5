"""Which labels a text is taken to name, whatever their score."""

import pytest

from semanno import Annotator, Paper


@pytest.fixture(scope="module")
def named(annotator):
    everything = annotator.selecting(min_score=0)

    def quotes_by_label(abstract="", **fields):
        topics = everything.annotate(Paper(abstract=abstract, **fields)).topics
        return {topic.label: [quote.text for quote in topic.evidence] for topic in topics if topic.named}

    return quotes_by_label


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("Internet of Things", "internet of things"),
        ("quality-of-service", "quality of service"),
        ("neural network", "neural networks"),
        ("ONTOLOGIES", "ontology"),
        ("data visualisation", "data visualization"),
        ("Petri-nets", "petri nets"),
        ("Pétri nets", "petri nets"),
        ("block chain", "blockchain"),
        ("multi-agent systems", "multi-agent systems"),
        ("orthogonal frequency division multiplexing", "orthogonal frequency division multiplexing"),
        ("Web 2.0", "web 2.0"),
        ("semantic\nweb", "semantic web"),
    ],
)
def test_a_label_is_found_however_it_is_written(named, words, label):
    assert named(f"This is on {words} today.")[label] == [words]


@pytest.mark.parametrize("gap", [". ", "? ", "; ", ", ", " - ", "—", ": ", ".\n"])
def test_a_label_does_not_cross_punctuation(named, gap):
    assert "machine learning" not in named(f"We built a machine{gap}Learning to use it takes a day.")


def test_a_label_does_not_cross_fields(named):
    assert not {"machine learning", "semantic web"} & set(
        named("Learning is slow.", title="A machine", keywords=("semantic", "web"))
    )


@pytest.mark.parametrize(
    "text",
    [
        "We saw the owl as it sat with its son.",
        "What My Son Saw",
        "WHAT THE OWL SAW AS IT SAT",
        "We sift a dash of it.",
    ],
)
def test_an_acronym_is_not_found_in_an_ordinary_word(named, text):
    assert named(text) == {}


def test_an_acronym_is_found_in_capitals_and_as_a_keyword(named):
    assert named("We reason with OWL.")["web ontology language"] == ["OWL"]
    assert named(keywords=("owl",))["web ontology language"] == ["owl"]
    assert ["rfid"] in named("cheap rfid for shops").values()


@pytest.mark.parametrize("definition", ["recommender systems (RSs)", "RSs (recommender systems)"])
def test_a_defined_acronym_counts_as_its_long_form(named, definition):
    quotes = named(f"We study {definition}. Our RS is fast.")["recommender systems"]
    assert sorted(quotes) == ["RS", "RSs", "recommender systems"]


def test_a_defined_acronym_loses_its_other_meaning(named):
    assert "digital subscriber line" in named("The DSL is fast.")
    assert "digital subscriber line" not in named("A domain-specific language (DSL). The DSL is fast.")


def test_a_bare_acronym_means_what_its_place_says():
    published = Annotator("cso-published", min_score=0)

    def named(text):
        return [topic.label for topic in published.annotate(text).topics if topic.named]

    assert "gan" in named("We grow GaN on sapphire.")
    assert "gan" not in named("We train a generative adversarial network (GAN). The GAN draws faces.")


def test_a_definition_holds_for_its_own_paper_only(annotator):
    papers = [Paper(title="On recommender systems (RS)"), Paper(title="The RS flip-flop")]
    _, second = annotator.selecting(min_score=0).stream(papers)
    assert "recommender systems" not in [topic.label for topic in second.topics if topic.named]


def test_a_qualifier_is_not_dropped(named):
    assert "keys (for locks)" not in named("Where are my keys?")
