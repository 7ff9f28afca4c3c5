import io
import json
import shutil
import tracemalloc

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semanno.errors import SemannoError
from semanno.review import Conference, Matching, Report, Rules, read_conference, write_assignment
from semanno.review.files.cmt import SPREADSHEET
from semanno.review.files.reading import read_upload_stream
from tests.review.systems import MOSS, SYSTEMS, TIDE, written


def upload(name, text, kind=None):
    [only] = read_upload_stream(io.BytesIO(text if isinstance(text, bytes) else text.encode()), name, kind)
    return only


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_system_gives_the_same_conference(system, tmp_path):
    archive = shutil.make_archive(tmp_path / "export", "zip", written(tmp_path / system, SYSTEMS[system]))
    conference = read_conference(archive)
    assert [(p.id, p.title, p.abstract) for p in conference.submissions] == [
        ("1", MOSS, "We try it."),
        ("2", TIDE, "We try it."),
    ]
    assert [reviewer.name for reviewer in conference.reviewers] == ["Mia Öst", "Ravi Rao"]
    matching = Matching(conference)
    assert list(matching.conflicts) == [(0, 0), (1, 1)]
    assert matching.bids == {(1, 0): 1}


@pytest.mark.parametrize(
    ("system", "form", "expected"),
    [
        ("hotcrp", "hotcrp", "paper,action,email\n1,primary,ravi@yew.example\n2,primary,mia@fir.example\n"),
        ("easychair", "easychair", "108,1\n107,2\n"),
        ("openreview", "openreview-csv", "1,~Ravi_Rao2,0.5\n2,~Mia_Öst1,0.3\n"),
        ("openreview", "openreview", '"user": "~Ravi_Rao2"'),
        ("cmt", "cmt", '<submission submissionId="1">\n    <user email="ravi@yew.example"/>'),
        ("cmt", "csv", "paper,reviewer,score\r\n1,ravi@yew.example,0.5\r\n"),
        ("cmt", "sheet", f"1,{MOSS},ravi@yew.example,Ravi Rao"),
    ],
)
def test_an_export_is_in_the_systems_format_and_can_be_read_back(system, form, expected, tmp_path):
    folder = written(
        tmp_path / system, SYSTEMS[system] | {"scores.csv": "paper,reviewer,score\n1,Ravi Rao,0.5"}
    )
    matching, out = Matching(read_conference(folder), Rules(per_paper=1)), io.BytesIO()
    write_assignment(Report(matching, matching.assign()), out, form)
    assert expected in out.getvalue().decode()
    again = Conference([*matching.conference.uploads, upload("assignment.csv", out.getvalue())])
    assert sorted(again.links["assigned"]) == [(0, 1), (1, 0)]


def test_an_export_that_the_system_could_not_take_is_refused():
    matching = Matching(Conference([upload("s.csv", "paper,reviewer,score\n1,=cmd(),1")]), Rules(per_paper=1))
    report = Report(matching, matching.assign())
    with pytest.raises(SemannoError, match="HotCRP needs an e-mail address for: =cmd"):
        write_assignment(report, io.BytesIO(), "hotcrp")
    write_assignment(report, out := io.BytesIO())
    assert b"1,'=cmd()" in out.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffMy scores\n\nPAPER;Reviewer;Score\n1;a;0,25\n\n2;a;−1\n",
        "score\treviewer\tpaper\r\n25%\ta\t1\r\n-1\ta\t2\r\n",
        "paper,reviewer,score\n1,a,.25\npaper,reviewer,score\n2,a,-1,,\n".encode("utf-16"),
    ],
)
def test_sheets_as_people_save_them(text):
    conference = Conference([upload("file.csv", text)])
    assert (conference.given_scores.tolist(), conference.problems) == ([[0.25], [-1]], [])


def test_ids_as_spreadsheets_write_them_in_a_list_with_a_title():
    [link] = upload("bid.csv", "Bids of May\n\n107.0,#２,yes\n").links
    assert (link.paper, link.reviewer) == ("2", "107")


def test_one_workbook_can_hold_everything():
    book = openpyxl.Workbook()
    book.active.append(["Remember to thank everyone"])
    for name, rows in {
        "Papers": [["ID", "Title", "Track", "Reviews"], [1, MOSS, "Short", 2]],
        "PC": [
            ["Title", "Name", "E-mail", "Max load"],
            ["Dr", "Öst, Mia", "mia@fir.example", 4],
            ["", "Total", "", 4],
        ],
        "Conflicts": [["Paper", "Reviewer"], [1, "ost mia"]],
    }.items():
        for row in rows:
            (book[name] if name in book else book.create_sheet(name)).append(row)
    book.save(out := io.BytesIO())
    conference = Conference(read_upload_stream(io.BytesIO(out.getvalue()), "all.xlsx"))
    assert (conference.submissions[0].reviews, conference.reviewers[0].max_load) == (2, 4)
    assert len(conference.reviewers) == 1
    assert list(conference.links["conflict"]) == [(0, 0)]
    assert not any(problem.skipped for problem in conference.problems)


