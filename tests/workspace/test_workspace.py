import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace
from pyoxigraph import RdfFormat

from semanno.annotate import Annotator
from semanno.errors import SemannoError
from semanno.papers import Paper, paper_record
from semanno.workspace import Added, Workspace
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
    stored,
)
from tests.graph.test_stream import rdf

HERE = Path(__file__).parent


def topics(workspace, vocabulary):
    return column(
        workspace, f"SELECT ?t {{ ?p sioc:topic ?t . ?t skos:inScheme/dcterms:title '{vocabulary}' }}"
    )


def test_the_store_holds_what_the_stream_writes(filled):
    assert set(loaded(rdf(PAPERS))) < stored(filled)
    assert set(loaded(exported(filled, profile="dblp"))) == set(loaded(rdf(PAPERS, profile="dblp")))
    assert filled.validate() == []


def test_profiles_and_venues_follow_a_removal(filled):
    of_bo = "SELECT ?o {{ [] foaf:name 'Bo Linden' ; {} ?o }}".format
    assert FIELD + "neural" in column(filled, of_bo("foaf:topic_interest"))
    assert filled.remove("dblp:conf/iw/LindenM22") == 1
    assert_in_step(filled)
    assert FIELD + "neural" not in column(filled, of_bo("foaf:topic_interest"))
    assert column(filled, of_bo("foaf:knows/foaf:name")) == ["Ada Quill"]
    assert column(filled, "SELECT ?title { [] a sioc:Container ; dcterms:title ?title }") == [LINKED.venue]


def test_one_unknown_id_keeps_all_from_being_removed(filled):
    with pytest.raises(SemannoError, match="'nope'"):
        filled.remove("linked", "nope")
    assert filled.remove("linked", f"https://doi.org/{LINKED.doi.upper()}") == 1


def test_annotating_again_replaces_only_that_vocabularys_topics(filled, add):
    add(*PAPERS, annotator=small_annotator(CROPS))
    crops = topics(filled, "Crops")
    assert add(*PAPERS, annotator=small_annotator().selecting(top=1)) == Added(updated=3)
    assert topics(filled, "Crops") == crops != []
    assert len(topics(filled, "Fields")) == 3
    assert len(column(filled, "SELECT ?run { ?run a prov:Activity }")) == 2


def test_a_changed_text_gets_new_topics_from_every_vocabulary(workspace, add, tmp_path):
    copy = Path(shutil.copy(CROPS, tmp_path))
    add(LINKED, annotator=Annotator(copy, top=1))
    copy.unlink()
    add(replace(LINKED, title=NEURAL.title))
    assert topics(workspace, "Crops") == ["https://example.org/crops/rice"]
    workspace.rebuild()
    assert column(workspace, "SELECT ?label { [] owl:deprecated true ; skos:prefLabel ?label }") == ["corn"]
    assert workspace.validate() == []


def test_a_new_version_of_a_vocabulary_replaces_the_old_for_all_papers(filled, add, tmp_path):
    newer = tmp_path / "fields-2.ttl"
    newer.write_text(FIELDS.read_text().replace(":neural ", ":nets "))
    assert add(LINKED, annotator=Annotator(newer)) == Added(updated=1, annotated_again=2)
    assert FIELD + "nets" in topics(filled, "Fields")
    assert FIELD + "neural" not in str(stored(filled))


def test_bulk_loads_and_a_change_to_most_papers_keep_the_graph_true(workspace, add):
    papers = [replace(NEURAL, id=str(n), title=f"Neural networks {n}", identifiers={}) for n in range(520)]
    add(*papers[:10])
    add(*(replace(paper, year=2000) for paper in papers))
    assert add(*papers) == Added(updated=520)


def test_rebuilding_moves_iris_and_keeps_their_names(filled):
    before = column(filled, "SELECT ?p { ?p a sioc:Post }")
    shutil.rmtree(filled.folder / "graph")
    with pytest.raises(SemannoError, match="semanno rebuild"):
        filled.query("ASK {}")
    filled.rebuild(base="https://example.org/lib", abstracts=False)
    moved = [iri.replace("http://localhost:8000/", "https://example.org/lib/") for iri in before]
    assert column(filled, "SELECT ?p { ?p a sioc:Post }") == moved
    assert "zeppelin" not in str(stored(filled))
    assert b"dcterms:abstract" not in exported(filled, evidence=True)
    assert b"zeppelin" in exported(filled, abstracts=True)


def test_queries_give_python_values(filled):
    answer = filled.query("SELECT (COUNT(*) AS ?n) (1.5 AS ?x) ?unbound { ?p a sioc:Post } GROUP BY ?unbound")
    assert list(answer) == [{"n": 3, "x": 1.5, "unbound": None}]
    assert not filled.query("ASK { ?p a foaf:Group }")
    names = filled.query("CONSTRUCT WHERE { ?person foaf:name ?name }")
    assert {row["object"] for row in names} == {"Ada Quill", "Bo Linden", "Cy Marsh"}


