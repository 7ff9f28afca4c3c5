import io
import pickle
from itertools import pairwise
from unittest.mock import patch

import pytest
import rdflib
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace
from pyoxigraph import RdfFormat, parse

from semanno.annotate import AnnotatedPaper, Topic
from semanno.annotate.results import Evidence
from semanno.errors import SemannoError
from semanno.graph import RDF_FORMATS, to_graph, write_rdf
from semanno.graph.ledger import Ledger
from semanno.graph.stream import Describer
from semanno.papers import Author, Paper
from semanno.vocabulary import Concept, Label, Scheme, Vocabulary
from tests.graph.samples import ADA, FIELD, LINKED, NEURAL, PAPERS, loaded, select, small_annotator

RDFLIB_NAMES = {"ttl": "turtle", "nt": "nt", "nq": "nt", "xml": "xml", "jsonld": "json-ld"}


def rdf(papers, syntax="ttl", **options):
    out, annotator = io.BytesIO(), small_annotator()
    write_rdf(annotator.stream(papers), out, syntax, vocabulary=annotator.vocabulary, **options)
    return out.getvalue()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("syntax", RDF_FORMATS)
def test_every_syntax_holds_the_same_triples_for_both_parsers(syntax):
    content, expected = rdf(PAPERS, syntax, evidence=True), set(loaded(rdf(PAPERS, evidence=True)))
    assert set(loaded(content, RDF_FORMATS[syntax])) == expected
    assert len(rdflib.Graph().parse(data=content, format=RDFLIB_NAMES[syntax])) == len(expected)


def test_a_paper_has_its_fields_and_its_authors_in_order():
    store = loaded(rdf([LINKED], base="https://example.org/lib"))
    [(paper, year, venue, doi)] = select(
        store,
        """SELECT ?p ?year ?venue ?doi { ?p a sioc:Post, bibo:AcademicArticle ; dcterms:issued ?year ;
           sioc:has_container/dcterms:title ?venue ; owl:sameAs ?doi }""",
    )
    assert paper.startswith("https://example.org/lib/paper/")
    assert (year, venue, doi) == ("2021", LINKED.venue, "https://doi.org/10.5555/%3Clinked%3E%5B1%5D")
    order = "SELECT ?n ?name { ?s dblp:signatureOrdinal ?n ; dblp:signatureCreator/foaf:name ?name }"
    assert select(store, order) == [("1", "Ada Quill"), ("2", "Bo Linden")]
    assert not store.query("ASK { ?s ?p ?o FILTER(isBlank(?s) || isBlank(?o)) }")


def test_topics_come_with_score_run_ancestors_and_credit():
    store, topics = loaded(rdf([NEURAL])), small_annotator().annotate(NEURAL).topics
    found = select(
        store,
        """SELECT ?topic ?score { ?p sioc:topic ?topic . ?a oa:hasTarget ?p ; oa:hasBody ?topic ;
           itsrdf:taConfidence ?score ; prov:wasGeneratedBy/prov:used/dcterms:rights ?credit .
           ?topic skos:broader+/skos:prefLabel "computer science"@en }""",
    )
    assert (
        {topic: float(score) for topic, score in found} == {topic.iri: topic.score for topic in topics} != {}
    )
    assert not select(store, f"SELECT ?p {{ <{FIELD}queries> ?p ?o }}")


def test_evidence_offsets_point_at_the_quoted_words():
    spans = select(
        loaded(rdf([LINKED], evidence=True)),
        """SELECT ?text ?start ?end ?exact { ?a semanno:evidence ?span . ?span oa:hasSource ?p ;
           semanno:field ?f ; oa:hasSelector [ oa:exact ?exact ], [ oa:start ?start ; oa:end ?end ] .
           ?p ?f ?text FILTER(?f != schema:keywords) }""",
    )
    assert spans
    assert all(text[int(start) : int(end)] == exact for text, start, end, exact in spans)


def test_records_with_the_same_id_and_doi_are_not_merged():
    store = loaded(rdf([LINKED, replace(LINKED, abstract="Another text on linked data.")]))
    assert len(select(store, "SELECT ?p { ?p a sioc:Post }")) == 2


