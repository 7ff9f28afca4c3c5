import io

import pytest

from semanno.annotate.results import AnnotatedPaper, Run
from semanno.graph.stream import write_rdf
from semanno.vocabulary.loading import load_vocabulary
from tests.graph.samples import FIELDS
from tests.papers.reading import read, sample


def essentials(paper):
    authors = [(a.name, a.orcid, a.scopus_id, a.dblp_pid, a.dblp_name) for a in paper.authors]
    return paper.id, paper.title, paper.abstract, paper.keywords, authors, paper.year, paper.venue, paper.doi


@pytest.mark.parametrize("syntax", ["ttl", "nt", "nq", "xml", "jsonld"])
@pytest.mark.parametrize("name", ["scopus.csv", "dblp.xml", "pubmed.xml"])
def test_semannos_rdf_is_read_back(name, syntax):
    vocabulary = load_vocabulary(FIELDS)
    run = Run("fields", vocabulary.scheme, "digest", "ranked", "model", {})
    papers, out = sample(name), io.BytesIO()
    write_rdf([AnnotatedPaper(paper, [], [], run) for paper in papers], out, syntax, vocabulary=vocabulary)
    found, skipped = read(out.getvalue())
    assert (list(map(essentials, found)), skipped) == (list(map(essentials, papers)), [])
