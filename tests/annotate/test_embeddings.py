"""`semanno embeddings`: training word2vec, and adapting a sentence model."""

import json
import random
import shutil
from importlib.util import find_spec

import numpy as np
import pytest

from semanno.errors import SemannoError
from semanno.text.adaptation import DEFAULT_BASE, adapt_model, convert_model
from semanno.text.encoder import SentenceEncoder
from semanno.text.model import TOKENIZER_FILE, Model
from semanno.text.word2vec import Word2VecEncoder

needs_torch = pytest.mark.skipif(
    not all(map(find_spec, ["torch", "onnxscript", "safetensors"])), reason="The extra `adapt` is missing"
)
FIELDS = [
    ["bees", "hive", "nectar", "pollen", "queen", "wax"],
    ["tax", "income", "audit", "budget", "debt", "wage"],
]


@pytest.fixture
def corpus(tmp_path):
    chance = random.Random(0)
    with (tmp_path / "papers.jsonl").open("w") as file:
        for number in range(300):
            words = chance.choices(FIELDS[number % 2], k=30) + [
                f"w{chance.randrange(2000)}" for _ in range(5)
            ]
            title = "Royal jelly" if number % 20 == 0 else f"Report {number}"
            print(json.dumps({"title": title, "abstract": " ".join(words)}), file=file)
    return "papers.jsonl"


def test_training_gives_word2vec_with_phrases_in_either_format(semanno, corpus, tmp_path):
    vectors = []
    for name in ("vectors.txt", "vectors.bin.gz"):
        run = semanno("embeddings", "train", corpus, "-o", name, "--dimensions", 16, "--epochs", 30)
        assert run.returncode == 0, run.stderr
        vectors.append(Word2VecEncoder(tmp_path / name).encode(["bees", "hive", "tax"], task=""))
    assert "\nroyal_jelly " in (tmp_path / "vectors.txt").read_text()
    assert np.array_equal(*vectors)
    bees, hive, tax = vectors[0]
    assert bees @ hive > bees @ tax + 0.3


def test_too_small_a_corpus_leaves_no_file(semanno, corpus, tmp_path):
    run = semanno("embeddings", "train", corpus, "-o", "vectors.txt", "--min-count", 10_000)
    assert (run.returncode, "No word occurs 10000 times" in run.stderr) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == [corpus]


@pytest.fixture
def small_base(tmp_path):
    """The default base, cut to its first layer."""
    base, folder = Model(name=DEFAULT_BASE), tmp_path / "base"
    folder.mkdir()
    for name in (TOKENIZER_FILE, "model.safetensors"):
        shutil.copyfile(base.file(name), folder / name)
    config = json.loads(base.file("config.json").read_bytes()) | {"num_hidden_layers": 1}
    (folder / "config.json").write_text(json.dumps(config))
    return folder


@needs_torch
def test_a_converted_model_agrees_with_its_published_onnx(tmp_path):
    convert_model(DEFAULT_BASE, tmp_path / "onnx")
    texts = ["bees", "Sea level rises as the ice sheets of Greenland melt."]
    ours, published = (
        SentenceEncoder(model).encode_each(texts, task="") for model in (Model(tmp_path / "onnx"), Model())
    )
    assert np.vecdot(ours, published).min() > 0.97


@needs_torch
def test_adapting_draws_titles_to_their_abstracts(semanno, small_base, tmp_path):
    pairs = {"Apple": "income tax", "Piano": "sea level", "Winter": "graph theory", "Horse": "solar power"}
    records = [{"title": title, "abstract": abstract} for title, abstract in pairs.items()] + [
        {"title": "Bare"}
    ]
    (tmp_path / "papers.jsonl").write_text("\n".join(map(json.dumps, records)))
    options = ["--base", small_base, "--epochs", 12, "--learning-rate", 0.001]
    run = semanno("embeddings", "adapt", "papers.jsonl", "-o", "adapted", *options)
    assert run.returncode == 0, run.stderr
    assert "Left out for lack of a title or an abstract: 1 of 5" in run.stderr
    encoder = SentenceEncoder(Model(tmp_path / "adapted"))
    titles, abstracts = (encoder.encode_each(list(texts), task="") for texts in (pairs, pairs.values()))
    assert (titles @ abstracts.T).argmax(axis=1).tolist() == [0, 1, 2, 3]


@needs_torch
def test_adapting_names_what_is_wrong_and_writes_nothing(small_base, tmp_path):
    pairs = [("Bees", "Honey"), ("Tax", "Income")]
    with pytest.raises(SemannoError, match="exists"):
        adapt_model(pairs, small_base, base=small_base)
    with pytest.raises(SemannoError, match="two at the least"):
        adapt_model(pairs[:1], tmp_path / "new", base=small_base)
    (small_base / "config.json").write_text('{"model_type": "mpnet"}')
    with pytest.raises(SemannoError, match="BERT's design"):
        adapt_model(pairs, tmp_path / "new", base=small_base)
    assert list(tmp_path.iterdir()) == [small_base]
