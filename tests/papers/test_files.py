import gzip
import io
import json
import zipfile

import pytest

from semanno.papers import InputError, read_papers, read_stream
from tests.papers.reading import SAMPLES, TITLES, read, sample, titles

RIS = (SAMPLES / "two.ris").read_bytes()


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def test_archives_in_archives_with_a_file_that_is_no_paper():
    inner = zipped({"dblp.xml.gz": gzip.compress((SAMPLES / "dblp.xml").read_bytes())})
    members = {"a.ris": RIS, "__MACOSX/._a.ris": b"\0", "logo.png": b"\x89PNG\0", "inner.zip": inner}
    papers, skipped = read(zipped(members), "all.zip")
    assert papers == sample("two.ris") + sample("dblp.xml")
    assert [problem.partition(":")[0] for problem in skipped] == ["all.zip/logo.png"]


def test_limits_of_archives():
    nested = RIS
    for _ in range(4):
        nested = gzip.compress(nested)
    assert "nested more than" in read(nested)[1][0]
    bomb = gzip.compress(gzip.compress(b"@comment{x}" + b" " * 2**20) * 200)
    assert "times its size" in read(bomb)[1][0]
    assert "cut short" in read(gzip.compress(RIS)[:-20])[1][0]
    assert "cut short" in read(zipped({"a": RIS})[:-20])[1][0]


def test_folders_are_read_in_order_without_hidden_files(tmp_path):
    (tmp_path / "sub").mkdir()
    for name in ("b.txt", "a.txt", ".hidden", "sub/c.txt"):
        (tmp_path / name).write_text(f"Paper {name[-5]}")
    assert [paper.title for paper in read_papers(tmp_path)] == ["Paper a", "Paper b", "Paper c"]


def test_without_a_handler_a_skipped_record_raises(tmp_path):
    with pytest.raises(InputError, match=r"missing\.bib"):
        list(read_papers(tmp_path / "missing.bib"))
    stream = io.BytesIO(b'{"title": "A"}\n{"title"\n')
    papers = read_stream(stream, "f")
    assert next(papers).title == "A"
    with pytest.raises(InputError, match="f, line 2"):
        next(papers)
    assert not stream.closed


def test_an_uploads_name_is_never_opened():
    assert titles("Just a title", str(SAMPLES / "wos-tab.txt")) == ["Just a title"]


def test_command_reads_standard_input_that_needs_two_passes(semanno):
    result = semanno("read", "-", stdin=(SAMPLES / "dblp.xml").read_text())
    assert [json.loads(line)["title"] for line in result.stdout.splitlines()] == TITLES
    assert (result.returncode, result.stderr) == (0, "Read 2 papers.\n")


def test_command_reports_line_7_and_goes_on(semanno, tmp_path):
    good = '{"title": "A", "abstract": null}\n'
    (tmp_path / "p.jsonl").write_text(good * 6 + '{"title": \n' + good)
    result = semanno("read", "p.jsonl", "-o", "out.csv")
    assert result.returncode == 3
    assert "p.jsonl, line 7: The JSON is broken" in result.stderr
    assert len(list(read_papers(tmp_path / "out.csv"))) == 7


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([], 2, "Name a file"),
        (["missing.csv"], 2, "does not exist"),
        (["empty.csv"], 1, "empty.csv: The file is empty"),
        (["empty.csv", "--column", "titel=x"], 2, "is not a field"),
        (["empty.csv", "--encoding", "martian"], 2, "not known"),
        (["--endpoint", "file:///x"], 1, "http or https"),
    ],
)
def test_command_errors(semanno, tmp_path, arguments, status, message):
    (tmp_path / "empty.csv").touch()
    result = semanno("read", *arguments)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr


def test_a_text_longer_than_any_paper_is_refused(tmp_path):
    (tmp_path / "books.jsonl").write_text(f'{{"title": "{"word " * 500_000}"}}\n{{"title": "Short"}}\n')
    problems = []
    assert [p.title for p in read_papers(tmp_path / "books.jsonl", on_problem=problems.append)] == ["Short"]
    assert "line 1: The text has 2,499,999 characters" in str(problems[0])
