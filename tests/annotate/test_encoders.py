"""Encoders other than the static table."""

import gzip
import io
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest

from semanno import Annotator
from semanno.errors import SemannoError
from semanno.graph import write_rdf
from semanno.text import neighbours
from semanno.text.arrays import unit_rows
from semanno.text.calibration import Calibrated
from semanno.text.encoding import Encoding
from semanno.text.model import NAME, TOKENIZER_FILE, WEIGHTS_FILE, Model
from semanno.text.vector_cache import cached_vectors
from semanno.text.word2vec import Word2VecEncoder
from semanno.vocabulary import Concept, Label, Scheme, Vocabulary

LABELS = ["bees", "sea level", "volcanoes", "taxation"]
VOCABULARY = Vocabulary(
    "few",
    Scheme("urn:few", "Few"),
    [Concept(f"urn:{n}", (Label(text, "en"),)) for n, text in enumerate(LABELS)],
)
# No English model knows that a zorb is a bee.
WORDS = {"the": 0, "bees": 1, "zorbs": 1, "sea": 2, "level": 3, "sea_level": 4, "volcanoes": 5, "taxation": 6}
ROWS = {word: np.eye(8, dtype="<f4")[axis] for word, axis in WORDS.items()}
TEXT = "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in ROWS.items()).encode()
BINARY = b"".join(b"%b %b\n" % (word.encode(), row.tobytes()) for word, row in ROWS.items())
FILES = {
    "text.txt": b"8 8\n" + TEXT,
    "windows.vec": (b"8 8\n" + TEXT).replace(b"\n", b"\r\n"),
    "glove.txt": TEXT,
    "binary.bin": b"8 8\n" + BINARY,
    "binary-by-any-name.txt": b"8 8\n" + BINARY,
    "zipped.bin.gz": gzip.compress(b"8 8\n" + BINARY),
}


@pytest.fixture
def word2vec(tmp_path):
    (tmp_path / "private-name.txt").write_bytes(FILES["text.txt"])
    return tmp_path / "private-name.txt"


