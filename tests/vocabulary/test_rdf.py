import gzip
import io
import pickle
import subprocess
import sys
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pyoxigraph import RdfFormat, parse, serialize

from semanno.errors import SemannoError
from semanno.vocabulary import Concept, Deprecated, Label, load_vocabulary, statements
from semanno.vocabulary.skos import write_skos

EX = "http://example.org/"
SEA = """
:scheme a skos:ConceptScheme ; dct:title "Sea" ; owl:versionInfo "2" .
:sea a skos:Concept ; skos:prefLabel "海"@zh-Hans, "sea"@en ; skos:narrower :tide ; skos:hiddenLabel "see" .
:tide a skos:Concept ; xl:prefLabel [ xl:literalForm "tide"@en ] ; xl:altLabel :l ; skos:related :moon .
:l xl:literalForm "marée"@fr .
:moon a skos:Concept ; skos:prefLabel "moon"@en ; skos:definition "It goes\\n round." .
:ebb a skos:Concept ; skos:prefLabel "ebb"@en ; owl:deprecated true ; dct:isReplacedBy :tide .
"""
RDF_XML = """<?xml version="1.0" encoding="{encoding}"?>{doctype}
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://www.w3.org/2004/02/skos/core#">
<Concept rdf:about="{iri}"><prefLabel>marée</prefLabel></Concept></rdf:RDF>"""


