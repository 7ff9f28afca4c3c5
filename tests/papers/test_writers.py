import io

import pytest
import rispy
from hypothesis import given
from hypothesis import strategies as st

from semanno.papers import paper_from_record
from semanno.papers.writers.bibtex import write_bibtex
from semanno.papers.writers.ris import write_ris
from tests.papers.reading import read, sample

each_writer = pytest.mark.parametrize("write", [write_bibtex, write_ris])


def written(write, papers, labels=()):
    out = io.BytesIO()
    write([(paper, labels) for paper in papers], out)
    return out.getvalue()


@each_writer
def test_topics_join_the_keywords_and_the_citation_stays(write):
    before = sample("two.bib")[0]
    (after,), _ = read(written(write, [before], ["Linked Data", "graphs, directed"]))
    assert after.keywords == ("linked data", "ranking", "graphs, directed")
    for field in ("id", "title", "abstract", "authors", "year", "doi", "kind"):
        assert getattr(after, field) == getattr(before, field)
    assert after.details["pages"].replace("–", "-") == "1-9"


@each_writer
@given(st.text(st.sampled_from('aB -%&#_{}~^@,="é'), max_size=20))
def test_users_text_stays_text(write, text):
    paper = paper_from_record(
        {"id": text, "title": f"T{text}", "authors": ["Gene and Cell Consortium", "Ford, Henry, Jr."]}
    )
    papers, skipped = read(written(write, [paper, paper]))
    assert not skipped
    assert [(found.title, found.authors) for found in papers] == [(paper.title, paper.authors)] * 2


def test_citation_keys_are_unique():
    papers = [paper_from_record({"id": id_, "title": "T"}) for id_ in ("a", "A", "a-2", "a")]
    assert len({paper.id.lower() for paper in read(written(write_bibtex, papers))[0]}) == 4


def test_another_program_reads_the_ris():
    entries = rispy.loads(written(write_ris, sample("two.ris"), ["graphs"]).decode())
    assert [entry["keywords"] for entry in entries] == [["linked data", "ranking", "graphs"], ["graphs"]]
