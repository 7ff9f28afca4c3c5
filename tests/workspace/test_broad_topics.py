"""Super-topics in a workspace, and bringing one of an earlier release up to date."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from semanno import Annotator, Paper
from semanno.vocabulary import bundled_vocabularies
from semanno.vocabulary.iris import CSO_TOPICS
from semanno.workspace import Workspace
from semanno.workspace.exploring import Search
from semanno.workspace.exploring.trends import fields
from tests.annotate.test_cso_topics import GAMES, LANGUAGE_MODELS
from tests.graph.samples import PAPERS, assert_in_step, column, exported, loaded, select

HERE = Path(__file__).parent
MUSIC = Paper(id="music", title="Recommendation systems for music")


def under(workspace, topic):
    """The papers' ids by SPARQL, which the pages' search must agree with."""
    with workspace.exploring() as explorer:
        iri = explorer.hierarchy.concept(topic).iri
        searched = [each.paper.id for each in explorer.papers(explorer.search(Search(topic=iri))[1])]
    ids = column(workspace, f"SELECT ?id {{ [] dcterms:subject <{iri}> ; dcterms:identifier ?id }}")
    assert sorted(searched) == ids
    return ids


def restored(workspace, dump):
    workspace.folder.mkdir()
    with closing(sqlite3.connect(workspace.catalogue_file)) as connection:
        connection.executescript((HERE / dump).read_text(encoding="utf-8"))
    return workspace


def format_of(folder):
    with closing(sqlite3.connect(Workspace(folder).catalogue_file)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def test_rejecting_a_broad_topic_takes_the_paper_out_of_it_until_undone(filled, add):
    assert under(filled, "computer science") == ["linked", "neural", "queries"]
    filled.correct("neural", reject="computer science")
    add(*PAPERS)
    filled.reannotate()
    assert under(filled, "computer science") == ["linked", "queries"]
    assert under(filled, "machine learning") == ["neural"]
    filled.correct("neural", undo="computer science")
    assert under(filled, "computer science") == ["linked", "neural", "queries"]
    assert_in_step(filled)


def test_super_topics_come_and_go_with_the_topics_below(filled):
    filled.correct("queries", accept="neural networks")
    assert under(filled, "machine learning") == ["neural", "queries"]
    filled.correct("queries", undo="neural networks")
    filled.correct("neural", reject=["neural networks", "machine learning"])
    assert under(filled, "machine learning") == []
    assert under(filled, "computer science") == ["linked", "queries"]
    assert filled.validate() == []


def test_with_cso_counts_and_the_map_are_of_fitting_fields(workspace, annotator):
    workspace.add([LANGUAGE_MODELS, GAMES], annotator=annotator)
    assert (len(under(workspace, "natural language processing")), under(workspace, "database systems")) == (
        1,
        [],
    )
    with workspace.exploring() as explorer:
        tiles = {explorer.hierarchy.concepts[number].label for number in fields(explorer.index, 6)}
    assert {"natural language processing", "game theory"} <= tiles
    assert not tiles & {"computer science", "mathematics", "linguistics"}
    in_dblp = "SELECT ?paper { ?paper dcterms:subject cso:natural_language_processing }"
    assert len(select(loaded(exported(workspace, profile="dblp")), in_dblp)) == 1


def test_format_1_is_migrated_on_first_use_with_its_topics_but_not_by_a_backup(workspace, tmp_path):
    restored(workspace, "format-1.sql").backup(tmp_path / "copy")
    assert format_of(workspace.folder) == format_of(tmp_path / "copy") == 1
    assert workspace.counts().papers == 3
    assert format_of(workspace.folder) == 2
    own = "SELECT ?paper ?topic { ?paper sioc:topic ?topic }"
    assert select(loaded(exported(workspace)), own) == select(
        loaded((HERE / "format-1.ttl").read_bytes()), own
    )
    assert column(workspace, "SELECT ?paper { ?paper dcterms:subject/skos:prefLabel 'computer science'@en }")
    assert_in_step(workspace)


def test_a_workspace_of_format_2_opens_whole(workspace):
    """The two files are what that release stored and exported. They are never made again."""
    restored(workspace, "format-2.sql").rebuild()
    assert set(loaded(exported(workspace, evidence=True))) >= set(
        loaded((HERE / "format-2.ttl").read_bytes())
    )


def test_an_earlier_workspace_is_told_the_command_that_annotates_it_again(workspace, semanno):
    restored(workspace, "format-1.sql")
    has_main = "ASK { [] semanno:main true }"
    before = semanno("query", has_main)
    assert ("run: semanno reannotate" in before.stderr, "false" in before.stdout.lower()) == (True, True)
    assert "Annotated 3 papers again" in semanno("reannotate").stderr
    after = semanno("query", has_main)
    assert ("reannotate" in after.stderr, "true" in after.stdout.lower()) == (False, True)


@pytest.mark.parametrize("verdict", ["accept", "reject"])
def test_annotating_again_brings_the_supplement_and_corrections_follow_variants(workspace, tmp_path, verdict):
    as_before = shutil.copy(bundled_vocabularies()["cso"], tmp_path)
    workspace.add([MUSIC, LANGUAGE_MODELS], annotator=Annotator(as_before))
    workspace.correct("music", **{verdict: CSO_TOPICS + "recommendation_systems"})
    assert workspace.outdated_vocabularies() == ["cso"]
    workspace.reannotate()
    assert workspace.outdated_vocabularies() == []
    assert column(workspace, "SELECT ?it { [] semanno:concept ?it }") == [CSO_TOPICS + "recommender_systems"]
    assert under(workspace, "recommender systems") == (["music"] if verdict == "accept" else [])
    assert len(under(workspace, "large language models")) == 1
