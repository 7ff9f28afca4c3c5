"""The methods of the CSO and CCO papers."""

from importlib.util import find_spec

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path

from semanno import Annotator, Paper
from semanno.annotate.methods.elbow import is_above_elbow
from semanno.annotate.methods.paths import FAR, Paths
from semanno.errors import SemannoError
from semanno.text import chunks
from semanno.vocabulary import Concept, Label, Scheme, Vocabulary

needs_spacy = pytest.mark.skipif(not find_spec(chunks.SPACY_MODEL), reason="spaCy's English model is missing")
BOTH = [pytest.param("cso", marks=needs_spacy), "cco"]

PAPERS = [
    Paper(
        title="Convolutional neural networks for image segmentation",
        abstract="We train deep neural networks for object recognition and image segmentation. Our machine "
        "learning system needs little feature extraction. The work began at a lunch on cryptography.",
        keywords=("computer vision", "image analysis"),
    ),
    Paper(title="Querying linked data", abstract="SPARQL queries over RDF graphs power the semantic web."),
    Paper(title="…"),
    Paper(title="神经网络", abstract="Routing protocols in wireless sensor networks save energy."),
]


def labels(annotator, paper):
    return [topic.label for topic in annotator.annotate(paper).topics]


@pytest.fixture(scope="module")
def cso():
    return lambda method, *without, **options: Annotator(
        "cso-published", method=method, without=without, **options
    )


@pytest.fixture(scope="module")
def banks():
    parents = {"finance": (), "rivers": (), "loans": ("finance",), "floods": ("rivers",)}
    parents |= {"money/banks": ("finance",), "river/banks": ("rivers",)}
    concepts = [Concept(iri, (Label(iri.split("/")[-1], "en"),), (), above) for iri, above in parents.items()]
    return Vocabulary("banks", Scheme("urn:banks", "Banks"), concepts)


@pytest.mark.parametrize("method", BOTH)
def test_topics_have_scores_and_evidence(cso, method):
    first, second, empty, _ = cso(method).stream(PAPERS)
    assert "image segmentation" in [topic.label for topic in first.topics]
    assert "linked data" in [topic.label for topic in second.topics]
    assert first.broader
    assert not empty.topics
    for result in cso(method, top=30).stream(PAPERS):
        for topic in result.topics:
            assert 0 <= topic.score <= 1
            assert topic.evidence
            for each in topic.evidence:
                field = getattr(result.paper, each.field)
                assert (field if each.index is None else field[each.index])[
                    each.start : each.end
                ] == each.text


@pytest.mark.parametrize("method", BOTH)
def test_any_text_gets_the_same_topics_alone_as_in_a_batch(cso, method):
    annotator = cso(method, top=20)
    words = st.sampled_from(["neural", "networks", "data", "mining", "of", "-", ".", "网", "\0", "SVM", "é"])

    @given(st.lists(words).map(" ".join) | st.text())
    def check(text):
        papers = [*PAPERS[1:3], Paper(title=text), PAPERS[3]]
        assert list(annotator.stream(papers)) == [annotator.annotate(paper) for paper in papers]

    check()


@pytest.mark.parametrize("method", BOTH)
def test_each_module_can_be_switched_off_and_the_run_repeated(cso, method):
    modules = cso(method).method.modules
    assert not labels(cso(method, *modules), PAPERS[0])
    for module in modules:
        annotator = cso(method, module, top=4, language="en")
        again = Annotator.repeating(annotator.run, annotator.vocabulary)
        assert again.annotate(PAPERS[0]) == annotator.annotate(PAPERS[0])
        assert again.method.without == {module}


def test_an_unknown_module_is_answered_with_the_known(cso):
    with pytest.raises(SemannoError, match="structural, levenshtein"):
        cso("cco", "outliers")


@pytest.mark.parametrize("method", ["cso", "cco"])
def test_a_misspelt_label_is_found(cso, method):
    paper = Paper(title="On image segmentaton")
    (topic,) = cso(method, "semantic", top=5).annotate(paper).topics
    assert (topic.label, topic.evidence[0].text) == ("image segmentation", "image segmentaton")
    assert not labels(cso(method, "semantic", "levenshtein", top=5), paper)


