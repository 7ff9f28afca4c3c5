"""Main topics, fitting super-topics and the learnt model, on invented papers."""

import dataclasses

import numpy as np
import pytest
from msgspec.structs import replace

from semanno import Annotator, Paper, load_vocabulary
from semanno.annotate.cso.model import MODEL_FILE, CsoModel, shipped_model
from semanno.annotate.methods.ranked import Ranked
from semanno.vocabulary import Concept, Label, Scheme, Vocabulary, apply_rules, make_rule

LANGUAGE_MODELS = Paper(
    id="language",
    title="Reducing hallucination in large language models with retrieval-augmented generation",
    abstract="LLMs often state what is false. We retrieve passages from a database before the language "
    "model answers, and fine-tune it to cite them. It then hallucinates less in question answering.",
)
SENSORS = Paper(
    title="Energy-aware routing in wireless sensor networks",
    abstract="A wireless sensor network (WSN) has small batteries. WSNs last longer if each wireless sensor "
    "takes turns as a relay. We propose such a routing protocol for sensor networks.",
)
GAMES = Paper(
    id="games",
    title="The price of anarchy in congestion games",
    abstract="We bound the social cost of Nash equilibria when selfish players share resources.",
)


def labels(topics):
    return [topic.label for topic in topics]


def main(result):
    return [topic.label for topic in result.topics if topic.main]


def subjects(result):
    return {*labels(result.topics), *labels(result.broader)}


def test_a_paper_of_today_leads_with_its_subject(annotator):
    result = annotator.annotate(LANGUAGE_MODELS)
    assert "retrieval-augmented generation" in main(result)
    assert "large language models" in labels(result.topics)[:4]
    assert labels(result.topics)[: len(main(result))] == main(result)


def test_no_two_main_topics_say_the_same(annotator):
    assert [label for label in main(annotator.annotate(SENSORS)) if "sensor" in label] == [
        "wireless sensor networks"
    ]
    assert "language model" not in main(annotator.annotate(LANGUAGE_MODELS))


@pytest.mark.parametrize("paper", [LANGUAGE_MODELS, SENSORS, GAMES])
def test_top_follows_the_order(annotator, paper):
    many = annotator.selecting(top=12).annotate(paper).topics
    assert annotator.selecting(top=3).annotate(paper).topics == many[:3]
    chosen = annotator.annotate(paper).topics
    assert [t for t in many if t in chosen] == chosen[: sum(t in many for t in chosen)]


@pytest.mark.parametrize(
    ("paper", "field", "no_field"),
    [(LANGUAGE_MODELS, "natural language processing", "database systems"), (GAMES, "game theory", "sales")],
)
def test_only_fitting_super_topics_are_given(annotator, paper, field, no_field):
    assert field in subjects(annotator.annotate(paper))
    assert no_field not in subjects(annotator.annotate(paper))
    assert subjects(annotator.selecting(broader="all").annotate(paper)) > subjects(annotator.annotate(paper))


@pytest.mark.parametrize(
    ("title", "field"),
    [
        ("Grasping unknown objects with a two-fingered gripper", "robotics"),
        ("Faster joins over skewed tables", "database systems"),
        ("Do developers read the comments in pull requests?", "software engineering"),
        ("The capacity of the erasure relay channel", "information theory"),
        ("Triangulating polygons with holes", "computational geometry"),
        ("Entangled qubits in noisy circuits", "quantum computing"),
    ],
)
def test_a_title_is_filed_under_a_field_that_it_does_not_name(annotator, title, field):
    result = annotator.annotate(Paper(title=title))
    assert field in subjects(result)
    assert all(quote.text in title for topic in result.topics for quote in topic.evidence)
    assert all(topic.evidence for topic in result.topics)