def test_any_paper_file_is_submissions_unless_its_papers_have_appeared():
    assert (
        upload("a.bib", "@misc{k, title={Moss}, author={Al Fry}}").submissions[0].authors[0].name == "Al Fry"
    )
    assert upload("a.bib", "@article{k, title={Moss}, journal={J}, year=2020}").kind == "publications"


@pytest.mark.parametrize(
    ("name", "text", "kept", "message"),
    [
        ("bids.csv", "paper,reviewer,bid\n1,a,perhaps\n2,a,yes", 1, "line 2: The bid “perhaps” is not known"),
        ("s.csv", "paper,reviewer,score\n1,a,nan\n2,a,1", 1, "line 2: “nan” is not a number"),
        ("p.csv", "id,title\n1,One\n1,Two", 1, "submission 1: An earlier submission has the same id"),
        ("pairs.csv", "paper,reviewer\n1,a", 0, "unclear what this table holds"),
        ("my conflicts.csv", "1,2\n", 0, "unclear which number is the paper"),
        (
            "x.json",
            json.dumps([{"pid": 1, "error": "No."}, {"pid": 2, "title": "T"}]),
            1,
            "not export paper 1",
        ),
        ("x.json", '[{"pid": 1, "title"', 0, "JSON"),
        ("x.jsonl", '{"id": 1, "ti\n{"id": 2, "name": "Al Fry"}', 1, "line 1: The JSON is broken"),
        ("s.csv", 'paper,reviewer,score\n1,a,"1,234"\n2,a,1', 1, "decimal comma or thousands"),
        ("empty.csv", "", 0, "empty"),
    ],
)
def test_a_fault_is_named_and_costs_nothing_else(name, text, kept, message):
    read = upload(name, text)
    assert len(read.keys()) == kept
    assert message in str(read.problems[0])
    assert read.problems[0].skipped


def test_a_conflict_with_a_mistyped_name_is_never_dropped_silently(tmp_path):
    folder = written(tmp_path / "c", SYSTEMS["cmt"] | {"conflicts.csv": "paper,reviewer\n1,Ravy Rao\n"})
    with pytest.raises(SemannoError, match="unknown or ambiguous reviewers: Ravy Rao"):
        read_conference(folder)


@given(st.sampled_from([file for files in SYSTEMS.values() for file in files.items()]), st.data())
def test_damaged_files_never_crash(file, data):
    name, content = file[0], file[1].encode()
    start = data.draw(st.integers(0, len(content)))
    damaged = (
        content[:start] + data.draw(st.binary(max_size=4)) + content[start + data.draw(st.integers(0, 30)) :]
    )
    uploads = read_upload_stream(io.BytesIO(damaged), name)
    assert all(each.keys() or each.problems for each in uploads)
    Matching(Conference(uploads)).conflicts  # noqa: B018


def test_empty_cells_of_a_cmt_workbook_take_no_memory():
    rows = "<Row><Cell><Data>Title</Data></Cell></Row><Row><Cell><Data>Reefs</Data></Cell></Row>"
    rows += '<Row><Cell ss:Index="16000"/></Row>' * 500
    workbook = (
        f'<Workbook xmlns="{SPREADSHEET}" xmlns:ss="{SPREADSHEET}"><Worksheet>{rows}</Worksheet></Workbook>'
    )
    tracemalloc.start()
    [upload] = read_upload_stream(io.BytesIO(workbook.encode()), "papers.xls")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [paper.title for paper in upload.submissions] == ["Reefs"]
    assert peak < 20 << 20


@pytest.mark.parametrize("load", [3, 3.0, "3"])
@pytest.mark.parametrize("wrap", [dict, lambda member: [member]])
def test_a_committee_in_indented_json_is_one_whatever_its_suffix(wrap, load):
    member = {"id": "a", "name": "Al Fry", "max_load": load, "papers": [{"title": "Reefs"}]}
    [upload] = read_upload_stream(io.BytesIO(json.dumps(wrap(member), indent=2).encode()), "people.jsonl")
    assert ([(r.name, r.max_load) for r in upload.reviewers], upload.problems) == ([("Al Fry", 3)], [])
