import json

import pytest
import requests
from annif_client import AnnifClient
from jsonschema import validate
from openapi_spec_validator import validate as validate_specification

from semanno.web import create_app
from semanno.workspace import Workspace
from tests.graph.samples import FIELD, small_annotator

TEXT = "Ontology matching for linked data on winter wheat"
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def specification(url):
    return requests.get(url + "openapi.json").json()


@pytest.fixture
def client(tmp_path):
    app = create_app(Workspace(tmp_path), annotator=small_annotator())
    with app.extensions["semanno"].queries:
        yield app.test_client()


def conforming(content, name, specification):
    validate(content, {"$ref": f"#/components/schemas/{name}", "components": specification["components"]})
    return content


def test_the_openapi_file_is_valid_and_has_every_route(specification, client):
    validate_specification(specification)
    rules = {
        rule.rule.replace("<", "{").replace(">", "}") for rule in client.application.url_map.iter_rules()
    }
    assert {rule for rule in rules if rule.startswith(("/api/", "/v1/"))} == set(specification["paths"])


def test_annotating_one_paper_or_many(url, specification):
    one = requests.post(url + "api/annotate?top=2", json={"id": "a", "title": TEXT}).json()
    assert {topic["iri"] for topic in conforming(one, "Annotated", specification)["topics"]} == {
        topic.iri for topic in small_annotator().annotate(TEXT).topics
    }
    batch = [{"id": "a", "text": TEXT}, {"id": 2, "abstract": "Neural networks"}]
    many = requests.post(url + "api/annotate-batch?top=2", json=batch).json()
    assert (many[0], many[1]["id"]) == (one, "2")
    crops = requests.post(url + "api/annotate?vocab=crops&top=1", json={"text": TEXT}).json()
    assert crops["topics"][0]["label"] == "winter wheat"


JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("path", "options", "status", "message"),
    [
        ("annotate", {"json": {}}, 400, "no title"),
        ("annotate", {"json": {"title": ["a"]}}, 400, "title"),
        ("annotate", {"data": "{", "headers": JSON}, 400, "JSON"),
        ("annotate", {"data": '{"a":' + "[" * 10**5, "headers": JSON}, 400, "JSON"),
        ("annotate", {"data": {"text": TEXT}}, 415, "Content-Type"),
        ("annotate?top=0", {"json": {"text": TEXT}}, 400, "top"),
        ("annotate?top=1&top=2", {"json": {"text": TEXT}}, 400, "only once"),
        ("annotate", {"json": {"title": TEXT, "text": {}}}, 400, "string"),
        ("annotate?tpo=1", {"json": {"text": TEXT}}, 400, "tpo"),
        ("annotate?branch=linkd data", {"json": {"text": TEXT}}, 400, "linked data"),
        (
            "annotate?vocab=tests/graph/crops.ttl",
            {"json": {"text": TEXT}},
            404,
            "climate, crops, cso, cso-published, fields",
        ),
        ("annotate", {"json": {"text": "a" * 11 * 2**20}}, 413, "10 MB"),
        ("annotate-batch", {"json": [{"text": TEXT}] * 1001}, 413, "1000"),
        ("papers", {"json": [{"text": TEXT}, {"year": 2020}]}, 400, "Paper 2"),
        ("papers", {"files": {"file": ("a.jsonl", '{"title": 1}')}}, 400, "a.jsonl"),
    ],
)
def test_a_bad_request_gets_its_cause(url, path, options, status, message):
    response = requests.post(f"{url}api/{path}", **options)
    assert (response.status_code, response.json()["status"]) == (status, status)
    assert message in response.json()["detail"]


def test_an_upload_just_past_the_limit_is_told_the_limit(url):
    response = requests.post(f"{url}api/papers", data=b" " * 101 * 2**20, headers=JSON)
    assert (response.status_code, "100 MB" in response.json()["detail"]) == (413, True)


def test_adding_papers_as_json_and_as_a_file(client, specification, tmp_path):
    assert "no papers yet" in client.get("/").text
    assert client.post("/api/papers", json=[{"id": "a", "title": TEXT}]).json["added"] == 1
    (tmp_path / "more.jsonl").write_text(json.dumps({"title": "Neural networks"}) + "\n{broken\n")
    with (tmp_path / "more.jsonl").open("rb") as file:
        added = conforming(client.post("/api/papers", data={"file": file}).json, "Added", specification)
    assert (added["added"], [problem["place"] for problem in added["problems"]]) == (1, ["line 2"])
    assert Workspace(tmp_path).counts().papers == 2


def test_annifs_client(url, specification):
    annif = AnnifClient(url + "v1/")
    assert annif.api_info["version"]
    assert [project["project_id"] for project in annif.projects] == [
        "climate",
        "crops",
        "cso",
        "cso-published",
        "fields",
    ]
    assert annif.get_project("fields")["name"] == "Fields"
    results = annif.suggest("fields", TEXT, limit=2)
    assert {result["uri"] for result in results} == {
        topic.iri for topic in small_annotator().annotate(TEXT).topics
    }
    assert annif.suggest("fields", TEXT, threshold=1) == annif.suggest("fields", "") == []
    [batch] = annif.suggest_batch("fields", [{"text": TEXT, "document_id": "a"}], limit=2)
    assert conforming(batch, "Suggestions", specification) == {"document_id": "a", "results": results}
    with pytest.raises(ValueError, match="no vocabulary"):
        annif.suggest("nope", TEXT)


def test_annifs_labels_come_in_the_language_asked_for(url):
    def suggest(language):
        return requests.post(
            url + "v1/projects/fields/suggest", data={"text": "Semantic web", "language": language}
        )

    assert {each["uri"]: each["label"] for each in suggest("fi").json()["results"]}[
        FIELD + "web"
    ] == "semanttinen web"
    assert suggest("sv").status_code == 400


def test_an_option_in_the_body_is_refused_rather_than_ignored(client):
    answer = client.post("/api/annotate", json={"text": TEXT, "top": 1})
    assert answer.status_code == 400
    assert "Put it in the URL" in answer.text


@pytest.mark.parametrize("beside", [{"title": "A study"}, {"title": None}, {"keywords": ["owls"]}])
def test_a_text_is_read_beside_other_fields(beside, client):
    topics = client.post("/api/annotate?top=1", json={"text": "Ontology matching"} | beside).json["topics"]
    assert (topics[0]["label"], topics[0]["named"]) == ("ontology matching", True)