@pytest.mark.parametrize("name", FILES)
def test_word2vec_is_read_in_every_form(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    texts = ["Bees", "zorbs", "sea-level", "level sea", "unknown"]
    bees, zorbs, phrase, words, unknown = Word2VecEncoder(tmp_path / name).encode(texts, task="")
    assert bees @ zorbs == pytest.approx(1)
    assert phrase @ words < 0.5
    assert not unknown.any()


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_a_pickle_or_a_damaged_file_is_refused(tmp_path):
    trap = pickle.dumps(Trap(tmp_path / "ran"))
    for content in (
        trap,
        b"",
        b"0 8\n",
        b"9 8\n" + TEXT,
        b"8 8\n" + BINARY[:-20],
        b"title,year\nBees,2020\n",
    ):
        (tmp_path / "model").write_bytes(content)
        with pytest.raises(SemannoError, match="not in word2vec's"):
            Word2VecEncoder(tmp_path / "model").words()
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("name", ["", "statik", "models/absent.bin", "/no/such/folder", Path("owner/name")])
def test_what_is_no_encoder_is_answered_with_the_choices(name):
    with pytest.raises(SemannoError, match="Give static, a word2vec file"):
        Encoding.chosen(name)


@pytest.mark.parametrize("method", ["ranked", "cco"])
def test_word2vec_gives_words_their_meaning(word2vec, method):
    annotator = Annotator(VOCABULARY, encoder=word2vec, method=method, top=1)
    (topic,) = annotator.annotate("The zorbs").topics
    assert (topic.label, topic.evidence[0].text) == ("bees", "zorbs")


def test_a_run_is_repeated_from_any_folder_and_publishes_no_path(word2vec, monkeypatch):
    monkeypatch.chdir(word2vec.parent)
    result = Annotator(VOCABULARY, encoder=word2vec.name, top=1).annotate("Bees")
    monkeypatch.chdir(word2vec.anchor)
    assert Annotator.repeating(result.run, VOCABULARY).annotate("Bees") == result
    write_rdf([result], out := io.BytesIO(), "ttl", vocabulary=VOCABULARY)
    assert b"word2vec@" in out.getvalue()
    assert b"private-name" not in out.getvalue()


def test_a_changed_file_is_another_encoder(word2vec):
    before = Encoding.chosen(word2vec).id
    word2vec.write_bytes(FILES["text.txt"].replace(b"zorbs", b"blips"))
    assert Encoding.chosen(word2vec).id != before


@pytest.mark.parametrize("method", ["ranked", "cco"])
def test_a_sentence_model_reads_each_paper_by_itself(method):
    papers = [
        "Bees make honey in their hives",
        "Melting ice raises the sea level",
        "Lava from volcanoes",
        "?",
    ]
    annotator = Annotator(VOCABULARY, encoder=NAME, method=method, top=1)
    results = list(annotator.stream(papers))
    assert [topic.label for result in results for topic in result.topics] == LABELS[:3]
    assert results == [annotator.annotate(paper) for paper in papers]
    static = Annotator(VOCABULARY, method=method, top=1).stream(papers)
    assert [result.topics for result in results] != [result.topics for result in static]


def test_a_topic_that_only_the_whole_paper_suggests_has_its_opening_as_evidence():
    annotator = Annotator(VOCABULARY, encoder=NAME, top=1)
    (topic,) = annotator.annotate("What Mount Saint Helens did in 1980. A report").topics
    assert topic.label == "volcanoes"
    assert [each.text for each in topic.evidence] == ["What Mount Saint Helens did in 1980"]


def test_a_sentence_model_comes_from_a_folder(tmp_path):
    with pytest.raises(SemannoError, match="has no tokenizer"):
        Annotator(VOCABULARY, encoder=tmp_path)
    for name in (TOKENIZER_FILE, WEIGHTS_FILE):
        shutil.copy(Model().file(name), tmp_path / Path(name).name.replace("_quantized", ""))
    annotator = Annotator(VOCABULARY, encoder=tmp_path, top=1)
    assert annotator.annotate("Honey from the hive").topics[0].label == "bees"
    assert annotator.run.settings["encoder"] == str(tmp_path.resolve())


def test_calibration_undoes_a_crowded_scale(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMANNO_CACHE", str(tmp_path))
    reference = Encoding.chosen().encoder

    class Crowded:
        id, is_multilingual, words = "crowded-for-a-test", False, reference.words

        def encode(self, texts, *, task):
            return unit_rows(reference.encode(texts, task=task) + np.float32(0.1))

    texts = ["honey bees", "beekeeping", "income tax", "lava flows", "graph theory"]
    wanted, crowded, calibrated = (
        (vectors := encoder.encode(texts, task="")) @ vectors.T
        for encoder in (reference, Crowded(), Calibrated(Crowded(), reference))
    )
    assert np.abs(crowded - wanted).mean() > 0.5
    assert np.abs(calibrated - wanted).mean() < 0.1


def test_any_encoder_has_its_vectors_cached(word2vec, tmp_path):
    encoder = Word2VecEncoder(word2vec)
    for _ in range(2):
        cached = cached_vectors(["bees", "sea"], encoder, tmp_path / "cache")
        assert np.array_equal(cached, encoder.encode(["bees", "sea"], task=""))


def test_clusters_find_nearly_all_the_nearest(monkeypatch):
    random = np.random.default_rng(0)
    fields = random.normal(size=(300, 32))[random.integers(300, size=12_000)]
    vectors = unit_rows((fields + 0.5 * random.normal(size=fields.shape)).astype(np.float32))
    exact = neighbours.nearest(vectors[:500], vectors, count=5, floor=0.4)
    monkeypatch.setattr(neighbours, "_MOST_SEARCHED_WHOLE", 1000)
    clustered = neighbours.nearest(vectors[:500], vectors, count=5, floor=0.4)
    assert clustered.nnz == exact.nnz == 2500
    assert clustered.multiply(exact).nnz > 0.97 * exact.nnz
