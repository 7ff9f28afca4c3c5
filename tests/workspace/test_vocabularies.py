import csv
import hashlib
import io
import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from semanno.annotate import Annotator
from semanno.categories import Category, Examples, Trainer
from semanno.errors import SemannoError
from semanno.papers import Paper
from semanno.vocabulary import RELEASES
from semanno.vocabulary.releases import Release
from semanno.web import create_app
from tests.graph.samples import (
    CROPS,
    FIELD,
    FIELDS,
    LINKED,
    PAPERS,
    assert_in_step,
    column,
    exported,
    loaded,
    select,
)

INDEXED = [
    Paper(id=f"{topic}{n}", title=f"{words} {n}", topics=(FIELD + topic,))
    for topic, words in (("linked", "Zeppelin archives"), ("neural", "Paddy cameras"))
    for n in range(15)
]


def topics(workspace):
    return {iri.removeprefix(FIELD) for iri in column(workspace, "SELECT ?t { ?p sioc:topic ?t }")}


def classifier(*labels):
    return Trainer(Examples.of(map(Category, labels))).train("draft")


@pytest.fixture
def vocabularies(workspace):
    workspace.vocabularies.add("fields", FIELDS)
    return workspace.vocabularies


@pytest.fixture
def newer(tmp_path):
    """Under another scheme IRI, with two concepts replaced and one gone."""
    text = FIELDS.read_text().replace(":linked a", ":lod a").replace(":web", ":sw")
    lines = [
        line for line in text.replace("\n: a", "\n:v2 a").splitlines() if not line.startswith(":queries")
    ]
    lines.append(':linked a skos:Concept ; skos:prefLabel "old"@en ; dcterms:isReplacedBy :lod ;')
    lines.append("<http://www.w3.org/2002/07/owl#deprecated> true .")
    (path := tmp_path / "newer.ttl").write_text("\n".join(lines))
    return path


def test_a_rule_changes_stored_papers_and_can_be_undone(workspace, vocabularies, add):
    add(*PAPERS, annotator=workspace.annotator("fields", top=2))
    before = set(loaded(exported(workspace)))
    assert vocabularies.add_rule("fields", "exclude-concept", "Linked Data").annotated_again == 3
    assert "linked" not in topics(workspace)
    assert_in_step(workspace)
    vocabularies.remove_rules("fields", *vocabularies.rules("fields"))
    assert set(loaded(exported(workspace))) == before


def test_an_update_carries_rules_branches_and_training_over(workspace, vocabularies, add, newer):
    vocabularies.add_rule("fields", "add-synonym", "linked data", label="web of data")
    vocabularies.add_rule("fields", "exclude-concept", "query optimization")
    vocabularies.train("fields", INDEXED)
    add(
        Paper(title="Zeppelin archives"), annotator=workspace.annotator("fields", top=1, branch=FIELD + "web")
    )
    updated = vocabularies.add("fields", newer)
    assert [new.concept for _, new in updated.followed_rules] == [FIELD + "lod"]
    assert [rule.concept for rule, _ in updated.idle_rules] == [FIELD + "queries"]
    assert updated.branches == {FIELD + "web": FIELD + "sw"}
    assert topics(workspace) == {"lod"}
    assert_in_step(workspace)
    assert workspace.validate() == []