def zipped(**files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_skos_and_skos_xl(turtle):
    sea = turtle(SEA)
    assert (sea.name, sea.scheme.title, sea.scheme.version) == ("sea", "Sea", "2")
    assert sea.concepts == [
        Concept(EX + "moon", (Label("moon", "en"),), related=(EX + "tide",), definition="It goes round."),
        Concept(EX + "sea", (Label("sea", "en"), Label("海", "zh-hans")), hidden=(Label("see"),)),
        Concept(EX + "tide", (Label("tide", "en"),), (Label("marée", "fr"),), (EX + "sea",), (EX + "moon",)),
    ]
    assert sea.deprecated == [Deprecated(EX + "ebb", Label("ebb", "en"), (EX + "tide",))]
    assert sea.languages == ["en", "fr", "zh-hans"]
    assert Label("see") in sea.concept("sea").labels


@pytest.mark.parametrize("extension", ["ttl", "nt", "nq", "trig", "n3", "rdf", "jsonld"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda content: zipped(a=content, README="Read me.")])
def test_syntax_and_packing_make_no_difference(load, turtle, prefixes, extension, pack):
    text = prefixes + (f":graph {{ {SEA} }}" if extension in ("nq", "trig") else SEA)
    content = serialize(parse(text, RdfFormat.TRIG), format=RdfFormat.from_extension(extension))
    assert load(pack(content)).digest == turtle(SEA).digest


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_turtle_saved_on_windows(load, turtle, prefixes, encoding):
    assert load((prefixes + SEA).replace("\n", "\r\n").encode(encoding)).digest == turtle(SEA).digest


def test_latin_1_xml_with_entities(load):
    text = RDF_XML.format(encoding="ISO-8859-1", doctype=f'<!DOCTYPE r [<!ENTITY e "{EX}">]>', iri="&e;a")
    assert load(text.encode("latin-1")).concepts == [Concept(EX + "a", (Label("marée"),))]


def test_faults_are_repaired_and_reported(turtle, outline):
    vocabulary = turtle("""
        :a a skos:Concept ; skos:prefLabel "a"@es-a, "b"@es ; skos:broader :SeaLevel_rise, :a, :elsewhere .
        :SeaLevel_rise a skos:Concept ; skos:broader :a, :gone .
        :gone a skos:Concept ; owl:deprecated true ; skos:broader <http://example.org/top [1]> .
        <http://example.org/top [1]> a skos:Concept ; rdfs:label "top" .
        [] a skos:Concept ; skos:prefLabel "nameless" .
    """)
    assert outline(vocabulary) == {"b": ["Sea Level rise"], "Sea Level rise": ["b", "top"], "top": []}
    assert vocabulary.concept("top").iri == EX + "top%20%5B1%5D"
    assert vocabulary.branch("b").tolist() == [True, True, False]
    for expected in (
        "language tag (1)",
        "Invalid IRIs",
        "cycle (2)",
        "several parents",
        "elsewhere",
        "nameless",
    ):
        assert any(expected in note for note in vocabulary.notes), expected


def test_root_keeps_one_branch(turtle, outline):
    branch = turtle(SEA, root="SEA")
    assert outline(branch) == {"sea": [], "tide": ["sea"]}
    assert (branch.concept("tide").related, len(branch.deprecated)) == ((), 1)
    assert branch.digest != turtle(SEA).digest
    with pytest.raises(SemannoError, match="Did you mean 'tide'"):
        turtle(SEA, root="tides")


@pytest.mark.parametrize(
    ("wanted", "label"),
    [("zh", "云"), ("zh-CN", "云"), ("zh-TW", "雲"), ("pt-BR", "nuvem"), ("EN", "cloud"), ("fi", "cloud")],
)
def test_label_in_a_language(turtle, wanted, label):
    cloud = turtle(':c a skos:Concept ; skos:prefLabel "cloud"@en, "云"@zh-Hans, "雲"@zh-Hant, "nuvem"@pt .')
    assert cloud.concepts[0].label_in(wanted) == label


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("<!DOCTYPE html><html></html>", "none of the forms"),
        (b"\x89PNG\0\xff\xfe", "none of the forms"),
        ("@prefix : <http://e.org/> .\n:a :b", "line 2"),
        ("@prefix : <http://e.org/> .\n:a :b :c .", "no SKOS concept"),
        (gzip.compress(b"@prefix : <http://e.org/> ." * 99)[:-9], "cut short"),
        (RDF_XML.format(encoding="utf-8", doctype="", iri=EX).encode("latin-1"), "line 3: A byte"),
        (RDF_XML.format(encoding="utf-8", doctype="", iri=EX).removesuffix("</rdf:RDF>"), "cut short"),
        ('{"@graph": ' * 50_000, "nested"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_bad_files_are_named_with_the_cause(load, content, message):
    with pytest.raises(SemannoError, match=rf"sea\.dat: .*{message}"):
        load(content)


def test_limits(load, turtle, monkeypatch):
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(6))
    with pytest.raises(SemannoError, match="entity e3 is longer"):
        load(RDF_XML.format(encoding="utf-8", doctype=f'<!DOCTYPE r [<!ENTITY e0 "ha">{nested}]>', iri=EX))
    monkeypatch.setattr(statements, "MAX_STATEMENTS", 5)
    with pytest.raises(SemannoError, match="over 5 labels and links"):
        turtle(SEA)


@pytest.mark.parametrize("deprecated", ["false", "true"])
def test_a_hierarchy_may_be_200_levels_deep(turtle, deprecated):
    def chain(length):
        links = (
            f":c{n} a skos:Concept ; owl:deprecated {deprecated} ; skos:broader :c{n + 1} ."
            for n in range(1, length)
        )
        return turtle(f":c0 a skos:Concept ; skos:broader :c1 . :c{length} a skos:Concept ." + "".join(links))

    assert chain(199).branch(EX + "c199").all()
    with pytest.raises(SemannoError, match="more than 200 levels deep"):
        chain(210)


def test_too_many_ancestors(turtle, monkeypatch):
    monkeypatch.setattr("semanno.vocabulary.vocabulary.MAX_ANCESTORS", 50)
    with pytest.raises(SemannoError, match="over 50 ancestors"):
        turtle("".join(f":c{n} a skos:Concept ; skos:broader :c{(n + 1) % 10} ." for n in range(10)))


def test_a_pickle_is_whole_and_leaves_out_what_was_computed(turtle):
    first = turtle(SEA + ":old a skos:Concept ; owl:deprecated true .")
    content = pickle.dumps(first)
    copy = pickle.loads(content)
    for field in ("name", "scheme", "digest", "notes", "iris", "shown_labels", "concepts", "deprecated"):
        assert getattr(copy, field) == getattr(first, field)
    assert (copy.ancestors != first.ancestors).nnz == 0
    assert pickle.dumps(copy) == content


def test_the_cache_is_light_and_may_be_damaged(turtle, tmp_path):
    first = turtle(SEA)
    script = "import sys, semanno.vocabulary as v; print(v.load_vocabulary(sys.argv[1]).notes, *sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script, tmp_path / "sea.dat"], text=True)
    assert str(first.notes) in output
    assert not {"numpy", "pyoxigraph", "lxml", "semanno.papers", "urllib.request"} & set(output.split())
    next((tmp_path / "cache" / "vocabularies").iterdir()).write_bytes(b"\x95")
    assert turtle(SEA).concepts == first.concepts


def test_bundled_cso():
    cso = load_vocabulary("cso-published")
    assert (len(cso), cso.scheme.version) == (11176, "3.1")
    assert cso.branch("computer science")[cso.find("Semantic Web")]


NODES = st.sampled_from([":a", ":b", ":c", ":d", "<http://example.org/e f>"])
LINKS = st.sampled_from(
    ["skos:broader", "skos:narrower", "skos:related", "dct:isReplacedBy", "dct:replaces", "rdfs:subClassOf"]
)
NAMES = st.sampled_from(
    ["skos:prefLabel", "skos:altLabel", "skos:hiddenLabel", "rdfs:label", "skos:definition"]
)
TEXTS = st.builds(
    lambda text, tag: '"' + "".join(f"\\U{ord(letter):08X}" for letter in text) + '"' + tag,
    st.text(max_size=4),
    st.sampled_from(["", "@en", "@zh-Hans", "@es-a"]),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["skos:Concept", "owl:Class"]),
    st.lists(st.tuples(NODES, LINKS, NODES) | st.tuples(NODES, NAMES, TEXTS)),
)
def test_skos_file_is_canonical_and_loads_back_equal(turtle, tmp_path, kind, triples):
    lines = [f"{node} a {kind} ." for node in (":a", ":b", ":c", ":z", "<http://example.org/e f>")]
    lines += (" ".join(triple) + " ." for triple in triples)
    vocabulary = turtle("\n".join(lines))
    write_skos(vocabulary, first := tmp_path / "first.ttl.gz")
    write_skos(turtle("\n".join(reversed(lines))), second := tmp_path / "second.ttl.gz")
    assert first.read_bytes() == second.read_bytes()
    again = load_vocabulary(first)
    assert (again.concepts, again.deprecated, again.digest) == (
        vocabulary.concepts,
        vocabulary.deprecated,
        vocabulary.digest,
    )
