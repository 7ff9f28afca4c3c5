import json
from xml.etree import ElementTree

import pytest
import rdflib
from click.testing import CliRunner

from semanno.cli import main
from tests.categories.samples import NEW


@pytest.fixture
def run(sheet, monkeypatch):
    """With the categories `tracks` trained."""
    monkeypatch.chdir(sheet.parent)

    def invoke(*arguments, status=0):
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    assert (
        "accuracy         1.000"
        in invoke("categories", "train", "tracks", "papers.csv", "--method", "terms").stdout
    )
    return invoke


def test_the_record_and_the_outputs_of_lptc(run):
    def predict(form):
        return run("categories", "predict", "tracks", "papers.csv", "--format", form).stdout

    record = json.loads(predict("jsonl").splitlines()[0])
    assert list(record) == ["id", "title", "categories", "scores", "flagged"]
    assert predict("relevance").splitlines()[:4] == [
        record["id"],
        *(f"{k}#{v}" for k, v in record["scores"].items()),
    ]
    assert predict("summary").splitlines()[0].endswith(f"----Databases#{record['scores']['Databases']}")
    by_category = ElementTree.fromstring(predict("by-category"))
    assert {c.get("name"): len(c) for c in by_category} == dict.fromkeys(NEW, 12)
    assert "score: Oceans" in predict("csv")
    assert "category,Predicted categories" in predict("sheet")
    graph = rdflib.Graph().parse(data=predict("ttl"))
    query = "SELECT ?p { ?p <http://rdfs.org/sioc/ns#topic> [ skos:prefLabel 'Oceans' ; skos:inScheme ?s ] }"
    assert len(graph.query(query, initNs={"skos": rdflib.SKOS})) == 12


def test_a_model_is_shared_listed_and_removed(run):
    run("categories", "export", "tracks", "shared.categories")
    assert "Oceans" in run("categories", "predict", "shared.categories", "--text", NEW["Oceans"]).stdout
    run("categories", "import", "copy", "shared.categories")
    run("categories", "remove", "tracks")
    assert run("categories", "list").stdout.startswith("copy  terms  Databases (12)")
    assert "coral reefs" in run("categories", "terms", "copy").stdout
    assert "no categories 'tracks'" in run("categories", "terms", "tracks", status=1).stderr


def test_added_papers_have_their_categories_in_the_graph(run):
    run("add", "papers.csv", "--categories", "tracks")
    oceans = "https://w3id.org/semanno/vocabularies/categories/tracks/oceans"
    query = f"SELECT (COUNT(?p) AS ?n) {{ ?p sioc:topic <{oceans}> }}"
    assert run("query", query, "--format", "csv").stdout.split()[-1] == "12"
    run("validate")


def test_training_warns_and_reports_what_it_skips(run, sheet):
    sheet.write_text(sheet.read_text() + "x,Violins,,Music\ny,Unsorted,,\n")
    messages = run("categories", "train", "tracks", "papers.csv", "--method", "terms", status=3).stderr
    assert "Too few papers in Music (1)" in messages
    assert "paper y" in messages


def test_eval_compares_fields_and_draws(run, sheet):
    pictures = ("--confusion", "confusion.png", "--curve", "curve.svg")
    result = run("eval", "papers.csv", "--method", "terms", "--combinations", "--format", "jsonl", *pictures)
    runs = [json.loads(line) for line in result.stdout.splitlines()]
    assert sorted(each["fields"] for each in runs) == [["abstract"], ["title"], ["title", "abstract"]]
    assert runs[0]["confusion"] == [[12, 0, 0], [0, 12, 0], [0, 0, 12]]
    assert sheet.with_name("confusion.png").read_bytes().startswith(b"\x89PNG")
    assert "Papers learnt from" in sheet.with_name("curve.svg").read_text()
    assert run("eval", "papers.csv").stdout.startswith("fused on title, abstract: 36 papers")
