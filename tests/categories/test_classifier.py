import os
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge

from semanno.categories import Category, Classifier, Examples, Trainer
from semanno.categories.methods.ridge import ridge
from semanno.categories.methods.term_scorers import Terms, c_value
from semanno.categories.settings import METHODS, SCORERS
from semanno.errors import SemannoError
from semanno.papers import Paper
from semanno.text.encoder import SentenceEncoder
from semanno.vocabulary import Concept, Label, Scheme, Vocabulary
from tests.categories.samples import MIXED, NEW, PAPERS

needs_tagger = pytest.mark.skipif(not find_spec("en_core_web_sm"), reason="spaCy's English model is missing")
EVERY_METHOD = [pytest.param(name, marks=[needs_tagger] * (name == "lptc")) for name in METHODS]


def trained(items=PAPERS, **options):
    return Trainer(Examples.of(items), **options).train("tracks")


def chosen(classifier, papers):
    return [[choice.label for choice in p.categories] for p in classifier.predict(papers)]


@pytest.fixture(scope="module")
def by_terms():
    return trained(method="terms")


@pytest.mark.parametrize("method", EVERY_METHOD)
def test_each_method_sorts_explains_flags_and_survives_saving(method, tmp_path):
    classifier, texts = trained(method=method), [*NEW.values(), "Baroque violin sonatas"]
    *fitting, stray = predictions = list(classifier.predict(texts))
    assert [p.categories[0].label for p in fitting] == list(NEW)
    for prediction in fitting:
        [choice] = prediction.categories
        assert choice.score == max(prediction.scores.values())
        assert choice.evidence
        assert all(prediction.paper.title[e.start : e.end] == e.text for e in choice.evidence)
    assert (stray.flagged, len(stray.categories)) == (True, 1)
    assert not all(p.flagged for p in classifier.predict(PAPERS))
    assert "salinity" in [term.text for term in classifier.terms["Oceans"]]
    classifier.save(tmp_path / "model")
    loaded = Classifier.load(tmp_path / "model")
    assert [next(loaded.predict([text])) for text in texts] == predictions
    assert loaded.run == classifier.run


def verdicts(classifier, pieces):
    """With the scores before rounding."""
    readings = (classifier._method.read(piece) for piece in pieces)
    scores = b"".join(classifier._trained.weights.judge(reading).scores.tobytes() for reading in readings)
    papers = [paper for piece in pieces for paper in piece]
    return scores, list(classifier.predict(papers)), list(classifier.stream(papers))


@pytest.fixture(scope="module")
def workers(tmp_path_factory):
    """Two processes that share a cache of their own, and would choose a model that does not exist."""
    elsewhere = {"SEMANNO_CACHE": str(tmp_path_factory.mktemp("cache")), "SEMANNO_MODEL": "missing"}
    with ProcessPoolExecutor(2, get_context("spawn"), set_environment, [elsewhere]) as pool:
        yield pool


def set_environment(values):
    os.environ.update(values)


@pytest.mark.parametrize("method", EVERY_METHOD)
def test_results_are_the_same_bits_in_any_batch_and_process(method, workers):
    classifier, papers = trained(PAPERS + MIXED, method=method), PAPERS[::2] + MIXED
    whole = verdicts(classifier, [papers])
    cuts = [[papers[first : first + size] for first in range(0, len(papers), size)] for size in (1, 7)]
    assert list(workers.map(verdicts, [classifier] * len(cuts), cuts)) == [whole] * len(cuts)


@pytest.mark.parametrize("method", [each for each in EVERY_METHOD if each.values != ("word2vec",)])
def test_a_paper_gets_several_categories_where_the_examples_do(method):
    both = "Access control and encryption keys for SQL joins in relational databases"
    found = chosen(trained(PAPERS + MIXED, method=method), [both, NEW["Oceans"]])
    assert list(map(sorted, found)) == [["Databases", "Security"], ["Oceans"]]


def test_word2vec_thresholds_are_the_mean_cosine_within_a_category():
    classifier = trained(PAPERS + MIXED, method="word2vec")
    members = [*(p for p in PAPERS if p.categories == ("Oceans",)), Paper(title="Oceans")]
    cosines = [p.scores["Oceans"] for p in classifier.predict(members)]
    assert classifier._trained.weights.thresholds[1] == pytest.approx(np.mean(cosines), abs=0.02)


@needs_tagger
@pytest.mark.parametrize("scorer", SCORERS[1:])
def test_the_compared_term_scorers(scorer):
    assert chosen(trained(method="lptc", scorer=scorer), NEW.values()) == [[label] for label in NEW]


def test_c_value_discounts_nested_terms():
    counts = csr_array(np.array([[5.0, 3, 3]]))
    values = c_value(counts, Terms(["access", "access control", "control"], counts))
    assert values == pytest.approx([2, 3 * np.log2(3), 0])