def test_a_large_team_gives_no_acquaintances():
    def acquaintances(size):
        paper = replace(LINKED, authors=tuple(Author(f"Member No{n}") for n in range(size)))
        return len(select(loaded(rdf([paper])), "SELECT * { ?a foaf:knows ?b }"))

    assert (acquaintances(25), acquaintances(26)) == (25 * 24, 0)


def test_interests_are_the_ten_strongest_topics(annotator):
    iris = [concept.iri for concept in annotator.vocabulary.concepts[:12]]

    def result(title, scores):
        topics = [Topic(iri, "", score, True, []) for iri, score in scores.items()]
        return AnnotatedPaper(Paper(title=title, authors=(ADA,)), topics, [], annotator.run)

    first = result("One", {iri: 0.9 - rank / 100 for rank, iri in enumerate(iris)})
    graph = to_graph([first, result("Two", {iris[11]: 0.5})], vocabulary=annotator.vocabulary)
    assert set(map(str, graph.objects(None, rdflib.FOAF.topic_interest))) == {*iris[:9], iris[11]}


NASTY = st.text(
    st.sampled_from('"\\<>&\n\r\t\x00\x01\x0b\x7f\x85\uffff\ufffd\u2028 .;^{}#%a')
    | st.characters(codec="utf-8"),
    min_size=1,
) | st.sampled_from(['x"^^xsd:integer', '" . <a:b> <a:c> "', "]]>", "{paper.id}", "&amp;", " ", "},", "</"])


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("syntax", RDF_FORMATS)
@given(words=NASTY, profile=st.sampled_from(["full", "dblp"]))
@example(words=" ", profile="full")
@example(words="\r\n\uffff", profile="dblp")
def test_any_text_stays_text(words, syntax, profile):
    """In every place where users' text goes, and for both parsers."""

    def document(text):
        author = Author(text, orcid=text, dblp_name=text, scopus_id=text)
        fields = dict.fromkeys(["id", "title", "abstract", "venue", "doi"], text)
        authors = (author, Author(text, dblp_pid=text))
        paper = Paper(**fields, keywords=(text,), authors=authors, identifiers={"arxiv": text})
        concept = Concept("https://example.org/a&b'é", preferred=(Label(text, "en"),), definition=text)
        vocabulary = Vocabulary("odd", Scheme("https://example.org/?a&b", text), [concept])
        run = replace(small_annotator().run, scheme=vocabulary.scheme, model=text, settings={"top": text})
        topic = Topic(concept.iri, text, 0.5, True, [Evidence("keywords", 0, 1, text, 0)])
        options = {"base": "https://example.org/a&b/", "profile": profile, "evidence": True}
        out = io.BytesIO()
        write_rdf([AnnotatedPaper(paper, [topic], [], run)], out, syntax, vocabulary=vocabulary, **options)
        return out.getvalue()

    def by_oxigraph(text):
        return sorted(quad.object.value for quad in parse(document(text), RDF_FORMATS[syntax]))

    def by_rdflib(text):
        graph = rdflib.Graph().parse(data=document(text), format=RDFLIB_NAMES[syntax])
        return sorted(map(str, graph.objects()))

    expected = "".join(" " if (c < " " and c not in "\n\r\t") or c in "\ufffe\uffff" else c for c in words)
    nasty, plain = by_oxigraph(words), by_oxigraph("plain")
    assert len(nasty) == len(plain)
    assert nasty.count(expected) - plain.count(expected) == plain.count("plain") or words == "plain"
    assert by_rdflib(words) == nasty


DBLP_DUMP = """
@prefix dblp: <https://dblp.org/rdf/schema#> .
<https://dblp.org/rec/conf/iw/LindenM22> a dblp:Publication ;
    dblp:title "Neural networks that watch paddy rice." ;
    dblp:numberOfCreators 2 ; dblp:authoredBy <https://dblp.org/pid/99/1234>, <https://dblp.org/pid/99/7> ;
    dblp:hasSignature [ dblp:signatureOrdinal 1 ], [ dblp:signatureOrdinal 2 ] .
<https://dblp.org/pid/99/1234> a dblp:Person ; dblp:primaryCreatorName "Bo Linden" .
<https://dblp.org/pid/99/7> a dblp:Person ; dblp:primaryCreatorName "Cy Marsh" .
"""