def test_an_outlier_is_removed_unless_named_in_three_words(cso):
    assert "cryptography" in labels(cso("cso", "semantic", "outliers"), PAPERS[0])
    assert "cryptography" not in labels(cso("cso", "semantic"), PAPERS[0])
    paper = Paper(title=PAPERS[0].title, abstract=f"{PAPERS[0].abstract} Or public key cryptography.")
    assert "public key cryptography" in labels(cso("cso", "semantic"), paper)


def test_a_lone_topic_is_no_outlier(cso):
    assert labels(cso("cso", "semantic"), "Cryptography") == ["cryptography"]


@needs_spacy
def test_the_semantic_module_finds_what_is_not_named(cso):
    paper = "Segmentation of images. We compare segmentation tools, segmentation maps and image regions."
    topics = cso("cso", "syntactic").annotate(paper).topics
    assert ("image segmentation", False) in [(topic.label, topic.named) for topic in topics]


@needs_spacy
def test_generic_words_are_filtered_from_the_semantic_module(cso):
    assert "internet" in labels(cso("cso", "syntactic", "generic-words"), "The internet")
    assert "internet" not in labels(cso("cso", "syntactic"), "The internet")
    assert "internet" in labels(cso("cso"), "The internet")


def test_parents_settle_a_homonym(banks):
    paper = "Floods eroded the muddy banks of the stream, and water covered the banks in the valley."
    settled, unsettled = (
        {topic.iri for topic in Annotator(banks, method="cco", without=without).annotate(paper).topics}
        for without in ((), ["homonyms"])
    )
    assert {"river/banks", "money/banks"} & settled == {"river/banks"}
    assert {"river/banks", "money/banks"} <= unsettled


def test_a_topic_far_from_the_others_weighs_less(banks):
    annotator = Annotator(banks, method="cco", without=["semantic", "fit"], top=3)
    topics = annotator.annotate("Loans, floods and rivers").topics
    assert min(topics, key=lambda topic: topic.score).label == "loans"


@pytest.mark.parametrize(
    ("values", "kept"),
    [([1, 40, 2, 30, 1, 1, 1], [40, 30]), ([3, 3, 3], [3, 3, 3]), ([5], [5]), ([0, 0], []), ([], [])],
)
def test_the_elbow_cuts_the_long_tail(values, kept):
    values = np.array(values, dtype=float)
    assert values[is_above_elbow(np.zeros(len(values), dtype=int), values)].tolist() == kept


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=12), st.permutations(range(8)))
def test_paths_lead_over_the_nearest_common_ancestor(links, concepts):
    parents = np.zeros((8, 8), dtype=bool)
    for child, parent in links:
        parents[child, parent] = True
    up = shortest_path(csr_array(parents), unweighted=True)
    up[up > 4] = FAR
    pairs = Paths(csr_array(parents)).pairs(np.array([0] * 5 + [1] * 3), np.array(concepts))
    assert len(pairs.left) == 10 + 3
    for left, right, length in zip(*pairs, strict=True):
        assert length == min(FAR, (up[concepts[left]] + up[concepts[right]]).min())


@needs_spacy
def test_chunks_are_adjectives_then_nouns():
    texts = ["We train deep neural networks for real-time object detection.", "", "A cat. " * 4000]
    first, empty, long = (
        [text[start:end] for start, end in spans]
        for text, spans in zip(texts, chunks.noun_chunks(texts), strict=True)
    )
    assert first == ["deep neural networks", "real-time object detection"]
    assert (empty, long) == ([], ["cat"] * 4000)


def test_a_missing_spacy_model_gives_its_install_command(cso, monkeypatch):
    monkeypatch.setattr(chunks, "SPACY_MODEL", "en_core_web_absent")
    chunks.tagger.cache_clear()
    with pytest.raises(SemannoError, match="spacy download en_core_web_absent"):
        cso("cso")
