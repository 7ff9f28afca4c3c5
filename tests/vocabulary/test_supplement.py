from collections import Counter

import numpy as np
import pytest

from semanno.vocabulary import compare_vocabularies, load_vocabulary
from semanno.vocabulary.concept import label_key
from semanno.vocabulary.iris import CSO_TOPICS
from semanno.vocabulary.supplement import NAMESPACE, entries, fields, sound_ancestors, supplemented


@pytest.fixture(scope="module")
def cso():
    return load_vocabulary("cso")


@pytest.fixture(scope="module")
def published():
    return load_vocabulary("cso-published")


def test_cso_says_that_it_has_the_supplement_and_the_other_name_has_none(cso, published):
    assert "model-written" in cso.scheme.credit
    assert "supplement" not in published.scheme.credit
    assert all(iri.startswith(CSO_TOPICS) for iri in published.iris)
    assert len(set(cso.iris) - set(published.iris)) > 4000


@pytest.mark.parametrize(
    ("name", "above"),
    [
        ("LLM", "natural language processing"),
        ("federated learning", "machine learning"),
        ("post-quantum cryptography", "computer security"),
        ("computer graphics", "computer science"),
        ("parameterized algorithms", "theoretical computer science"),
    ],
)
def test_a_new_topic_has_sound_ancestors(cso, published, name, above):
    assert published.lookup(name) is None
    assert sound_ancestors(cso)[cso.find(name), cso.find(above)]


def test_an_unsound_link_is_kept_but_not_followed(cso):
    link = cso.find("language model"), cso.find("database systems")
    assert cso.ancestors[link]
    assert not sound_ancestors(cso)[link]


def test_every_line_has_its_concept_and_parents(cso):
    new = [entry for entry in entries() if entry.iri]
    assert [iri for iri, count in Counter(entry.iri for entry in new).items() if count > 1] == []
    assert [entry.labels for entry in new if not entry.parents] == []
    names = {name for entry in entries() for name in (*entry.labels, *entry.parents)}
    assert [name for name in names if not cso.named(name)] == []
    assert len(fields(cso)) == 36


def test_labels_are_distinct_and_no_cycle_or_root_is_made(cso, published):
    def roots(vocabulary):
        return {vocabulary.iris[number] for number in np.flatnonzero(vocabulary.parents.sum(axis=1) == 0)}

    uses = Counter(key for each in cso.concepts for key in {label_key(label.text) for label in each.labels})
    assert [key for key, count in uses.items() if count > 1] == ["gan"]  # GAN and GaN
    assert not cso.ancestors.diagonal().any()
    assert roots(cso) == roots(published)


def test_variants_are_one_and_every_old_iri_follows(cso, published):
    assert published.find("recommender systems") != published.find("recommendation systems")
    assert cso.find("recommender systems") == cso.find(CSO_TOPICS + "recommendation_systems")
    mapping = compare_vocabularies(published, cso).mapping
    assert all(cso.iris[cso.find(iri)] == mapping.get(iri, iri) for iri in published.iris)


def test_supplementing_twice_changes_nothing(cso):
    assert supplemented(cso).digest == cso.digest


def test_a_later_release_keeps_the_topics_that_it_has_caught_up_with(cso, tmp_path):
    rows = [
        ("large language models", "rdfs:label", "large language models"),
        ("a later topic", "rdfs:label", "a later topic"),
        ("large language models", "klink:broaderGeneric", "a later topic"),
    ]
    (file := tmp_path / "later.csv").write_text("".join(";".join(row) + "\n" for row in rows))
    later = load_vocabulary(file, name="cso")
    assert later.concept("LLM").iri == cso.concept("LLM").iri == CSO_TOPICS + "large_language_models"
    assert later.concept("a later topic").broader == (cso.concept("LLM").iri,)
    assert {iri for iri in cso.iris if iri.startswith(NAMESPACE)} <= set(later.iris)
    assert len(load_vocabulary(file, name="other")) == 2
