import gzip
import re
import time

import pytest

from semanno import read_papers
from semanno.progress import tracked
from tests.parallel import corpus


def test_the_time_left_is_estimated_from_the_bytes_read(tmp_path, monkeypatch, capsys):
    (tmp_path / "b.jsonl").write_bytes(corpus.saved(tmp_path / "a.jsonl", 5000).read_bytes())
    monkeypatch.setattr("semanno.progress._QUIET_SECONDS", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    for done, _ in enumerate(tracked(read_papers(tmp_path), "Annotating", unit="papers")):
        if done % 1000 == 0:
            time.sleep(0.25)
    bars = re.findall(
        r"Annotating: +(\d+)%.*? ([\d,]+) papers, .*? about [\d:]+ left", capsys.readouterr().err
    )
    assert bars
    for percent, papers in bars:
        assert int(percent) == pytest.approx(int(papers.replace(",", "")) / 100, abs=8)


def test_a_packed_file_counts_by_its_packed_size(tmp_path):
    (packed := tmp_path / "a.gz").write_bytes(
        gzip.compress(corpus.saved(tmp_path / "a.jsonl", 10).read_bytes())
    )
    papers = read_papers(packed)
    assert papers.share() == 0
    assert (len(list(papers)), papers.share()) == (10, 1)
