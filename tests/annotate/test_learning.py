import random
from pathlib import Path

import pytest

from semanno import Annotator, Paper, SemannoError, load_vocabulary
from semanno.annotate.learning import Learnt, learn

SKOS = """
@prefix : <https://example.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
:{ice} a skos:Concept ; skos:prefLabel "sea ice"@en .
:soil a skos:Concept ; skos:prefLabel "soils"@en .
:wind a skos:Concept ; skos:prefLabel "wind"@en .
:fire a skos:Concept ; skos:prefLabel "wildfires"@en .
"""
# Only the indexers know what these projects are about.
PROJECTS = {"Zorblat": "sea ice", "Quexing": "soils", "Plimmer": "https://example.org/wind"}
FILLER = ["monthly", "records", "archive", "stations", "gridded", "survey", "northern", "version", "files"]


def vocabulary_in(folder, ice="ice"):
    (folder / "earth.ttl").write_text(SKOS.format(ice=ice))
    return load_vocabulary(folder / "earth.ttl")


def indexed(count):
    words = random.Random(0)
    for number in range(count):
        project, topic = list(PROJECTS.items())[number % 3]
        yield Paper(title=f"{project} {' '.join(words.sample(FILLER, 4))}", topics=(topic,))


@pytest.fixture(scope="module")
def earth(tmp_path_factory):
    return vocabulary_in(tmp_path_factory.mktemp("earth"))


@pytest.fixture(scope="module")
def learnt(earth):
    return learn(earth, [*indexed(60), Paper(title="Tides", topics=("tides",))])


def test_what_indexers_know_is_learnt_with_its_evidence(earth, learnt):
    paper = Paper(title="New Zorblat files")
    assert Annotator(earth).annotate(paper).topics == []
    (topic,) = Annotator(earth, method=learnt.method).annotate(paper).topics
    assert topic.label == "sea ice"
    assert any("Zorblat" in quote.text for quote in topic.evidence)


def test_a_named_concept_that_training_never_saw_is_still_found(earth, learnt):
    topics = Annotator(earth, method=learnt.method).annotate(Paper(title="Wildfires in the north")).topics
    assert [topic.label for topic in topics] == ["wildfires"]


def test_the_report(learnt):
    report = learnt.report
    assert (report.papers, report.unusable, report.unknown_topics) == (60, 1, {"tides": 1})
    assert report.f1_at_5_after > report.f1_at_5_before


def test_training_is_repeatable_and_survives_saving(earth, learnt, tmp_path):
    learnt.save(tmp_path / "model.npz")
    again = learn(earth, [*indexed(60), Paper(title="Tides", topics=("tides",))])
    assert Learnt.load(tmp_path / "model.npz").digest == learnt.digest == again.digest


def test_a_file_of_the_first_format_opens(earth):
    stored = Learnt.load(Path(__file__).with_name("learnt-format-1.npz"))
    assert Annotator(earth, method=stored.method).annotate(Paper(title="Quexing")).topics[0].label == "soils"


def test_topics_do_not_depend_on_the_batch(earth, learnt):
    annotator, papers = (
        Annotator(earth, method=learnt.method, top=4),
        [*indexed(9), Paper(), Paper(title="x")],
    )
    assert list(annotator.stream(papers)) == [annotator.annotate(paper) for paper in papers]


def test_training_follows_a_replaced_concept(learnt, tmp_path):
    later, paper = vocabulary_in(tmp_path, ice="pack-ice"), Paper(title="Zorblat survey")
    renamed = learnt.renamed({"https://example.org/ice": "https://example.org/pack-ice"})
    assert Annotator(later, method=learnt.method).annotate(paper).topics == []
    assert Annotator(later, method=renamed.method).annotate(paper).topics[0].iri.endswith("pack-ice")


def test_too_few_papers_are_refused(earth):
    with pytest.raises(SemannoError, match=r"at least 20 papers .* There are 5,"):
        learn(earth, indexed(5))


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "model.npz").write_text("not a model")
    with pytest.raises(SemannoError, match=r"model\.npz is not a trained"):
        Learnt.load(tmp_path / "model.npz")