def test_a_backup_is_a_whole_workspace_of_its_own(filled, tmp_path):
    expected = stored(filled)
    filled.backup(tmp_path / "copy")
    with pytest.raises(SemannoError, match="exists"):
        filled.backup(tmp_path / "copy")
    assert all(path.stat().st_nlink == 1 for path in (tmp_path / "copy").rglob("*") if path.is_file())
    shutil.rmtree(filled.folder)
    copy = Workspace(tmp_path / "copy")
    assert stored(copy) == expected
    assert_in_step(copy)


def test_a_newer_format_is_refused_untouched(filled):
    with closing(sqlite3.connect(filled.catalogue_file)) as connection:
        connection.execute("PRAGMA user_version = 999")

    def files():
        return {path: path.read_bytes() for path in filled.folder.rglob("*") if path.is_file()}

    before = files()
    for action in (
        filled.rebuild,
        filled.prepare,
        lambda: filled.add(PAPERS),
        lambda: filled.query("ASK {}"),
    ):
        with pytest.raises(SemannoError, match="newer semanno"):
            action()
    assert files() == before


def test_a_workspace_of_format_1_opens_whole(workspace, add):
    """The two files are what the first release stored and exported. They are never made again."""
    workspace.folder.mkdir()
    with closing(sqlite3.connect(workspace.catalogue_file)) as connection:
        connection.executescript((HERE / "format-1.sql").read_text(encoding="utf-8"))
    workspace.rebuild()
    assert set(loaded(exported(workspace, evidence=True))) >= set(
        loaded((HERE / "format-1.ttl").read_bytes())
    )
    assert add(*PAPERS, Paper(title="Linked data", doi=LINKED.doi)).added == 0
    assert len(workspace.vocabularies.rules("named")) == 4
    assert workspace.annotator("named").annotate("Zeppelin archives").topics[0].label == "linked data"
    assert workspace.classifier("tracks").labels == ["Deep learning", "Semantic web"]


def test_no_workspace_is_made_by_reading(workspace):
    for action in (workspace.rebuild, workspace.validate, lambda: workspace.remove("a")):
        with pytest.raises(SemannoError, match="semanno add"):
            action()
    assert not workspace.folder.exists()


def test_the_commands_from_add_to_remove(semanno, tmp_path):
    records = [json.dumps(paper_record(paper)) for paper in [*PAPERS, Paper(id="x", title="=1+1")]]
    (tmp_path / "papers.jsonl").write_text("\n".join([*records, "{broken"]))
    added = semanno("add", "papers.jsonl", "--vocab", FIELDS, "--base", "https://example.org/lib")
    assert added.returncode == 3
    assert "Added 4" in added.stderr
    assert semanno("remove", "neural").returncode == 0
    assert semanno("backup", "copy").returncode == 0
    titles = "SELECT ?title { [] a sioc:Post ; dcterms:title ?title } ORDER BY ?title"
    assert semanno("query", titles).stdout.splitlines()[2:4] == ["=1+1", LINKED.title]
    assert "'=1+1" in semanno("query", "--file", "-", "--format", "csv", "-w", "copy", stdin=titles).stdout
    assert json.loads(semanno("query", titles, "--format", "json").stdout)["head"] == {"vars": ["title"]}
    wrong = semanno("query", titles, "-o", "titles.ttl")
    assert (wrong.returncode, (tmp_path / "titles.ttl").exists()) == (1, False)
    assert semanno("export", "-o", "all.rdf.gz").returncode == 0
    store = loaded(gzip.decompress((tmp_path / "all.rdf.gz").read_bytes()), RdfFormat.RDF_XML)
    assert [p[:30] for (p,) in select(store, "SELECT ?p { ?p a sioc:Post }")] == [
        "https://example.org/lib/paper/"
    ] * 3


def test_paths_are_read_and_written(workspace, tmp_path):
    (source := tmp_path / "one.bib").write_text("@article{one, title={Linked data}}")
    for papers in (str(source), source, [source]):
        workspace.add(papers, annotator=small_annotator())
    workspace.add(source, annotator=str(FIELDS))
    assert workspace.counts().papers == 1
    with pytest.raises(SemannoError, match="No paper has the id"):
        workspace.remove(["one", "caf\udce9"])
    for name in ("o.ttl", "o.RDF", "o.nt.gz"):
        workspace.export(str(tmp_path / name))
    assert (tmp_path / "o.ttl").read_bytes() == exported(workspace)
    assert (tmp_path / "o.RDF").read_bytes() == exported(workspace, syntax="xml")
    assert gzip.decompress((tmp_path / "o.nt.gz").read_bytes()) == exported(workspace, syntax="nt")
    with pytest.raises(SemannoError, match="suggests no RDF syntax"):
        workspace.export(tmp_path / "o.csv")
    with pytest.raises(SemannoError, match="cannot be written"):
        workspace.export(workspace.catalogue_file, "ttl")
