import gzip

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from pyoxigraph import DefaultGraph, Literal, NamedNode, Quad, RdfFormat, Store
from rdflib import SH

from semanno.errors import SemannoError
from semanno.graph import validation
from semanno.graph.likeness import UNDERSTOOD, Likeness
from semanno.graph.terms import PREFIXES
from semanno.graph.validation import bundled_shapes, validate_file, validate_store
from tests.graph.samples import PAPERS, loaded
from tests.graph.test_stream import rdf

TITLED = "<a:b> <http://purl.org/dc/terms/title> 'Title' ."


def changed(predicate, value):
    return f"DELETE {{ ?s {predicate} ?o }} INSERT {{ ?s {predicate} {value} }} WHERE {{ ?s {predicate} ?o }}"


@pytest.mark.parametrize("profile", ["full", "dblp"])
def test_what_semanno_writes_is_valid_in_parts_of_any_size(profile, tmp_path, monkeypatch):
    monkeypatch.setattr(validation, "_SUBJECTS_IN_A_PART", 20)
    path = tmp_path / "papers.NT.gz"
    path.write_bytes(gzip.compress(rdf(PAPERS, "nt", profile=profile, evidence=True)))
    assert validate_file(path) == []


@pytest.mark.parametrize(
    ("profile", "fault", "found_at"),
    [
        ("full", changed("itsrdf:taConfidence", "1.5e0"), "taConfidence"),
        ("full", changed("dcterms:issued", '"soon"'), "issued"),
        ("full", changed("sioc:topic", "<urn:no:concept>"), "topic"),
        ("full", changed("dblp:signatureOrdinal", "0"), "signatureOrdinal"),
        ("full", changed("oa:start", "9999"), "start"),
        ("full", "DELETE WHERE { ?s a oa:TextPositionSelector }", "hasSelector"),
        ("dblp", changed("dblp:authoredBy", "<urn:no:person>"), "authoredBy"),
        ("full", "DELETE WHERE { ?s foaf:name ?o }", "name"),
        ("full", "DELETE WHERE { ?s a prov:Activity }", "wasGeneratedBy"),
        ("full", "DELETE WHERE { ?s skos:prefLabel ?o }", "prefLabel"),
        ("full", "INSERT { ?s dcterms:title 'Twice' } WHERE { ?s a sioc:Post }", "title"),
        ("full", "INSERT { ?s foaf:mbox <mailto:a@example.org> } WHERE { ?s a foaf:Person }", "mbox"),
        ("full", "INSERT DATA { [] a sioc:Container ; dcterms:title 'Blank' }", ""),
        ("dblp", "INSERT { ?s dcterms:abstract 'Leaked' } WHERE { ?s a dblp:Publication }", "abstract"),
        ("dblp", "INSERT DATA { <https://dblp.org/rec/conf/iw/LindenM22> dblp:hasSignature <urn:a:b> }", ""),
    ],
)
def test_a_planted_fault_is_caught(profile, fault, found_at):
    store = loaded(rdf(PAPERS, profile=profile, evidence=True))
    store.update(fault, prefixes=PREFIXES)
    assert any(violation.property.endswith(found_at) for violation in validate_store(store))


def test_the_shapes_look_at_nothing_that_likeness_leaves_out():
    shapes = bundled_shapes()
    assert {term for term in shapes.predicates() if term.startswith(str(SH))} <= UNDERSTOOD
    listing = {*shapes.subjects(SH["in"]), *shapes.subjects(SH.hasValue)}
    assert all(shapes.value(shape, SH.path) for shape in listing)


