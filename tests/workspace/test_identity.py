import tempfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from semanno.errors import SemannoError
from semanno.papers import Author, Paper
from semanno.workspace import Added, Workspace
from tests.graph.samples import (
    ADA,
    BO,
    CY,
    LINKED,
    NEURAL,
    PAPERS,
    assert_in_step,
    column,
    small_annotator,
)

PAPER_IRIS = "SELECT ?p { ?p a sioc:Post }"
TITLES = "SELECT ?title { ?p a sioc:Post ; dcterms:title ?title }"
ABSTRACTS = "SELECT ?abstract { ?p dcterms:abstract ?abstract }"
PEOPLE = "SELECT ?person { ?person a foaf:Person }"
BARE = replace(LINKED, doi=None)
OTHER = replace(BARE, id="other", source="ris")


def successors(workspace, iri):
    base = workspace.settings().base
    with workspace.catalogue() as catalogue:
        return [base + path for path in catalogue.successors(iri.removeprefix(base))]


def test_adding_twice_changes_nothing(filled, add):
    before = filled.settings()
    assert add(*PAPERS) == Added(unchanged=3)
    assert filled.settings() == before


@pytest.mark.parametrize(
    ("first", "corrected"),
    [
        (LINKED, replace(LINKED, title="Neural networks", abstract=None, authors=(CY,))),
        (LINKED, replace(LINKED, doi="10.5555/right")),
        (BARE, replace(BARE, title="A wholly new title")),
        (replace(BARE, abstract=None), replace(BARE, abstract=None, title=BARE.title + " fields", year=1999)),
    ],
)
def test_a_corrected_record_replaces_its_earlier_self(first, corrected, workspace, add):
    add(first)
    iris = column(workspace, PAPER_IRIS)
    assert add(corrected) == Added(updated=1)
    assert column(workspace, PAPER_IRIS) == iris
    assert column(workspace, TITLES) == [corrected.title]
    assert column(workspace, ABSTRACTS) == list(filter(None, [corrected.abstract]))
    assert len(column(workspace, PEOPLE)) == len(corrected.authors)


def test_a_record_that_a_file_repeats_with_less_in_it_loses_nothing(workspace, add):
    records = [LINKED, replace(BARE, year=2020)]
    assert (add(*records), add(*records)) == (Added(added=1), Added(unchanged=1))
    assert column(workspace, "SELECT ?year { [] bibo:doi [] ; dcterms:issued ?year }") == ["2020"]


def test_two_files_that_number_their_papers_alike_lose_none(workspace, add):
    add(replace(BARE, id="1"))
    assert add(replace(NEURAL, id="1")) == Added(added=1, shared_ids=["1"])
    assert len(column(workspace, TITLES)) == 2
    with pytest.raises(SemannoError, match="Several papers"):
        workspace.remove("1")


@pytest.mark.parametrize(
    ("one", "other", "papers"),
    [
        (LINKED, replace(OTHER, title="Short", doi=LINKED.doi.upper()), 1),
        (NEURAL, replace(OTHER, identifiers=NEURAL.identifiers), 1),
        (LINKED, replace(OTHER, title=LINKED.title.upper() + ".", authors=(Author("A. Quill"),)), 1),
        (LINKED, replace(OTHER, doi="10.5555/journal-version"), 2),
        (LINKED, replace(OTHER, year=2022), 2),
        (LINKED, replace(OTHER, authors=(BO, ADA)), 2),
        (replace(BARE, title="Preface"), replace(OTHER, title="Preface"), 2),
        (
            replace(BARE, title="Guest Editors' Introduction"),
            replace(OTHER, title="Guest editors' introduction"),
            2,
        ),
        (replace(BARE, title="Introduction to RDF"), replace(OTHER, title="Introduction to RDF"), 1),
        (replace(BARE, title="Parsing C++"), replace(OTHER, title="Parsing C#"), 2),
        (Paper(title="Linked data"), Paper(title="Linked data again"), 2),
    ],
)
def test_which_records_are_one_paper(one, other, papers, workspace, add):
    assert add(one, other).added == papers == len(column(workspace, PAPER_IRIS))


def test_across_sources_the_richer_field_wins_and_within_one_the_later(workspace, add):
    add(replace(LINKED, authors=(Author("A. Quill", orcid=ADA.orcid),), abstract="Short."))
    add(replace(OTHER, authors=(Author("Ada Quill"), BO), venue=None))
    assert column(workspace, ABSTRACTS) == [LINKED.abstract]
    assert column(workspace, "SELECT ?venue { ?p sioc:has_container/dcterms:title ?venue }") == [LINKED.venue]
    assert column(
        workspace, f"SELECT ?n {{ [] owl:sameAs <https://orcid.org/{ADA.orcid}> ; foaf:name ?n }}"
    ) == ["Ada Quill"]
    add(replace(OTHER, abstract="Now brief."))
    assert column(workspace, ABSTRACTS) == ["Now brief."]


