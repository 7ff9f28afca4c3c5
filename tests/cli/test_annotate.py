import csv
import gzip
import io
import json
from pathlib import Path

import openpyxl
import pytest
import rdflib

from semanno import read_papers

pytestmark = pytest.mark.usefixtures("annotator")

EXAMPLES = Path(__file__).parents[2] / "examples"
PAPERS = EXAMPLES / "computing/papers.jsonl"
LINKED_DATA = "https://cso.kmi.open.ac.uk/topics/linked_data"


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_the_table_shows_topics_with_their_words(semanno):
    run = semanno("annotate", EXAMPLES)
    assert run.returncode == 0
    rows = [line.split() for line in run.stdout.splitlines()]
    assert ["*", "linked", "data", '"Linked', 'Data"'] in [row[1:] for row in rows]
    assert ["sensor", "nodes", '"sensor', 'nodes"'] in [row[1:] for row in rows]


def test_json_lines_keep_the_contract(semanno):
    first, *others = records(
        semanno("annotate", "-", "--format", "jsonl", stdin=PAPERS.read_text("utf-8")).stdout
    )
    assert [record["id"] for record in (first, *others)] == ["invented-1", "invented-2", "invented-3"]
    assert list(first) == ["id", "title", "topics", "broader"]
    topic = next(topic for topic in first["topics"] if topic["iri"] == LINKED_DATA)
    assert topic["evidence"] == [
        {"field": "title", "start": 30, "end": 41, "text": "Linked Data"},
        {"field": "keywords", "start": 0, "end": 11, "text": "linked data", "index": 0},
    ]
    assert list(first["broader"][0]) == ["iri", "label"]


def test_csv_has_a_row_a_topic_and_keeps_text_as_text(semanno):
    papers = '{"title": "=1+1 linked data"}\n{"title": "Soup"}\n'
    run = semanno("annotate", "-", "--format", "csv", "--broader", "none", stdin=papers)
    rows = list(csv.DictReader(io.StringIO(run.stdout)))
    assert (rows[0]["title"], rows[0]["kind"], rows[0]["iri"]) == ("'=1+1 linked data", "named", LINKED_DATA)
    assert (rows[-1]["title"], rows[-1]["iri"]) == ("Soup", "")


@pytest.mark.parametrize(
    ("suffix", "syntax"),
    [("ttl", "turtle"), ("nt", "nt"), ("nq", "nquads"), ("rdf", "xml"), ("jsonld", "json-ld")],
)
def test_the_outputs_name_chooses_the_format(semanno, tmp_path, suffix, syntax):
    assert semanno("annotate", PAPERS, "-o", f"out.{suffix}.gz").returncode == 0
    graph = rdflib.Dataset(default_union=True)
    graph.parse(data=gzip.decompress((tmp_path / f"out.{suffix}.gz").read_bytes()), format=syntax)
    assert (
        len(list(graph.subjects(rdflib.URIRef("http://rdfs.org/sioc/ns#topic"), rdflib.URIRef(LINKED_DATA))))
        == 1
    )


@pytest.mark.parametrize("name", ["out.bib", "out.ris"])
def test_topics_go_back_as_keywords(semanno, tmp_path, name):
    semanno("annotate", PAPERS, "-o", name)
    assert "semantic web" in next(read_papers(tmp_path / name)).keywords


def test_a_sheet_gets_topic_columns(semanno, tmp_path):
    (tmp_path / "mine.csv").write_text("Title;Note\nLinked data;read it\n")
    assert semanno("annotate", "mine.csv", "--top", 1, "-o", "out.xlsx").returncode == 0
    header, row = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert (header[:3], row[:3]) == (("Title", "Note", "Topics"), ("Linked data", "read it", "linked data"))


def test_good_records_are_annotated_beside_bad_ones(semanno, tmp_path):
    good = [json.dumps({"id": f"p{n}", "title": "Linked data", "abstract": None}) for n in range(6)]
    (tmp_path / "mixed.jsonl").write_text("\n".join([*good, '{"title": "cut', '{"id": "empty"}', good[0]]))
    run = semanno("annotate", "mixed.jsonl", "--format", "jsonl")
    assert run.returncode == 3
    assert len(records(run.stdout)) == 7
    assert "mixed.jsonl, line 7" in run.stderr
    assert "mixed.jsonl, line 8" in run.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["annotate", "empty.jsonl"], 1, "empty"),
        (["annotate", "missing.jsonl"], 2, "missing.jsonl"),
        (["annotate"], 2, "--text"),
        (["annotate", "--text", " "], 1, "text"),
        (["annotate", PAPERS, "--formt", "csv"], 2, "--format"),
        (["annotate", PAPERS, "--vocab", "cos"], 1, "cso"),
        (["annotate", PAPERS, "-o", "out.docx"], 2, "--format"),
        (["annotate", PAPERS, "-o", "nowhere/out.csv"], 2, "nowhere"),
        (["anotate"], 2, "annotate"),
    ],
)
def test_a_mistake_gets_a_clear_message(semanno, tmp_path, arguments, status, message):
    (tmp_path / "empty.jsonl").touch()
    run = semanno(*arguments)
    assert (run.returncode, run.stdout) == (status, "")
    assert message in run.stderr
    assert "Traceback" not in run.stderr


def test_an_input_is_never_overwritten(semanno, tmp_path):
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers/mine.csv").write_text("title\nLinked data\n")
    for given in ("papers/mine.csv", "papers"):
        assert semanno("annotate", given, "-o", "papers/mine.csv").returncode == 2
    assert (tmp_path / "papers/mine.csv").read_text() == "title\nLinked data\n"


def test_a_failed_run_leaves_the_old_output(semanno, tmp_path):
    (tmp_path / "empty.jsonl").touch()
    (tmp_path / "out.csv").write_text("precious")
    assert semanno("annotate", "empty.jsonl", "-o", "out.csv").returncode == 1
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {
        "empty.jsonl": "",
        "out.csv": "precious",
    }
