import csv
import io

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from semanno.papers import InputError
from semanno.papers.decoding import Text
from semanno.papers.source import HEAD_SIZE, Source
from semanno.papers.writers.cells import write_csv
from semanno.papers.writers.sheet import write_sheet
from tests.papers.reading import SAMPLES, read, sample, titles

ROWS = list(csv.reader((SAMPLES / "two.csv").read_text(encoding="utf-8").splitlines()))


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_xlsx(**sheets):
    workbook = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


@given(
    st.sampled_from(",;\t|"),
    st.sampled_from([str.upper, str.lower, " {} ".format]),
    st.sampled_from([[], [["My papers, May 2024"], []], [["Title"], ["sep=;"]]]),
    st.sampled_from([[], [[]], [[""] * 6], [ROWS[0]]]),
)
def test_sheets_as_people_save_them(separator, spell, above, between):
    header = [spell(cell) for cell in ROWS[0]]
    between = [header if row == ROWS[0] else row for row in between]
    assert read(as_csv([*above, header, ROWS[1], *between, ROWS[2]], separator)) == (sample("two.csv"), [])


def test_xlsx_with_a_title_row_numbers_and_another_sheet():
    rows = [["My papers"], [], *([int(cell) if cell.isdigit() else cell for cell in row] for row in ROWS)]
    assert read(as_xlsx(Notes=[["Remember the milk"]], Papers=rows)) == (sample("two.csv"), [])


def test_a_stray_cell_far_out_is_refused():
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    workbook.active["A1"], workbook.active["XFD1000000"] = "Title", "x"
    workbook.save(content)
    assert "limit" in read(content.getvalue())[1][0]


def test_an_unclear_title_column_lists_the_headers_and_can_be_named():
    content = "Name,Abstract,Score\nRanking,We rank.,3\n"
    assert "Name, Abstract, Score" in read(content)[1][0]
    assert titles(content, columns={"title": "name"}) == ["Ranking"]
    assert "no column “Nome”" in read(content, columns={"title": "Nome"})[1][0]


def test_scopus_rows_that_are_longer_than_their_header():
    header = ["Title", *(f"Other {n}" for n in range(40)), "PubMed ID", "EID"]
    (paper,), _ = read(as_csv([header, ["A", *["x"] * 41, "77", "2-s2.0-1"]]))
    assert paper.identifiers == {"pubmed": "77", "scopus": "2-s2.0-1"}


def test_one_column_of_titles():
    assert titles("title\nGraphs; a survey\nSecond\n", "f.csv") == ["Graphs; a survey", "Second"]


def test_faulty_rows_are_reported_and_cost_no_others():
    papers, skipped = read(
        'Title,Year\n"Open,2020\nGood,2021\nA, B,2022\n"Best" ways,2023\n,2024\n"Two\nlines",2025\n', "f"
    )
    assert [paper.title for paper in papers] == ["Good", '"Best" ways', "Two lines"]
    assert [problem.partition(":")[0] for problem in skipped] == ["f, line 2", "f, line 4", "f, line 6"]


def test_an_encoding_is_never_guessed_wrong_in_silence():
    content = "Title,Year\nРанжирование графов в больших сетях,2020\n".encode("cp1251")
    assert "--encoding" in read(content)[1][0]
    assert titles(content, encoding="cp1251") == ["Ранжирование графов в больших сетях"]


@pytest.mark.parametrize(
    "title", ["é", "∀x∃y ≤ ≥ → ∑∏∫ ±×÷ §¶", "Größe", "日本語とРусскийとعربي", "ÀÉÎÕÜ àéîõü"]
)
def test_utf_8_is_utf_8_however_odd_the_text(title):
    assert titles(f"Title,Year\n{title},2020\n") == [title]


def test_a_stray_byte_in_utf_8_garbles_nothing():
    papers, skipped = read("Title,Year\nCafé über alles,2020\n".encode() + b"Bad \xe9 byte,2021\n")
    assert [paper.title for paper in papers] == ["Café über alles"]
    assert "line 3" in skipped[0]


def test_csv_output_has_no_formulas_and_reads_back():
    out = io.BytesIO()
    write_csv(["title", "n"], [["=1+1", -2], ["-3.5", None], ["@é", 0]], out)
    assert out.getvalue().decode() == "\ufefftitle,n\r\n'=1+1,-2\r\n-3.5,\r\n'@é,0\r\n"
    assert titles(out.getvalue()) == ["=1+1", "-3.5", "@é"]


def extended(path, **options):
    out = io.BytesIO()

    def added(papers):
        return [[f"={paper.title}"] for paper in list(papers)]

    write_sheet(path, ["Topics"], added, out, on_problem=lambda _: None, **options)
    return out


def test_write_back_keeps_every_row_and_cell(tmp_path):
    path = tmp_path / "own.csv"
    path.write_text("My list\nTitle;Topics\nA;007\n\n;no title\nB\nC;too;long\n", encoding="utf-8")
    assert extended(path).getvalue().decode("utf-8-sig").splitlines() == [
        "My list", "Title;Topics;;Topics (2)", "A;007;;'=A", "", ";no title", "B;;;'=B", "C;too;long"
    ]  # fmt: skip
    sheet = openpyxl.load_workbook(extended(path, form="xlsx")).active
    assert (sheet["B3"].value, sheet["D3"].value, sheet["D3"].data_type) == ("007", "=A", "s")


def test_write_back_keeps_a_workbooks_formulas_and_other_sheets(tmp_path):
    path = tmp_path / "own.xlsx"
    path.write_bytes(as_xlsx(Notes=[["milk"]], Papers=[[], [None, "Title", "Sum"], [], [None, "A", "=1+1"]]))
    workbook = openpyxl.load_workbook(extended(path))
    assert workbook["Notes"]["A1"].value == "milk"
    assert [(cell.value, cell.data_type) for cell in workbook["Papers"][4][1:]] == [
        ("A", "s"),
        ("=1+1", "f"),
        ("=A", "s"),
    ]
    assert workbook["Papers"]["D2"].value == "Topics"


def test_write_back_needs_a_sheet():
    with pytest.raises(InputError, match="CSV, TSV or Excel"):
        extended(SAMPLES / "two.bib")


@given(st.characters(min_codepoint=0x80, codec="utf-8"), st.sampled_from([0, HEAD_SIZE - 1, 2 * HEAD_SIZE]))
@example("−", 0)
@example("\ufffd", 0)
def test_valid_utf_8_is_utf_8_wherever_its_only_letter_stands(letter, place):
    content = b"a" * place + letter.encode()
    assert Text(Source("f", io.BytesIO(content), content[:HEAD_SIZE])).encoding == "utf-8"
