import gzip
import json
import subprocess
import sys

import pyoxigraph
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semanno import read_papers
from semanno.papers import Author, InputError, paper_from_record, paper_from_text, paper_record
from tests.papers.reading import SAMPLES, TITLES, read, sample, titles

NAMES = sorted(path.name for path in SAMPLES.iterdir())
each_sample = pytest.mark.parametrize("name", NAMES)


def text_of(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


@each_sample
def test_every_format_is_recognised_without_its_name_and_gives_the_same_papers(name):
    papers, skipped = read(text_of(name))
    assert not skipped
    assert [paper.title for paper in papers] == TITLES
    assert [[author.family for author in paper.authors] for paper in papers] == [
        ["van der Berg", "Müller"],
        ["Liu"],
    ]
    assert [(paper.year, paper.doi) for paper in papers] == [(2021, "10.5555/one"), (2022, None)]
    abstract = None if name.startswith("dblp") else "We rank 50% of R&D graphs. It works."
    assert [paper.abstract for paper in papers] == [abstract, None]
    has_keywords = not name.startswith(("dblp", "arxiv", "crossref", "openalex"))
    assert papers[0].keywords == (("linked data", "ranking") if has_keywords else ())
    assert "@" not in repr(papers)


@each_sample
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_windows_spellings_give_the_same(name, encoding):
    assert read(gzip.compress(text_of(name).replace("\n", "\r\n").encode(encoding))) == (sample(name), [])


@pytest.mark.parametrize("name", ["two.csv", "two.ris", "two.nbib", "wos-plain.txt", "scopus.csv"])
def test_windows_1252_gives_the_same(name):
    assert read(text_of(name).encode("cp1252")) == (sample(name), [])


@each_sample
def test_records_are_taken_back_without_loss(name):
    papers = sample(name)
    assert read("\n".join(json.dumps(paper_record(paper)) for paper in papers)) == (papers, [])


@given(st.sampled_from(NAMES), st.data())
def test_a_damaged_file_never_gives_a_traceback(name, data):
    content = (SAMPLES / name).read_bytes()
    for _ in range(10):
        start = data.draw(st.integers(0, len(content)))
        junk = data.draw(st.sampled_from([b"", b'"', b"{", b"}", b"<", b"\xff", b"\n", b",", b"\\", b"\0"]))
        content = content[:start] + junk + content[start + data.draw(st.integers(0, 30)) :]
        papers, _ = read(content, name)
        assert all(json.dumps(paper_record(paper), ensure_ascii=False).encode() for paper in papers)


@pytest.mark.parametrize(
    "name", ["scopus.csv", "ieee.csv", "zotero.csv", "wos-tab.txt", "two.nbib", "pubmed.xml", "openalex.json"]
)
def test_index_keywords_stay_apart(name):
    assert sample(name)[0].index_keywords == ("Graph theory",)


@pytest.mark.parametrize(
    "name",
    ["wos-tab.txt", "wos-plain.txt", "two.nbib", "pubmed.xml", "crossref.json", "openalex.json", "dblp.ttl"],
)
def test_orcids_go_to_the_right_author(name):
    assert [author.orcid for author in sample(name)[0].authors] == [None, "0000-0002-1825-0097"]


@pytest.mark.parametrize(
    ("name", "identifiers"),
    [
        ("scopus.csv", {"scopus": "2-s2.0-1"}),
        ("wos-tab.txt", {"wos": "000000000000001"}),
        ("arxiv.xml", {"arxiv": "2101.00001"}),
        ("arxiv.jsonl", {"arxiv": "2101.00001"}),
        ("two.nbib", {"pubmed": "1"}),
        ("openalex.json", {"openalex": "W1"}),
        ("dblp.ttl", {"dblp": "conf/made/BergM21"}),
    ],
)
def test_identifiers(name, identifiers):
    assert sample(name)[0].identifiers == identifiers


def test_scopus_ids():
    assert [author.scopus_id for author in sample("scopus.csv")[0].authors] == ["7000000001", "7000000002"]


@pytest.mark.parametrize("name", ["dblp.xml", "dblp.ttl"])
def test_dblp_people_have_pids_unless_the_page_is_a_disambiguation(name):
    first, second = sample(name)
    assert [(author.name, author.dblp_pid, author.dblp_name) for author in first.authors] == [
        ("Wil van der Berg", "00/1-2", "Wil van der Berg 0002"),
        ("Zoë Müller", "00/2", "Zoë Müller"),
    ]
    assert second.authors == (Author("Fei Liu", "Fei", "Liu"),)


def test_dblp_entities_and_people_survive_any_cut_between_chunks():
    papers = "".join(
        f'<article key="a/{n}"><author>J&ouml;rg N{"x" * (n % 7)} {n % 900:04}</author>'
        "<title>F&uuml;r</title></article>"
        for n in range(2000)
    )
    people = "".join(
        f'<www key="homepages/p/{n}"><author>J&ouml;rg N{"x" * (n % 7)} {n % 900:04}</author></www>'
        for n in range(2000)
    )
    found, _ = read(f"<dblp>{papers}{people}</dblp>")
    assert [(paper.title, paper.authors[0].dblp_pid) for paper in found] == [
        ("Für", f"p/{n}") for n in range(2000)
    ]


def test_xml_neither_reads_files_nor_expands_entities(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("hidden")
    doctype = f'<!DOCTYPE dblp [<!ENTITY x SYSTEM "{secret.as_uri()}"><!ENTITY y "yy"><!ENTITY z "&y;&y;">]>'
    assert titles(f'{doctype}<dblp><article key="a/b"><title>&x; &z; R&D</title></article></dblp>') == [
        "&x; &z; R&D"
    ]


@pytest.mark.parametrize("name", ["dblp.xml", "pubmed.xml", "csl.json"])
def test_a_file_cut_short_gives_what_it_has_and_says_so(name):
    papers, skipped = read(text_of(name).partition("Second")[0])
    assert [paper.title for paper in papers] == TITLES[:1]
    assert "after record 1" in skipped[0]


@pytest.mark.parametrize("syntax", ["N_TRIPLES", "N_QUADS", "RDF_XML", "JSON_LD"])
def test_rdf_syntaxes(syntax):
    graph = pyoxigraph.NamedNode("urn:graph") if syntax == "N_QUADS" else None
    triples = pyoxigraph.parse(path=SAMPLES / "dblp.ttl")
    quads = [pyoxigraph.Quad(*quad.triple, graph) for quad in triples]
    content = pyoxigraph.serialize(quads, format=getattr(pyoxigraph.RdfFormat, syntax))
    assert read(content) == (sample("dblp.ttl"), [])


def test_bad_json_lines_are_reported_with_their_line():
    lines = [
        '{"title": "Broken',
        '{"title": "A"}',
        "",
        '{"id": 1}',
        '{"title": 5}',
        "[1]",
        '{"title": "B", "year": NaN}',
    ]
    papers, skipped = read("\n".join([*lines, '{"title": "\\ud800"}', '{"a":' * 100_000]), "f")
    assert [paper.title for paper in papers] == ["A", "B"]
    assert [problem.partition(":")[0] for problem in skipped] == [
        "f, line 1", "f, line 4", "f, line 5", "f, line 6, record 1", "f, line 8", "f, line 9"
    ]  # fmt: skip


def test_a_long_json_array_is_streamed_whole():
    records = [{"Title": f"Paper {n}", "abstract": "word " * 200} for n in range(2000)]
    assert titles(json.dumps(records, indent=1)) == [record["Title"] for record in records]


def test_json_keys_can_be_named_and_labels_are_kept():
    (paper,), _ = read('{"name": "A", "topics": ["t"], "categories": "x; y"}', columns={"title": "name"})
    assert (paper.title, paper.topics, paper.categories) == ("A", ("t",), ("x", "y"))


def test_derived_ids_depend_on_the_record_alone():
    one, two, again = read('{"title": "A"}\n{"title": "B"}\n{"title": "A"}')[0]
    assert one.id == again.id == paper_from_record({"title": "A"}).id != two.id


def test_bibtex_keeps_what_its_library_sets_aside_and_reports_the_rest():
    papers, skipped = read(
        """@article{a, title={One}, note={x}, note={y}}
        @article{a, title={Two}, author={{Barnes and Noble} and Ana {Ruiz Gil} and Ford, Jr., Henry}}
        @article{c, title={Open {brace}
        @article{title={No key}, crossref={P}, doi={10.5555/a\\_b--c}}
        @article{e, title={Comma} year={2020}}
        article{f, title={No at}}
        @proceedings{p, title={Parent}, year={1999}}""",
        "f",
    )
    assert [paper.title for paper in papers] == ["One", "Two", "No key", "Parent"]
    assert [(author.name, author.family) for author in papers[1].authors] == [
        ("Barnes and Noble", None),
        ("Ana Ruiz Gil", "Ruiz Gil"),
        ("Henry Ford Jr.", "Ford"),
    ]
    assert (papers[2].venue, papers[2].year, papers[2].doi) == ("Parent", 1999, "10.5555/a_b--c")
    assert [problem.partition(":")[0] for problem in skipped] == ["f, line 3", "f, line 5", "f, line 6"]


def test_dblps_bibtex_gives_the_key():
    (paper,), _ = read("@article{DBLP:journals/corr/X17, title={T}, eprint={1706.03762}, eprinttype={arXiv}}")
    assert paper.identifiers == {"dblp": "journals/corr/X17", "arxiv": "1706.03762"}


def test_html_prefers_citation_tags_and_falls_back_on_the_page():
    (paper,), _ = read(
        """<!doctype html><title>Site</title><meta name="citation_title" content="Café graphs">
        <meta name="citation_author" content="Liu, Fei"><meta name="citation_date" content="2021/03/01">
        <meta name="description" content="Cut short..."><meta name="citation_doi" content="10.5555/one">
        <body><div class="Abstract"><h2>Abstract</h2>
        <p>We rank all the graphs there are.</p><p>It works well.</p></div>"""
    )
    assert (paper.title, paper.authors[0].name, paper.year, paper.doi) == (
        "Café graphs",
        "Fei Liu",
        2021,
        "10.5555/one",
    )
    assert paper.abstract == "We rank all the graphs there are. It works well."
    assert titles("<html><h1>Only a heading</h1><script>x</script>") == ["Only a heading"]


@pytest.mark.parametrize(
    ("text", "title", "abstract", "keywords"),
    [
        ("Ranking graphs", "Ranking graphs", None, ()),
        ("We rank graphs. It works.", "", "We rank graphs. It works.", ()),
        ("Ranking graphs\nWe rank\nthem all.", "Ranking graphs", "We rank them all.", ()),
        ("We rank graphs with\nPageRank. It works.", "", "We rank graphs with PageRank. It works.", ()),
        (
            "# Ranking\n\nAbstract—We rank.\nIndex Terms—graphs, ranks.",
            "Ranking",
            "We rank.",
            ("graphs", "ranks"),
        ),
        (
            "Title: Ranking\nKeywords: graphs; ranks\nAbstract: We rank.",
            "Ranking",
            "We rank.",
            ("graphs", "ranks"),
        ),
        ("Ranking\nKeywords: graphs, ranks\nWe rank them.", "Ranking", "We rank them.", ("graphs", "ranks")),
    ],
)
def test_plain_text(text, title, abstract, keywords):
    for paper in (paper_from_text(text), read(text)[0][0]):
        assert (paper.title, paper.abstract, paper.keywords) == (title, abstract, keywords)


def test_no_text_is_an_error():
    with pytest.raises(InputError, match="empty"):
        paper_from_text(" \n")
    with pytest.raises(InputError, match="no title, abstract or keywords"):
        paper_from_record({"id": "x", "abstract": None})


def test_reading_json_lines_imports_no_other_formats_library():
    code = "import sys, semanno.papers as p; list(p.read_papers(sys.argv[1])); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, SAMPLES / "two.jsonl"], text=True).split()
    assert not {"lxml", "bibtexparser", "charset_normalizer", "pylatexenc", "pyoxigraph", "numpy"} & set(
        modules
    )


@pytest.mark.parametrize(
    ("start", "level", "message"),
    [
        ('<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">', "<rdf:Bag><rdf:li>", "nested"),
        ("@prefix a: <a:> . a:a a:b ", "<<( a:a a:b ", "triple terms"),
        ('{"@id": ', "[", "nested"),
    ],
)
def test_deeply_nested_rdf_is_refused(start, level, message):
    assert message in read(start + level * 5000)[1][0]


def test_a_wrapped_ris_line_that_looks_like_a_tag_stays_text(tmp_path):
    (tmp_path / "one.ris").write_text("TY  - JOUR\nTI - Farms\nAB  - We asked\nUS - based farmers.\nER  - \n")
    (paper,) = read_papers(tmp_path / "one.ris")
    assert (paper.title, paper.abstract) == ("Farms", "We asked US - based farmers.")
