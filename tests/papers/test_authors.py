import pytest

from tests.papers.reading import read

SPRINGER = "Item Title,Publication Title,Item DOI,Authors,Publication Year,Content Type"
OWN = "Title,Venue,DOI,Authors,Year,Notes"


def authors(cell, header=OWN):
    (paper,), skipped = read(f'{header}\nRanking graphs,Letters,10.5555/one,"{cell}",2021,Article\n', "a.csv")
    assert not skipped
    return paper.authors


@pytest.mark.parametrize(
    "names",
    [
        ["Ada Byron", "Alan Turing"],
        ["Wil van der Berg", "Zoë Müller", "Émile A. Roux"],
        ["Ann McDonald", "Yann LeCun", "Quoc Le", "A. M. Turing", "Mary O'Neil-MacArthur"],
        ["YoungJin Kim", "Wei WANG", "JiaWei Han"],
        ["Sam Davis Jr.", "Ann McNeil Smith"],
        ["Ada Byron", "The ENCODE Consortium"],
        ["Ada Byron"],
    ],
)
def test_springer_runs_names_together(names):
    assert [author.name for author in authors("".join(names), SPRINGER)] == names


def test_elsewhere_one_capital_inside_a_word_parts_nothing():
    assert len(authors("Mary FitzGerald Smith")) == 1
    assert len(authors("Ada ByronAlan TuringZoë Müller")) == 3


@pytest.mark.parametrize(
    "group",
    [
        "ENCODE Consortium",
        "the Tide Study Group",
        "World Bank",
        "Ministry of Health",
        "Centers for Disease Control and Prevention",
        "U.S. Food and Drug Administration",
        "Preventive Services Task Force",
        "The Cancer Genome Atlas",
        "Example, Inc.",
        "TIDE (Tidal Imaging Initiative)",
    ],
)
@pytest.mark.parametrize("cell", ["{}", "Ada Byron, {}", "Byron, A., {}", "Byron A; {}", "Ada Byron and {}"])
def test_a_group_is_no_person(cell, group):
    *people, last = authors(cell.format(group))
    assert (last.name, last.given, last.family) == (group, None, None)
    assert [author.family for author in people] == (["Byron"] if cell != "{}" else [])


@pytest.mark.parametrize(
    ("cell", "families"),
    [
        ("Byron A, Turing AM, Tide Study Group.", ["Byron", "Turing", None]),
        ("Ada Byron on behalf of the Tide Trialists", ["Byron", None]),
        ("ATLAS Collaboration and Ada Byron", [None, "Byron"]),
        ("Ministry of Health and Byron, A.", [None, "Byron"]),
        ("The Anh Han, Ada Bank, Alan Board (Open University)", ["Han", "Bank", "Board"]),
    ],
)
def test_people_beside_groups(cell, families):
    assert [author.family for author in authors(cell)] == families
