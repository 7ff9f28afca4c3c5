import gzip

import pytest
import requests
from msgspec.structs import replace

from semanno.graph import DEFAULT_BASE, RDF_FORMATS
from semanno.graph.validation import validate_store
from semanno.papers import Author
from tests.graph.samples import LINKED, NEURAL, column, loaded, select, small_annotator


def dump_of(url):
    return loaded(gzip.decompress(requests.get(url + "dump.ttl.gz").content))


def test_every_minted_iri_resolves_to_its_triples(url):
    dump = dump_of(url)
    minted = {term for quad in dump for term in quad.triple if term.value.startswith(DEFAULT_BASE)}
    assert {iri.value.split("/")[3] for iri in minted} == {"paper", "person", "venue", "run"}
    for iri in minted:
        described = loaded(requests.get(iri.value.replace(DEFAULT_BASE, url)).content)
        assert set() < set(dump.quads_for_pattern(iri, None, None)) <= set(described)


@pytest.mark.parametrize("name", RDF_FORMATS)
def test_content_negotiation(url, name):
    [(iri,)] = select(dump_of(url), "SELECT ?person { ?person foaf:name 'Cy Marsh' }")
    address, syntax = iri.replace(DEFAULT_BASE, url), RDF_FORMATS[name]
    response = requests.get(address, headers={"Accept": f"text/html;q=0.1, {syntax.media_type}"})
    assert response.headers["Vary"] == "Accept"
    assert select(loaded(response.content, syntax), "SELECT ?name { [] foaf:name ?name }") == [("Cy Marsh",)]
    assert requests.get(address, params={"format": name}).content == response.content
    assert requests.get(address, headers={"Accept": "image/png"}).status_code == 406


@pytest.mark.parametrize("path", ["paper/nothing", "person/a%20b%3E%00", "paper/%FF", "other"])
def test_what_does_not_exist_is_not_found(url, path):
    assert requests.get(url + path).status_code == 404


def test_void_gives_counts_dump_licence_and_credit(url):
    void = loaded(requests.get(url + ".well-known/void").content)
    assert set(loaded(requests.get(url, headers={"Accept": "text/turtle"}).content)) == set(void)
    assert select(
        void,
        """SELECT ?triples ?papers ?dump ?licence ?credit { [] void:triples ?triples ; void:dataDump ?dump ;
           dcterms:license ?licence ; dcterms:source/dcterms:rights ?credit ;
           void:classPartition [ void:class sioc:Post ; void:entities ?papers ] }""",
    ) == [
        (
            str(len(dump_of(url))),
            "3",
            url + "dump.ttl.gz",
            "https://example.org/licence",
            "Invented for semanno's tests",
        )
    ]
    void.extend(loaded(requests.get(url + "sparql").content))
    assert validate_store(void) == []


def test_writes_show_up_at_once_merged_iris_redirect_and_markup_stays_text(serving):
    with serving() as (url, workspace):
        [gone] = column(workspace, "SELECT ?p { ?p dcterms:identifier 'neural' }")
        triples = len(dump_of(url))
        title = "<script>alert(1)</script> and a title that is longer than the others"
        link = replace(LINKED, source="ris", title=title, identifiers=NEURAL.identifiers)
        workspace.add([replace(link, authors=(Author("<b>Bold</b>"),) * 3)], annotator=small_annotator())
        count = requests.get(url + "sparql", params={"query": "SELECT (COUNT(*) AS ?n) { ?p a sioc:Post }"})
        assert count.json()["results"]["bindings"][0]["n"]["value"] == "2"
        assert len(dump_of(url)) != triples
        page = requests.get(gone.replace(DEFAULT_BASE, url), headers={"Accept": "text/html"})
        assert [response.status_code for response in [*page.history, page]] == [301, 200]
        for response in (page, requests.get(url)):
            assert "&lt;script&gt;alert(1)" in response.text
            assert "<script>" not in response.text
            assert "<b>" not in response.text
            assert "default-src 'self'" in response.headers["Content-Security-Policy"]