@needs_tagger
def test_lptc_links_synonyms_by_iri_and_carries_its_vocabulary(tmp_path):
    concepts = [
        Concept("urn:x:salt", (Label("salinity"),), (Label("saltiness"),)),
        Concept("urn:x:malware", (Label("malware"),)),
    ]
    trained(method="lptc", vocabulary=Vocabulary("own", Scheme("urn:x", "own"), concepts)).save(
        tmp_path / "m"
    )
    classifier = Classifier.load(tmp_path / "m")
    assert "urn:x:salt" in [term.iri for term in classifier.terms["Oceans"]]
    assert chosen(classifier, ["Saltiness"]) == [["Oceans"]]


def test_names_alone_give_a_classifier():
    classifier = trained([Category("Data management"), Category("Marine science"), Category("Cybersecurity")])
    assert chosen(classifier, NEW.values()) == [["Data management"], ["Marine science"], ["Cybersecurity"]]


def test_no_text_is_embedded_twice(monkeypatch):
    trained()
    monkeypatch.setattr(SentenceEncoder, "encode_each", None)
    assert chosen(trained(), PAPERS) == [list(paper.categories) for paper in PAPERS]


def test_ridge_agrees_with_scikit_learn():
    terms, vectors, targets = (np.random.default_rng(n).random((30, n), dtype=np.float32) for n in (8, 4, 2))
    term_weights, vector_weights, intercepts = ridge(csr_array(terms), vectors, targets, penalty=2)
    both = np.hstack([terms, vectors])
    expected = Ridge(alpha=2).fit(both, targets).predict(both)
    assert terms @ term_weights + vectors @ vector_weights + intercepts == pytest.approx(expected, abs=0.02)


texts = st.lists(
    st.sampled_from(["coral reefs", "SQL", "malware", "海洋", "\0", "-"]) | st.text(), max_size=5
).map(" ".join)


@given(
    st.lists(
        st.builds(
            Paper, title=texts, abstract=texts, keywords=st.tuples(texts), general_terms=st.tuples(texts)
        ),
        max_size=4,
    )
)
def test_a_prediction_depends_on_its_paper_alone_and_quotes_it(by_terms, papers):
    together = list(by_terms.predict(papers))
    assert together == [next(by_terms.predict([paper])) for paper in papers]
    for prediction in together:
        for e in prediction.categories[0].evidence:
            field = getattr(prediction.paper, e.field)
            assert (field if e.index is None else field[e.index])[e.start : e.end] == e.text


def test_a_model_holds_no_phrase_of_a_single_paper():
    secret = Paper(title="Zebra quagga okapi", categories=("Oceans",))
    content = trained([*PAPERS, secret], method="terms").content().lower()
    assert b"coral reef" in content
    assert b"zebra quagga" not in content


def test_iris_outlast_retraining(by_terms):
    [annotated] = by_terms.stream([NEW["Oceans"]])
    assert annotated.topics[0].iri == "https://w3id.org/semanno/vocabularies/categories/tracks/oceans"
    assert trained(PAPERS[::2], method="terms").vocabulary.digest == by_terms.vocabulary.digest


@pytest.mark.parametrize("method", EVERY_METHOD)
def test_models_of_format_1_open(method):
    classifier = Classifier.load(Path(__file__).with_name("format-1") / f"{method}.categories")
    assert chosen(classifier, NEW.values()) == [[label] for label in NEW]


@given(st.data())
def test_a_damaged_model_works_or_gives_a_clear_error(by_terms, tmp_path_factory, data):
    first_line, _, content = by_terms.content().partition(b"\n")
    model = msgspec.msgpack.decode(content)
    part = data.draw(st.sampled_from([model, model["weights"], model["settings"]]))
    wrong = [None, [], "x", "fused", 3, [[0], b""], [[1], b"\xff" * 4], [[], bytes(4)], [[2, 2], b""]]
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(st.sampled_from(wrong))
    path = tmp_path_factory.mktemp("model") / "m"
    path.write_bytes(first_line + b"\n" + msgspec.msgpack.encode(model))
    try:
        outcome = str(len(chosen(Classifier.load(path), ["coral"])))
    except SemannoError as error:
        outcome = str(error)
    assert outcome == "1" or "is damaged" in outcome


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x80\x04K.", "not a model"),
        (b"semanno categories 2\n", "later"),
        (b"semanno categories 1\n\x85", "damaged"),
    ],
)
def test_other_files_are_refused(content, message, tmp_path):
    (tmp_path / "m").write_bytes(content)
    with pytest.raises(SemannoError, match=message):
        Classifier.load(tmp_path / "m")


def test_a_model_too_large_to_open_is_not_saved(by_terms, tmp_path, monkeypatch):
    by_terms.save(tmp_path / "m")
    monkeypatch.setattr("semanno.categories.storage._MAX_SIZE", len(by_terms.content()) - 1)
    for use in (by_terms.save, Classifier.load):
        with pytest.raises(SemannoError, match="larger than the limit"):
            use(tmp_path / "m")