def test_a_record_that_links_two_papers_merges_them(workspace, add):
    add(LINKED)
    [kept] = column(workspace, PAPER_IRIS)
    add(NEURAL)
    [gone] = set(column(workspace, PAPER_IRIS)) - {kept}
    add(replace(OTHER, doi=LINKED.doi, identifiers=NEURAL.identifiers))
    assert column(workspace, PAPER_IRIS) == successors(workspace, gone) == [kept]


def test_correcting_a_wrong_doi_parts_two_papers_again(workspace, add):
    add(LINKED, replace(NEURAL, doi=LINKED.doi, source="ris"))
    add(replace(NEURAL, doi="10.5555/neural", source="ris"))
    assert column(workspace, TITLES) == [NEURAL.title, LINKED.title]


@pytest.mark.parametrize(
    ("authors", "people"),
    [
        ([Author("José García"), Author("JOSE GARCIA")], 1),
        ([Author("J. García"), Author("José García")], 2),
        ([Author("Ada Quill"), ADA], 2),
        ([ADA, replace(ADA, name="A. Quill-Smith")], 1),
        ([ADA, replace(ADA, orcid="0000-0001-5109-3700")], 2),
        ([Author("Wei Wang", dblp_name="Wei Wang 0001"), Author("Wei Wang", dblp_name="Wei Wang 0002")], 2),
        ([Author("W. Wang", scopus_id="7"), Author("Wei Wang", scopus_id="7", orcid="a")], 1),
        ([Author("W", scopus_id="7", orcid="b"), Author("W", scopus_id="7", orcid="a")], 2),
        ([ADA, BO, replace(ADA, dblp_pid=BO.dblp_pid)], 1),
    ],
)
def test_which_authors_are_one_person(authors, people, workspace, add):
    for number, author in enumerate(authors):
        add(Paper(id=str(number), title=f"Linked data {number}", authors=(author, CY)))
    assert len(column(workspace, PEOPLE)) == people + 1
    assert len(column(workspace, "SELECT ?other { [] foaf:name 'Cy Marsh' ; foaf:knows ?other }")) == people


def test_a_person_who_gains_an_identifier_is_redirected(workspace, add):
    add(replace(BARE, authors=(Author("Ada Quill"),)))
    [by_name] = column(workspace, "SELECT ?person { ?person semanno:nameBased true }")
    add(replace(OTHER, authors=(ADA,)))
    assert column(workspace, PEOPLE) == successors(workspace, by_name) != [by_name]
    assert not column(workspace, "SELECT ?person { ?person semanno:nameBased true }")


AUTHORS = [ADA, BO, CY, Author("Ada Quill"), replace(ADA, dblp_pid=BO.dblp_pid)]
RECORDS = st.builds(
    Paper,
    id=st.sampled_from("123"),
    source=st.sampled_from(["csv", "ris"]),
    title=st.sampled_from([paper.title for paper in PAPERS]),
    abstract=st.sampled_from([None, NEURAL.abstract]),
    authors=st.lists(st.sampled_from(AUTHORS), max_size=3).map(tuple),
    year=st.just(2020),
    venue=st.sampled_from([None, "WWW", "www", "ISWC"]),
    doi=st.sampled_from([None, "10.1/a", "10.1/b"]),
    identifiers=st.sampled_from([{}, {"arxiv": "1"}, {"dblp": "a/b"}]),
)


@settings(max_examples=25)
@given(steps=st.lists(st.lists(RECORDS, min_size=1, max_size=4), min_size=1, max_size=3))
def test_the_graph_stays_true_whatever_comes_and_goes(steps):
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(folder)
        for records in steps:
            workspace.add(records, annotator=small_annotator())
            assert_in_step(workspace)
        before = workspace.settings().generation
        workspace.add(steps[-1], annotator=small_annotator())
        assert workspace.settings().generation == before
        first, *others = column(workspace, PAPER_IRIS)
        workspace.remove(first)
        assert_in_step(workspace)
        workspace.remove(*others)
        assert not column(workspace, "SELECT ?s { ?s ?p ?o FILTER(CONTAINS(STR(?s), 'localhost')) }")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            ("A survey of deep learning for vision", "Ann Smith"),
            ("A survey of deep learning for speech", "Bob Ray"),
        ),
        (
            ("Notes on the theory of graphs, part I", "Ann Smith"),
            ("Notes on the theory of graphs, part II", "Ann Smith"),
        ),
    ],
)
def test_like_titles_under_one_row_number_are_two_papers(one, other, workspace, add):
    for title, author in (one, other):
        add(Paper(id="1", title=title, authors=(Author(author),)))
    assert workspace.counts().papers == 2


def test_namesakes_with_other_given_names_wrote_two_papers(workspace, add):
    add(
        *(
            Paper(id=name, title="Deep learning", year=2020, authors=(Author(name),))
            for name in ("Wei Wang", "Li Wang")
        )
    )
    assert workspace.counts().papers == 2


def test_a_thinner_record_wipes_nothing(workspace, add):
    add(LINKED)
    add(Paper(id=LINKED.id, source=LINKED.source, title=LINKED.title.upper(), doi=LINKED.doi))
    assert column(workspace, TITLES) == [LINKED.title.upper()]
    assert column(workspace, ABSTRACTS) == [LINKED.abstract]
