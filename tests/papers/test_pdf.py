import pytest

from tests.papers.reading import read


def pdf(lines, trailer=""):
    """One page with each (x, y, size, text), drawn in that order."""
    drawing = "".join(
        f"BT /F 1 Tf {size} 0 0 {size} {x} {y} Tm ({text}) Tj ET\n" for x, y, size, text in lines
    )
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        f"<</Length {len(drawing)}>>stream\n{drawing}endstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/Encoding/WinAnsiEncoding>>",
        f"<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>",
    ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode("cp1252")


def column(x, y, size, *texts):
    return [(x, y - 1.2 * size * number, size, text) for number, text in enumerate(texts)]


TITLE = column(100, 700, 17, "Ranking Graphs for", "Linked Data")
AUTHORS = column(
    100,
    650,
    11,
    "Wil van der Berg1, Zoë Müller2* and Fei Liu",
    "Invented University",
    "New York, United States",
)
PROSE = [
    "We rank all of the graphs that are pub-",
    "lished on the web with a new and self-",
    "made method that works.",
]
BODY = column(320, 580, 10, *["and the other column goes on about other things"] * 6)
FOOTER = column(60, 60, 7, "© 2021 Invented Press. https://doi.org/10.5555/", "one.2021")
LAYOUTS = {
    "two columns, footer first": [
        *FOOTER, *TITLE, *AUTHORS, (60, 590, 12, "ABSTRACT"), *column(60, 575, 9, *PROSE),
        (60, 520, 12, "Keywords"), (60, 505, 9, "linked data, ranking"),
        (60, 480, 12, "1. INTRODUCTION"), *BODY,
    ],
    "run-in headings": [
        *TITLE, *AUTHORS,
        *column(60, 580, 9, f"Abstract—{PROSE[0]}", *PROSE[1:], "Index Terms—linked data, ranking."),
        *BODY, *FOOTER,
    ],
    "masthead, keywords beside the abstract": [
        (200, 760, 19, "Invented Letters"), (200, 740, 8, "journal homepage: example.org"), *TITLE, *AUTHORS,
        *column(60, 570, 7, "Keywords:", "linked data", "ranking"), (250, 590, 9, "a b s t r a c t"),
        *column(250, 570, 8, *PROSE), (60, 480, 9, "1. Introduction"), *FOOTER,
    ],
    "no heading": [*TITLE, *AUTHORS, *column(60, 580, 9, *PROSE, "Keywords: linked data · ranking"), *FOOTER],
}  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    (paper,), _ = read(pdf(LAYOUTS[layout]))
    assert paper.title == "Ranking Graphs for Linked Data"
    assert (
        paper.abstract == "We rank all of the graphs that are published on the web "
        "with a new and self-made method that works."
    )
    assert paper.keywords == ("linked data", "ranking")
    assert [author.name for author in paper.authors] == ["Wil van der Berg", "Zoë Müller", "Fei Liu"]
    assert (paper.year, paper.doi) == (2021, "10.5555/one.2021")


def test_a_structured_abstract_that_opens_like_a_section():
    abstract = column(60, 575, 9, "Background", "Graphs are many.", "Methods", "We rank them.")
    (paper,), _ = read(
        pdf([*TITLE, (60, 590, 12, "Abstract"), *abstract, (60, 500, 12, "Background"), *BODY])
    )
    assert paper.abstract == "Background Graphs are many. Methods We rank them."


@pytest.mark.parametrize("heading", [[(60, 590, 12, "Abstract")], []])
@pytest.mark.parametrize(
    "lines",
    [
        (
            "We study how people fill in the field that forms call",
            "Keywords. Few do so with any care at all.",
        ),
        (
            "We study how people search for all kinds of papers.",
            "Keywords-based search is what most of them use.",
        ),
        (
            "We study a task that many others have long named",
            "Keywords Extraction in papers from ten fields.",
        ),
        (
            "We study what people write in a list that is called",
            "Index Terms: often nothing of any use at all.",
        ),
        (
            "We parse all of the papers in a corpus into their",
            "Abstract Meaning Representation for the first time ever.",
        ),
    ],
)
def test_a_line_that_only_starts_like_a_heading(heading, lines):
    (paper,), _ = read(pdf([*TITLE, *heading, *column(60, 575, 9, *lines, "Keywords Search, Forms")]))
    assert (paper.abstract, paper.keywords) == (" ".join(lines), ("Search", "Forms"))


@pytest.mark.parametrize(
    "keywords", ["Keywords: graphs", "Keywords Graphs", "Keywords Graphs · Ranking", "KEYWORDS Graphs"]
)
def test_keywords_end_an_abstract_without_a_full_stop(keywords):
    abstract = "We rank graphs, and the code is at example.org/rank"
    (paper,), _ = read(pdf([*TITLE, (60, 590, 12, "Abstract"), *column(60, 575, 9, abstract, keywords)]))
    assert (paper.abstract, paper.keywords[0].lower()) == (abstract, "graphs")


def test_a_title_that_starts_like_a_heading():
    lines = [(100, 700, 17, "Abstract Interpretation of Graphs"), (60, 590, 12, "Abstract")]
    (paper,), _ = read(pdf([*lines, (60, 575, 9, "We interpret them.")]))
    assert (paper.title, paper.abstract) == ("Abstract Interpretation of Graphs", "We interpret them.")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pdf([]), "scan"),
        (pdf(TITLE, "/Encrypt 6 0 R/ID[(a)(a)]"), "locked"),
        (b"%PDF-1.4 and no more", "damaged"),
    ],
    ids=["scan", "locked", "damaged"],
)
def test_unreadable_files_say_why(content, message):
    assert message in read(content)[1][0]
