import pytest
from hypothesis import given
from hypothesis import strategies as st

from semanno.papers.cleaning import clean_abstract, clean_text
from semanno.papers.latex import from_bibtex
from semanno.papers.names import people, person


@pytest.mark.parametrize(
    "text",
    [
        "p < 0.05 and q > 1",
        "a<b and c>d",
        "R&D at AT&T; x&y; &copy it",
        "50% of List<T> and Map<K, V>",
        "The <div> element",
        "From $5 to $10, or US$3-US$4, or 5$/10$",
        r"In C:\it\o and A \ B, with \n and \d+",
        "NDCG@10 of SETI@home {a, b} --flag ~5",
        "We study copyright. Copyright law changed in 2019.",
        "Three parts: (a) one. (b) two. (c) 2000 samples were drawn.",
        "Abstract interpretation is sound.",
    ],
)
def test_plain_text_is_never_damaged(text):
    assert clean_abstract(text) == text


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        ("H<sub>2</sub>O &amp; CO<inf>2</inf>", "H2O & CO2"),
        ("&lt;p&gt;One.&lt;/p&gt;&lt;p&gt;Two&amp;#233;.&lt;/p&gt;", "One. Twoé."),
        (r"Erd\H{o}s, {\L}ukasz, na\"{\i}ve, \c{c}a", "Erdős, Łukasz, naïve, ça"),
        (r"$\alpha$-stable $O(n \log n)$ \textbf{\emph{very}} CO$_2$", "α-stable O(n log n) very CO2"),
        ("e\u0301 \ufb01ne\u00a0soft\u00adware\x00\n  wrapped", "é fine software wrapped"),
        ("Abstract: It works. © 2020 Elsevier B.V. All rights reserved.", "It works."),
        ("It works. Copyright (C) 2004 John Wiley & Sons, Ltd.", "It works."),
        ("It works. (c) 2004 Elsevier Ltd.", "It works."),
        ("It works.© The Author(s) 2019.", "It works."),
        ("© 2018 IEEE. We rank graphs. It works.", "We rank graphs. It works."),
        ("© 2018 Elsevier B.V. We rank graphs. It works.", "We rank graphs. It works."),
        ("Write to a.b@example.org today", "Write to today"),
        ("[No abstract available]", None),
        ("N/A", None),
    ],
)
def test_markup_and_additions_go(raw, clean):
    assert clean_abstract(raw) == clean


def test_bibtex_text():
    assert (
        from_bibtex(r"{RNN} {E}n{--}De~coder ``50% \{x\}'' \mymacro{kept}")
        == "RNN En–De coder “50% {x}” kept"
    )


@given(
    st.lists(
        st.sampled_from([*"ab <>&;$\\{}@.\n'é\u200b", "<i>", "</i>", "&amp;", "&lt;", "\\emph"]), max_size=20
    )
)
def test_cleaning_twice_changes_nothing(parts):
    once = clean_text("".join(parts))
    assert clean_text(once) == once


@pytest.mark.parametrize(
    ("name", "given_name", "family"),
    [
        ("Liu F.", "F.", "Liu"),
        ("Casbon JA", "JA", "Casbon"),
        ("De Marchis C.-P.", "C.-P.", "De Marchis"),
        ("van der Aalst, Wil", "Wil", "van der Aalst"),
        ("Wil M. P. van der Aalst", "Wil M. P.", "van der Aalst"),
        ("Wei Wang 0001", "Wei", "Wang"),
        ("WEI LI", "WEI", "LI"),
        ("Wei LI", "Wei", "LI"),
        ("J. WU", "J.", "WU"),
        ("Martin Luther King Jr.", "Martin Luther", "King"),
        ("Ada Byron <ada@example.org>", "Ada", "Byron"),
        ("Иванов Пётр Сергеевич", "Пётр Сергеевич", "Иванов"),
        ("Plato", None, "Plato"),
        ("The Gene Ontology Consortium", None, None),
    ],
)
def test_names(name, given_name, family):
    assert (person(name).given, person(name).family) == (given_name, family)


@pytest.mark.parametrize(
    "cell",
    [
        "Ada Byron, Alan Turing",
        "Ada Byron and Alan Turing",
        "Byron, Ada; Turing, Alan",
        "Byron, Ada and Turing, Alan",
        "Byron, A., Turing, A. M.",
        "Byron, A., & Turing, A. M.",
        "Byron A., Turing A.M.",
        "Byron A, Turing AM.",
        "Ada Byron (Univ. of London, UK); Alan Turing (NPL)*",
        "Ada Byron (Univ. of London, UK), Alan Turing (NPL)",
        "Ada Byron\nAlan Turing",
    ],
)
def test_lists_of_names(cell):
    assert [author.family for author in people(cell)] == ["Byron", "Turing"]


@given(st.text(st.sampled_from("aB. ,;-()1"), max_size=15))
def test_any_cell_gives_only_authors_with_names(cell):
    assert all(author.name for author in people(cell) if author)
