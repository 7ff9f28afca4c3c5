"""Each of these would take hours, or all memory, if the work grew by the square of the size."""

import io
import json
import zipfile

import pytest

from tests.papers.reading import read

MANY = 200_000


def test_lines_that_each_open_a_quotation():
    assert len(read("title,abstract\n" + 'a","\n' * 20_000, "a.csv")[0]) == 20_000


@pytest.mark.parametrize(
    "fields",
    [
        {"id": "dblp" * MANY},
        {"authors": ["a" + "*" * MANY + "b"]},
        {"authors": ["a" + " 0001*" * MANY]},
        {"authors": "(" + ";" * MANY},
    ],
    ids=["id", "stars", "homonyms", "bracket"],
)
def test_huge_fields(fields):
    assert read(json.dumps({"title": "Graphs", **fields}))[0][0].title == "Graphs"


def test_a_pile_of_accents():
    assert "more than 100 accents" in read(json.dumps({"title": "a" + "\u0301\u0323" * MANY}))[1][0]
    assert read(json.dumps({"title": "e\u0301" * 200}))[0][0].title == "é" * 200


def test_many_entries_that_refer_to_a_large_one():
    parent = "@book{p, title={Book}, " + "".join(f"f{number}={{x}}," for number in range(5000)) + "}\n"
    papers, _ = read(parent + "@incollection{a, title={Part}, crossref={p}}\n" * 5000)
    assert {paper.venue for paper in papers[1:]} == {"Book"}


def ods(*rows):
    """Each row is its text, and how often the row and its one cell are repeated."""
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{height}">'
        f'<table:table-cell table:number-columns-repeated="{width}"'
        + (f' office:value-type="string"><text:p>{text}</text:p></table:table-cell>' if text else "/>")
        + "</table:table-row>"
        for text, height, width in rows
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="One">{body}</table:table>')
    return content.getvalue()


def test_repeated_cells_count_unless_they_are_empty():
    rows = [("title", 1, 1), ("Graphs", 1, 1)]
    assert read(ods(*rows, ("", 1_000_000, 16_384)))[0][0].title == "Graphs"
    assert "limit is 50,000,000 cells" in read(ods(*rows, ("x", 3100, 16_384)))[1][0]
