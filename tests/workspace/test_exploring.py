import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from semanno.errors import SemannoError
from semanno.papers import Author, Paper
from semanno.workspace import Workspace, blocks
from semanno.workspace.exploring import Search
from semanno.workspace.exploring.trends import fields, rising
from tests.graph.samples import LINKED, NEURAL, PAPERS, column, small_annotator

CHINESE = Paper(id="chinese", title="全球气候变化与C++模型", authors=(Author("Zoë Öst"),))


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("library"))
    workspace.add([*PAPERS, CHINESE], annotator=small_annotator())
    workspace.correct("chinese", reject=[each.iri for each in small_annotator().vocabulary.concepts])
    return workspace


def found(workspace, *, abstracts=True, **search):
    with workspace.exploring(abstracts=abstracts) as explorer:
        return [each.paper.id for each in explorer.papers(explorer.search(Search(**search))[1])]


@pytest.mark.parametrize(
    ("search", "ids"),
    [
        ({}, ["queries", "neural", "linked", "chinese"]),
        ({"text": "ARCHIVE zeppelins"}, ["linked"]),
        ({"text": '"data linked"'}, []),
        ({"text": "data - linked"}, ["queries", "linked"]),
        ({"text": "wheat OR rice"}, []),
        ({"text": "title:wheat"}, []),
        ({"text": '"wheat*'}, ["linked"]),
        ({"text": "?!"}, []),
        ({"text": "气候 模型"}, ["chinese"]),
        ({"text": "候气"}, []),
        ({"topic": "Semantic Web"}, ["queries", "linked"]),
        ({"topic": "computer science", "since": 2022, "author": "Linden, Bo"}, ["neural"]),
        ({"author": "zoe ost"}, ["chinese"]),
        ({"author": "Ada Linden"}, []),
        ({"venue": "workshop"}, ["neural"]),
        ({"until": 2021}, ["linked"]),
    ],
)
def test_search(library, search, ids):
    assert found(library, **search) == ids


@given(st.text(st.sampled_from('ab "“”*^:(){}-+,\x00\ud800气́') | st.characters(), max_size=30))
def test_no_text_is_syntax(library, text):
    assert set(found(library, text=text, author=text, venue=text)) <= set(found(library))


def test_a_very_long_search_is_refused(library):
    with pytest.raises(SemannoError, match="up to 64 words"):
        found(library, text="the-" * 65)


def test_withheld_abstracts_are_neither_searched_nor_given(library):
    assert found(library, text="zeppelin", abstracts=False) == []
    assert found(library, text="wheat", abstracts=False) == ["linked"]
    with library.exploring(abstracts=False) as explorer:
        shown = repr(explorer.papers(range(4)))
    assert "zeppelin" not in shown
    assert "Evidence" not in shown


def test_the_indexes_changed_bit_by_bit_are_those_made_afresh(filled, add, monkeypatch):
    def indexes():
        with filled.catalogue() as catalogue:
            catalogue.execute("CREATE VIRTUAL TABLE temp.words USING fts5vocab(main, search, instance)")
            words = catalogue.execute("SELECT * FROM words").fetchall()
            return words, [each.tolist() for each in blocks.load(catalogue)]

    monkeypatch.setattr(blocks, "SIZE", 2)
    filled.rebuild()
    add(CHINESE, replace(LINKED, abstract="About airships."))
    assert (found(filled, text="zeppelin"), found(filled, text="airship")) == ([], ["linked"])
    filled.correct("neural", accept="database systems")
    add(Paper(title="A bridge", doi=LINKED.doi, identifiers=NEURAL.identifiers, source="ris"))
    add(
        Paper(
            title="One person",
            authors=(Author("Ada Quill", orcid="0000-0002-1825-0097", dblp_pid="99/1234"),),
        )
    )
    filled.remove("chinese")
    stepwise = indexes()
    filled.rebuild()
    assert indexes() == stepwise


def test_counts_agree_with_sparql(library):
    with library.exploring() as explorer:
        concepts = explorer.hierarchy.concepts
        counts = explorer.index.counts(explorer.index.everything())
    for concept, count in zip(concepts, counts, strict=True):
        query = f"SELECT ?p {{ ?p dcterms:subject <{concept.iri}> }}"
        assert len(column(library, query)) == count


def test_fields_rising_topics_and_similar_papers(workspace, add):
    titles = {2020: ["Linked data"] * 4, 2021: ["Linked data"] * 4, 2022: ["Neural networks"] * 4}
    papers = [Paper(id=f"{y}-{n}", title=f"{t} {n}", year=y) for y in titles for n, t in enumerate(titles[y])]
    add(*papers, annotator=small_annotator().selecting(top=1))
    with workspace.exploring() as explorer:
        index, number = explorer.index, explorer.hierarchy.find
        assert fields(index, 5) == {number("linked data"): 8, number("machine learning"): 4}
        assert rising(index, index.everything(), 5) == (2022, {number("neural networks"): (0, 1)})
        assert sorted(index.similar(11, 5)) == [8, 9, 10]
