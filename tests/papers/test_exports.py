"""What real tools write beyond the samples. The records are invented."""

import json

import pytest

from tests.papers.reading import read, titles

PROSE = "We rank all of the graphs that are published on the web."


def one(content):
    (paper,), skipped = read(content if isinstance(content, str | bytes) else json.dumps(content))
    assert not skipped
    return paper


def pubmed(article, after=""):
    citation = f"<MedlineCitation><Article>{article}</Article>{after}</MedlineCitation>"
    return f"<PubmedArticleSet><PubmedArticle>{citation}</PubmedArticle></PubmedArticleSet>"


def page(body, head='<meta name="citation_title" content="T">'):
    return f"<html><head>{head}</head><body>{body}</body></html>"


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (
            "@book{a, title={T}, author={family=Berg, given=Wil, given-i=W, prefix=van der, useprefix=true}}",
            [("Wil van der Berg", "van der Berg")],
        ),
        (
            'PMID,Title,Authors,NIHMS ID\n1,T,"Berg JA, Wu LI, King M Jr; ABC Study Group.",\n',
            [("JA Berg", "Berg"), ("LI Wu", "Wu"), ("M King Jr", "King"), ("ABC Study Group", None)],
        ),
        (
            'Article Title,Authors,Group Authors\nT,"Liu, F",ABC Trial\n',
            [("F Liu", "Liu"), ("ABC Trial", None)],
        ),
        ("PMID- 1\nTI  - T\nFAU - King, Max Jr\nAU  - King M Jr\n", [("Max King Jr", "King")]),
        (
            {"title": "T", "authors_parsed": [["Collaboration", "The ABC", ""], ["King", "M.", "Jr"]]},
            [("The ABC Collaboration", None), ("M. King Jr", "King")],
        ),
        (
            {"title": "T", "type": "book", "author": [{"family": "Arc", "non-dropping-particle": "d'"}]},
            [("d'Arc", "d'Arc")],
        ),
        (
            pubmed(
                '<ArticleTitle>T</ArticleTitle><AuthorList><Author ValidYN="N"><LastName>Lui</LastName>'
                "</Author><Author><LastName>Liu</LastName></Author></AuthorList>"
            ),
            [("Liu", "Liu")],
        ),
        (
            "<PubmedArticleSet><PubmedBookArticle><BookDocument><Book><BookTitle>T</BookTitle>"
            '<AuthorList Type="authors"><Author><LastName>Liu</LastName></Author></AuthorList>'
            "</Book></BookDocument></PubmedBookArticle></PubmedArticleSet>",
            [("Liu", "Liu")],
        ),
        (
            page("<h1>T</h1>", '<meta name="bepress_citation_author" content="Liu, Fei; Berg, Wil">'),
            [("Fei Liu", "Liu"), ("Wil Berg", "Berg")],
        ),
    ],
)
def test_authors(content, names):
    assert [(author.name, author.family) for author in one(content).authors] == names


@pytest.mark.parametrize(
    "content",
    [
        "@book{a, title={T}, year={n.d.}, date={2021-03}}",
        "TY  - BOOK\nTI  - T\nPY  - n.d.\nDA  - 2021/03/01/\nER  - \n",
        "Article Title,Publication Date,Publication Year,Early Access Date\nT,MAR 3,,MAR 2021\n",
        {"DOI": "10.5555/a", "title": ["T"], "published-print": {"date-parts": [[2021]]}},
        {"title": "T", "issued": {"date-parts": [[2021.0]]}},
        {"title": "T", "publication_year": 2021.0},
        {"title": "T", "publication_year": "2021"},
    ],
)
def test_years(content):
    assert one(content).year == 2021


@pytest.mark.parametrize(
    "content",
    [
        {"title": "T", "type": "paper-conference", "author": [], "event-title": "V"},
        {"display_name": "T", "host_venue": {"display_name": "V"}},
        {"display_name": "T", "primary_location": {"source": None, "raw_source_name": "V"}},
    ],
)
def test_venues(content):
    assert one(content).venue == "V"


def test_identifiers():
    assert one("@misc{a, title={T}, eprint={123}, eprinttype={pmid}}").identifiers == {"pubmed": "123"}
    assert one("@misc{a, title={T}, arxivId={2101.00001}}").identifiers == {"arxiv": "2101.00001"}
    assert one("Title,DOI,Url\nT,,https://doi.org/10.5555/a\n").doi == "10.5555/a"


@pytest.mark.parametrize(
    "content",
    [
        {"title": "T", "abstract": f"Abstract {PROSE}"},
        pubmed(
            "<ArticleTitle>T</ArticleTitle>",
            f"<OtherAbstract><AbstractText>{PROSE}</AbstractText></OtherAbstract>",
        ),
        page(f"<h2>Abstract</h2><p>{PROSE[:44]}</p><p>{PROSE[44:]}</p><h2>Notes</h2><p>None.</p>"),
        page(f'<div class="abstract"><p>{PROSE}</p><p>Keywords: graphs</p></div>'),
        page(
            f'<div id="abstracts"><h2>Highlights</h2><p>{"Bright. " * 9}</p><div class="abstract">'
            f"<h2>Abstract</h2><div>{PROSE[:44]}</div><div>{PROSE[44:]}</div></div></div>"
        ),
    ],
)
def test_abstracts(content):
    assert one(content).abstract == PROSE


def test_what_is_no_abstract_and_no_heading():
    assert one(page("<p>We use cookies. Sign in to read this paper.</p>")).abstract is None
    assert one({"abstract": "Abstract Interpretation works."}).abstract == "Abstract Interpretation works."


def test_a_page_that_says_latin_1_has_windows_quotes():
    assert one(page("<h1>It’s</h1>", '<meta charset="ISO-8859-1">').encode("cp1252")).title == "It’s"


def test_pubmeds_untranslated_titles():
    xml = pubmed("<ArticleTitle>[Not Available].</ArticleTitle><VernacularTitle>Graphen</VernacularTitle>")
    assert titles(xml) == titles("PMID- 1\nTI  - [Not Available].\nTT  - Graphen\n") == ["Graphen"]


def test_pubmeds_list_for_reading_is_not_taken_for_one_paper():
    papers, skipped = read("1. J. 2020.\n\nOne.\n\nPMID: 11\n\n\n2. J. 2021.\n\nTwo.\n\nPMID: 12\n", "a.txt")
    assert not papers
    assert "format “PubMed”" in skipped[0]


def test_a_long_tagged_file_keeps_its_wrapped_values_and_line_numbers():
    wrapped = "\r\n".join(["word"] * 20_000)
    record = f"TY  - JOUR\r\nTI  - T\r\nAB  - {wrapped}\r\nER  - \r\n\r\n"
    papers, skipped = read("My export\r\n" + record * 2 + "TY  - JOUR\r\nER  -")
    assert [paper.abstract for paper in papers] == [" ".join(["word"] * 20_000)] * 2
    assert skipped[0].startswith("upload, line 40010:")


def test_endnotes_tagged_format():
    content = (
        "%0 Conference Paper\n%T One\n%A Liu, Fei\n%D 2021\n%K graphs, webs\n%B V\n%R 10.5555/a\n\n"
        "%0 Book\n%T Two\n%K graphs\nwebs\n"
    )
    (first, second), _ = read(content, "My Library.txt")
    assert (first.title, first.authors[0].family, first.year, first.venue) == ("One", "Liu", 2021, "V")
    assert (first.kind, first.doi) == ("inproceedings", "10.5555/a")
    assert first.keywords == second.keywords == ("graphs", "webs")