def test_the_dblp_profile_joins_dblps_dump_without_doubling_authors():
    ours = rdf(PAPERS, profile="dblp")
    on_dblp = "SELECT DISTINCT ?p { ?s ?p ?o FILTER(STRSTARTS(STR(?s), 'https://dblp.org/')) }"
    assert [p.rpartition("/")[2] for (p,) in select(loaded(ours), on_dblp)] == [
        "subject",
        "ns#topic",
        "topic_interest",
    ]
    assert b"zeppelin" not in ours
    store = loaded(ours)
    store.load(DBLP_DUMP, RdfFormat.TURTLE)
    counts = select(
        store,
        """SELECT ?title ?stated (COUNT(DISTINCT ?author) AS ?a) (COUNT(DISTINCT ?signature) AS ?s) {
           ?p dblp:title ?title ; sioc:topic [] ; dblp:numberOfCreators ?stated ; dblp:authoredBy ?author ;
              dblp:hasSignature ?signature } GROUP BY ?title ?stated""",
    )
    assert [row[1:] for row in counts] == [("2", "2", "2"), ("2", "2", "2"), ("1", "1", "1")]
    people = (
        "SELECT ?name (COUNT(*) AS ?n) { ?p dblp:authoredBy/dblp:primaryCreatorName ?name } GROUP BY ?name"
    )
    assert select(store, people) == [("Ada Quill", "2"), ("Bo Linden", "2"), ("Cy Marsh", "1")]


@pytest.mark.parametrize(
    "base", ["example.org", "https://example.org/a b/", "https://example.org/#", "http://"]
)
def test_a_bad_base_is_refused(base):
    with pytest.raises(SemannoError, match="not a web address"):
        rdf(PAPERS, base=base)


def in_pieces(pieces, syntax, **options):
    describer = pickle.loads(pickle.dumps(Describer(syntax, **options)))
    texts = [describer.head]
    with Ledger() as ledger:
        for text, notes in map(describer.papers, pieces):
            texts.append(text)
            ledger.note(notes)
        texts += map(describer.people, ledger.groups())
        return b"".join([*texts, ledger.rest(describer, [small_annotator().vocabulary]), describer.tail])


@given(cuts=st.lists(st.integers(0, 6)), syntax=st.sampled_from(list(RDF_FORMATS)))
def test_a_document_does_not_depend_on_how_the_papers_were_cut(cuts, syntax):
    papers = [*PAPERS, replace(LINKED, id="again", venue=LINKED.venue.upper()), NEURAL, Paper(title="Alone")]
    results = list(small_annotator().stream(papers))
    pieces = [results[start:end] for start, end in pairwise([0, *sorted(cuts), len(results)])]
    assert in_pieces(pieces, syntax, evidence=True) == rdf(papers, syntax, evidence=True)


@given(held=st.integers(0, 3000), grouped=st.integers(0, 3000), digits=st.integers(0, 3))
def test_people_are_the_same_however_their_credits_wait(held, grouped, digits):
    papers = [replace(paper, id=str(copy)) for copy in range(3) for paper in PAPERS]
    sizes = {"_BYTES_HELD": held, "_BYTES_IN_A_GROUP": grouped, "_BUCKET_DIGITS": digits}
    with patch.multiple("semanno.graph.ledger", **sizes):
        document = in_pieces([[result] for result in small_annotator().stream(papers)], "ttl")
    assert document == rdf(papers)


@pytest.mark.parametrize("syntax", RDF_FORMATS)
def test_no_papers_give_a_document_about_the_vocabulary_alone(syntax):
    assert select(loaded(rdf([], syntax), RDF_FORMATS[syntax]), "SELECT ?class { ?s a ?class }") == [
        ("http://www.w3.org/2004/02/skos/core#ConceptScheme",)
    ]


def test_the_vocabulary_of_the_topics_must_be_given():
    with pytest.raises(SemannoError, match="Give that vocabulary"):
        to_graph(small_annotator().stream(PAPERS), vocabulary=[])