def test_a_failed_update_changes_nothing(workspace, vocabularies, add, newer, monkeypatch):
    add(*PAPERS, annotator=workspace.annotator("fields"))
    before = exported(workspace), vocabularies.summary("fields")
    monkeypatch.setattr(Annotator, "stream", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        vocabularies.add("fields", newer)
    assert (exported(workspace), vocabularies.summary("fields")) == before


def test_training_becomes_the_default_until_it_is_forgotten(workspace, vocabularies, add):
    add(*PAPERS, annotator=workspace.annotator("fields", language="fi"))
    methods = "SELECT ?m { ?run semanno:method ?m ; semanno:setting 'language=fi' }"
    assert vocabularies.train("fields", INDEXED)[1] == 3
    assert column(workspace, methods) == [workspace.annotator("fields").run.method] == ["trained"]
    assert workspace.annotator("fields", method="ranked").run.method == "ranked"
    assert vocabularies.untrain("fields") == 3
    assert column(workspace, methods) == ["ranked"]


def test_branches_and_copies_of_one_file_share_a_store(workspace, vocabularies, add):
    vocabularies.add("copy", FIELDS)
    vocabularies.add("web", FIELDS, root="semantic web")
    vocabularies.add("ml", FIELDS, root="machine learning")
    names = ["fields", "copy", "web", "ml"]
    add(*PAPERS, annotator=[workspace.annotator(name) for name in names])
    assert len(column(workspace, "SELECT DISTINCT ?v { ?a semanno:vocabulary ?v }")) == 4
    with pytest.raises(SemannoError, match="--force"):
        vocabularies.remove("ml")
    assert vocabularies.remove("ml", force=True) == 3
    assert_in_step(workspace)


def test_adding_papers_never_undoes_rules(workspace, vocabularies):
    stale = workspace.annotator("fields")
    vocabularies.add_rule("fields", "exclude-concept", "linked data")
    with pytest.raises(SemannoError, match="its own version"):
        workspace.add(PAPERS, annotator=stale)


@pytest.mark.parametrize("name", ["", "../x", "a/b", "a.ttl", "CON", "-x", "a b", "a\n", "x" * 61])
def test_unsafe_names_are_refused(workspace, name):
    with pytest.raises(SemannoError, match="cannot be a name"):
        workspace.vocabularies.add(name, FIELDS)
    assert not workspace.folder.exists()


def test_a_fetched_release_takes_the_bundled_name_and_its_rules(workspace, tmp_path, monkeypatch):
    workspace.vocabularies.add_rule("cso", "exclude-concept", "linked data")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=FIELDS.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/{FIELDS.name}"
        monkeypatch.setitem(
            RELEASES, "cso", Release("Test", url, hashlib.sha256(FIELDS.read_bytes()).hexdigest())
        )
        monkeypatch.setenv("SEMANNO_CACHE", str(tmp_path / "cache"))
        workspace.vocabularies.fetch("cso")
        server.shutdown()
    assert workspace.vocabularies.summary("cso").concepts == 7


def test_missing_terms_are_whole_terms_that_are_no_labels(vocabularies):
    text = "We propose Neural Network for real-world {}, and study federated learning in recent years."
    papers = [Paper(title="A title", abstract=text.format(word)) for word in ("farms", "ships", "mines")]
    assert [(each.term, each.papers) for each in vocabularies.missing_terms("fields", papers)] == [
        ("federated learning", 3)
    ]


def test_categories_are_stored_and_follow_new_training(workspace, vocabularies):
    workspace.save_classifier("tracks", classifier("Semantic web", "Deep learning"))
    workspace.add(PAPERS, annotator=workspace.annotator("fields"), categories=["tracks"])
    interests = """SELECT DISTINCT ?label {
        [] foaf:topic_interest [ skos:prefLabel ?label ; skos:inScheme/dcterms:title 'tracks' ] }"""
    assert column(workspace, interests) == ["Deep learning", "Semantic web"]
    assert workspace.save_classifier("tracks", classifier("Linked data", "Neural networks")) == 3
    assert column(workspace, interests) == ["Linked data", "Neural networks"]
    assert_in_step(workspace)
    assert workspace.validate() == []
    assert workspace.remove_classifier("tracks") == 3
    assert column(workspace, interests) == workspace.classifiers() == []


def test_a_running_service_follows_the_workspace(workspace, vocabularies):
    app = create_app(workspace, annotator=workspace.annotator("fields", top=1))
    with app.extensions["semanno"].queries:
        post = partial(app.test_client().post, json={"text": "Linked data on winter wheat"})
        vocabularies.add("crops", CROPS)
        vocabularies.add_rule("fields", "exclude-concept", "linked data")
        workspace.save_classifier("tracks", classifier("Linked data", "Astronomy"))
        found = post("/api/annotate?vocab=fields&vocab=crops&top=1").json["topics"]
        assert sorted(topic["vocabulary"] for topic in found) == ["crops", "fields"]
        assert FIELD + "linked" not in [topic["iri"] for topic in found]
        assert post("/api/categories/tracks/predict").json["categories"][0]["label"] == "Linked data"
        assert post("/api/categories/fields/predict").status_code == 404
        assert post("/api/papers?categories=tracks", json=[{"title": "Stars"}]).json["added"] == 1
    assert len(column(workspace, "SELECT ?run { ?run a prov:Activity }")) == 2


def test_the_commands(semanno, workspace):
    assert semanno("annotate", "--text", "x", "-w", "mistyped").returncode == 1
    assert semanno("vocab", "add", "fields", FIELDS).returncode == 0
    workspace.vocabularies.add("crops", CROPS)
    workspace.rebuild(base="https://example.org/lib/")
    assert semanno("vocab", "exclude", "fields", "machine learning", "--branch").returncode == 0
    shown = json.loads(semanno("vocab", "show", "fields", "--format", "jsonl").stdout)
    assert (shown["concepts"], shown["deprecated"], shown["languages"]) == (6, 0, ["en", "fi"])
    both = (
        "annotate",
        "--text",
        LINKED.title,
        "--vocab",
        "fields",
        "--vocab",
        "crops",
        "--top",
        1,
        "--format",
    )
    rows = csv.DictReader(io.StringIO(semanno(*both, "csv").stdout))
    assert [row["vocabulary"] for row in rows if row["kind"] == "named"] == ["fields", "crops"]
    found = select(loaded(semanno(*both, "ttl").stdout), "SELECT ?p ?l { ?p sioc:topic/skos:prefLabel ?l }")
    assert [label for _, label in found] == ["linked data", "winter wheat"]
    assert found[0][0].startswith("https://example.org/lib/")
    assert "Added (2)" in semanno("vocab", "undo", "fields", 1).stderr