@settings(max_examples=12, phases=[Phase.generate])
@given(st.sampled_from(["full", "dblp"]), st.randoms(use_true_random=True))
def test_skipping_like_resources_hides_no_fault(profile, chance):
    store = loaded(rdf(PAPERS, profile=profile, evidence=True))
    quads = sorted(store, key=str)
    odd = [Literal(""), Literal("x"), Literal("x", language="en"), Literal(-1), NamedNode("urn:unknown")]
    for quad in chance.sample(quads, 12):
        if chance.random() < 0.7:
            store.remove(quad)
        if chance.random() < 0.7:
            store.add(Quad(quad.subject, quad.predicate, chance.choice([*odd, chance.choice(quads).object])))
    changed_quads, store = sorted(store, key=str), Store()
    for quad in changed_quads:  # By subject, as a store on disk has them.
        store.add(quad)

    def outcome():
        try:
            return [(each.resource, each.property) for each in validate_store(store)]
        except SemannoError:
            return "cannot go on"

    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(validation, "_SUBJECTS_IN_A_PART", 4)
        skipping = outcome()
        patched.undo()
        patched.setattr(Likeness, "of", lambda _, resource: resource[0].subject)
        assert skipping == outcome()


def test_the_command_lists_violations_and_fails(semanno, tmp_path):
    store = loaded(rdf(PAPERS))
    store.update(changed("dcterms:issued", '"soon"'), prefixes=PREFIXES)
    store.dump(tmp_path / "bad.ttl", RdfFormat.TURTLE, from_graph=DefaultGraph())
    result = semanno("validate", "bad.ttl")
    assert result.returncode == 1
    assert "dc/terms/issued" in result.stdout
    assert "Not valid" in result.stderr


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.ttl", "<a:b> <a:c>\n oops .", "line 2"),
        ("a.ttl", "", "nothing to check"),
        ("a.ttl.gz", "plain", "gzip"),
        ("a.ttl", f"{TITLED} <a:b> <a:c> <<( <a:b> <a:c> 1 )>> .", "RDF 1.2"),
        ("a.ttl", f"{TITLED} <a:b> <a:c> 'left'@en--ltr .", "RDF 1.2"),
        ("a.doc", "", "--syntax"),
    ],
)
def test_a_file_that_cannot_be_checked_is_an_error(name, content, message, tmp_path):
    (tmp_path / name).write_text(content)
    with pytest.raises(SemannoError, match=message):
        validate_file(tmp_path / name)


def test_a_file_that_is_cut_short_or_deeply_nested_is_refused(tmp_path):
    opening = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    files = {
        "a.rdf": (opening, "cut short"),
        "a.ttl": ("<a:a> <a:b> " + "<<( <a:a> <a:b> " * 50_000, "terms"),
    }
    for name, (content, message) in files.items():
        (tmp_path / name).write_text(content)
        with pytest.raises(SemannoError, match=message):
            validate_file(tmp_path / name)


@pytest.mark.parametrize("iri", ["tag:example.org,2025:venue", "geo:1,2", "doi:10.5555/1"])
def test_a_resource_is_checked_whatever_the_scheme_of_its_iri(iri):
    store = loaded(f"<{iri}> a <http://rdfs.org/sioc/ns#Container> .")
    assert [violation.resource for violation in validate_store(store)] == [iri]


def test_a_long_text_is_checked_and_one_past_the_limit_is_refused(tmp_path):
    path = tmp_path / "long.ttl"
    path.write_text(TITLED.replace("Title", "x" * (8 << 20)))
    assert validate_file(path) == []
    path.write_text(TITLED.replace("Title", "x" * (16 << 20)))
    with pytest.raises(SemannoError, match="limit of 16 MB"):
        validate_file(path)


def test_a_value_that_does_not_fit_its_type_gives_a_violation_and_no_traceback(semanno, tmp_path):
    store = loaded(rdf(PAPERS))
    store.update(changed("dblp:signatureOrdinal", '"first"^^xsd:integer'), prefixes=PREFIXES)
    store.dump(tmp_path / "bad.ttl", RdfFormat.TURTLE, from_graph=DefaultGraph())
    result = semanno("validate", "bad.ttl")
    assert "signatureOrdinal" in result.stdout
    assert "Traceback" not in result.stderr


def test_an_offset_that_cannot_be_compared_is_an_error():
    store = loaded(rdf(PAPERS, evidence=True))
    store.update(changed("oa:start", "[]"), prefixes=PREFIXES)
    with pytest.raises(SemannoError, match="Not valid"):
        validate_store(store)
