import json

import pytest
from msgspec.structs import replace

from semanno.errors import SemannoError
from semanno.graph import RDF_FORMATS
from semanno.papers import Paper
from tests.graph.samples import (
    CROPS,
    FIELD,
    FIELDS,
    LINKED,
    NEURAL,
    PAPERS,
    assert_in_step,
    column,
    exported,
    loaded,
    select,
    small_annotator,
)
from tests.workspace.test_vocabularies import newer  # noqa: F401

TOPICS = """SELECT ?label { [] dcterms:identifier 'linked' ; sioc:topic/skos:prefLabel ?label
    FILTER(lang(?label) = 'en') }"""
VERDICTS = """SELECT (CONCAT(?label, ": ", ?verdict) AS ?said) { [] semanno:correction
    [ semanno:concept/skos:prefLabel ?label ; semanno:verdict ?verdict ] FILTER(lang(?label) = 'en') }"""
SAID = ["linked data: accepted", "machine learning: added", "semantic web: rejected"]


@pytest.fixture
def corrected(filled):
    assert column(filled, TOPICS) == ["linked data", "semantic web"]
    filled.correct("linked", accept=["linked data", "Machine Learning"], reject=FIELD + "web", by='Ada "Q"')
    return filled


def test_the_graph_the_shapes_and_interests_follow_and_undo_restores(filled):
    before = exported(filled)
    filled.correct(LINKED.doi, accept=["linked data", "machine learning"], reject="semantic web", by="Ada")
    assert_in_step(filled)
    assert filled.validate() == []
    assert column(filled, TOPICS) == ["linked data", "machine learning"]
    assert column(filled, VERDICTS) == SAID
    assert column(filled, "SELECT ?by { [] semanno:corrector ?by ; prov:generatedAtTime [] }") == ["Ada"] * 3
    assert column(filled, "SELECT ?t { [] oa:hasTarget/dcterms:identifier 'linked' ; oa:hasBody ?t }") == [
        FIELD + "linked"
    ]
    interests = column(filled, "SELECT ?t { [] foaf:name 'Ada Quill' ; foaf:topic_interest ?t }")
    assert interests == [FIELD + name for name in ("learning", "linked", "queries")]
    filled.correct("linked", undo=["linked data", "machine learning", "semantic web"])
    assert_in_step(filled)
    assert exported(filled) == before


@pytest.mark.parametrize("profile", ["full", "dblp"])
def test_an_accepted_only_export(corrected, profile):
    graph = loaded(exported(corrected, accepted_only=True, profile=profile))
    for link in ("sioc:topic", "foaf:topic_interest"):
        assert select(graph, f"SELECT DISTINCT ?t {{ [] {link} ?t . ?t a skos:Concept }}") == [
            (FIELD + "learning",),
            (FIELD + "linked",),
        ]


@pytest.mark.parametrize("syntax", RDF_FORMATS)
def test_every_syntax_has_them(corrected, syntax):
    assert set(loaded(exported(corrected, syntax=syntax), RDF_FORMATS[syntax])) == set(
        loaded(exported(corrected))
    )


def test_they_survive_annotating_again_merges_and_a_rebuild(corrected, add):
    add(replace(LINKED, abstract="The semantic web, and more of the semantic web."))
    assert column(corrected, VERDICTS) == SAID
    assert "semantic web" not in column(corrected, TOPICS)
    corrected.correct("neural", accept="database systems")
    add(Paper(title="A bridge", doi=LINKED.doi, identifiers=NEURAL.identifiers, source="ris"))
    corrected.rebuild()
    assert corrected.counts().papers == 2
    assert column(corrected, VERDICTS) == ["database systems: added", *SAID]


def test_they_wait_while_their_concept_is_excluded(corrected):
    corrected.vocabularies.add_rule("fields", "exclude-concept", "machine learning")
    assert column(corrected, VERDICTS) == [SAID[0], SAID[2]]
    assert corrected.validate() == []
    corrected.vocabularies.remove_rules("fields", *corrected.vocabularies.rules("fields"))
    assert column(corrected, VERDICTS) == SAID


def test_they_pass_to_replacements(workspace, newer):  # noqa: F811
    workspace.vocabularies.add("fields", FIELDS)
    workspace.add(PAPERS, annotator=workspace.annotator("fields"))
    old = [concept.iri for concept in workspace.vocabularies.get("fields").concepts]
    workspace.correct("linked", accept=old)
    heirs = workspace.vocabularies.add("fields", newer).comparison.mapping
    assert set(heirs.values()) - set(old)
    assert column(workspace, "SELECT ?c { [] semanno:concept ?c }") == sorted(set(heirs.values()))
    assert workspace.validate() == []


@pytest.mark.parametrize(
    ("paper", "options", "message"),
    [
        ("nothing", {"accept": "linked data"}, "No paper has"),
        ("linked", {"accept": ["linked data", "linked dada"]}, "Did you mean 'linked data'"),
        ("linked", {"accept": "linked data", "reject": FIELD + "linked"}, "both accepted and rejected"),
        ("linked", {"accept": "linked data", "vocabulary": "other"}, "The workspace has: fields"),
        ("linked", {"accept": "linked data", "by": "x" * 201}, "up to 200"),
    ],
)
def test_a_mistake_changes_nothing(filled, paper, options, message):
    with pytest.raises(SemannoError, match=message):
        filled.correct(paper, **options)
    assert column(filled, VERDICTS) == []


def test_export_gives_what_training_takes(filled, add, semanno, tmp_path):
    assert "No topic has been accepted" in semanno("export", "-o", "training.jsonl").stderr
    add(LINKED, annotator=small_annotator(CROPS))
    filled.correct("linked", accept=["linked data", "winter wheat"], reject="semantic web")
    filled.correct("neural", reject="neural networks")
    assert semanno("export", "-o", "training.jsonl", "--vocab", "fields").returncode == 0
    [record] = map(json.loads, (tmp_path / "training.jsonl").read_text(encoding="utf-8").splitlines())
    assert (record["abstract"], record["topics"]) == (LINKED.abstract, [FIELD + "linked"])
    assert [len(paper.topics) for paper in filled.training_papers()] == [2]
    assert semanno("export", "--accepted-only", "--format", "nt").stdout.count("sioc/ns#topic") == 2