@pytest.mark.parametrize(
    "text",
    [
        "Slow-roasted lamb shoulder with rosemary and garlic",
        "Layer the apples in a deep dish, cover them with the batter and bake for forty minutes.",
        "Dowries and widowhood in fifteenth-century Florence",
        "Pruning roses in late winter",
    ],
)
def test_a_text_on_something_else_is_left_alone(annotator, text):
    result = annotator.annotate(Paper(title=text))
    assert (result.topics, result.broader) == ([], [])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("We grow GaN on sapphire for power transistors.", "gallium nitride"),
        ("Training a GAN for image synthesis", "generative adversarial networks"),
    ],
)
def test_of_two_concepts_with_one_label_only_the_meant_one_is_given(annotator, text, meant):
    senses = {"gallium nitride", "generative adversarial networks"}
    assert senses & set(labels(annotator.annotate(text).topics)) == {meant}


@pytest.mark.parametrize("concept", ["semantic web", "federated learning"])
def test_a_synonym_in_a_language_that_the_model_never_saw_gives_its_topic(annotator, concept):
    rule = make_rule(annotator.vocabulary, "add-synonym", concept, label="自选术语", language="zh")
    mine = apply_rules(load_vocabulary("cso", root=concept), [rule]).vocabulary
    assert concept in main(Annotator(mine).annotate(Paper(title="自选术语的研究进展")))


def test_a_multilingual_encoder_is_not_overruled_by_the_english_model(annotator):
    def multilingual(vocabulary, compiled, **options):
        return Ranked(vocabulary, dataclasses.replace(compiled, is_multilingual=True), **options)

    result = Annotator(method=multilingual).annotate(SENSORS)
    assert shipped_model().digest in annotator.run.model
    assert shipped_model().digest not in result.run.model
    assert "wireless sensor networks" in main(result)


def test_the_model_serves_a_release_with_other_concepts(annotator):
    cso = load_vocabulary("cso", root="natural language processing")
    unmet = Concept("urn:new", (Label("citing language models", "en"),), broader=(cso.concept("LLM").iri,))
    paper = Paper(title="Citing language models", abstract=LANGUAGE_MODELS.abstract)
    result = Annotator(Vocabulary("later", cso.scheme, [*cso.concepts, unmet])).annotate(paper)
    assert result.run.model == annotator.run.model
    assert "citing language models" in main(result)


def test_a_field_keeps_its_classifier_where_a_release_prefers_a_synonym(annotator):
    cso = load_vocabulary("cso", root="computer network")
    old, new = cso.concept("computer network").iri, "https://cso.kmi.open.ac.uk/topics/networks_of_computers"
    concepts = [
        replace(each, iri=new)
        if each.iri == old
        else replace(each, broader=(), related=(), contributes_to=())
        for each in cso.concepts
    ]
    result = Annotator(Vocabulary("later", cso.scheme, concepts)).annotate("Congestion control for TCP flows")
    assert new in [each.iri for each in (*result.topics, *result.broader)]


def test_in_a_curated_hierarchy_every_ancestor_fits_whatever_its_title():
    chain = {"bees": ("insects",), "insects": ("animals",), "animals": ()}
    concepts = [Concept(name, (Label(name, "en"),), broader=above) for name, above in chain.items()]
    vocabulary = Vocabulary("zoo", Scheme("urn:zoo", "Computer Science Ontology of bees"), concepts)
    result = Annotator(vocabulary, top=1).annotate("Bees dance")
    assert (main(result), set(labels(result.broader))) == (["bees"], {"insects", "animals"})


def test_the_model_is_small_plain_data_without_text(annotator):
    model = shipped_model()
    assert MODEL_FILE.stat().st_size <= 10_000_000
    assert all(form.isalnum() for form in model.terms.forms[1:])
    assert model.iris == annotator.vocabulary.iris, "Train it again: python -m scripts.cso_model"


def test_the_model_survives_saving(tmp_path):
    shipped_model().save(tmp_path / "again.npz")
    again = CsoModel.load(tmp_path / "again.npz")
    assert np.array_equal(again.concept_vectors, shipped_model().concept_vectors)
    assert np.allclose(again.term_vectors, shipped_model().term_vectors, atol=0.01)
    assert (again.associations != shipped_model().associations).nnz == 0
