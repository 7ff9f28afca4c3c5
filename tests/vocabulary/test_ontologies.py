import sys

import pytest

from semanno.errors import SemannoError
from semanno.vocabulary import Label

OBO = "http://purl.obolibrary.org/obo/"
TOPICS = "https://cso.kmi.open.ac.uk/topics/"
CSO = "http://cso.kmi.open.ac.uk/schema/cso#"


def protege(base, mark):
    """Two classes labelled "drought", one of them under two parents."""
    labels = {
        "Hazard": {"zh": "灾害"},
        "Impact": {},
        "D1": {"en": "drought", "zh": "干旱"},
        "D2": {"en": "drought"},
    }
    axioms = [f'<Declaration><Class IRI="{mark}{name}"/></Declaration>' for name in labels]
    for child, parent in (("D1", "Hazard"), ("D1", "Impact"), ("D2", "Impact")):
        axioms.append(f'<SubClassOf><Class IRI="{mark}{child}"/><Class IRI="{mark}{parent}"/></SubClassOf>')
    axioms += (
        f'<AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/><IRI>{mark}{name}</IRI>'
        f'<Literal xml:lang="{language}">{text}</Literal></AnnotationAssertion>'
        for name, texts in labels.items()
        for language, text in texts.items()
    )
    return f"""<?xml version="1.0"?>
        <!DOCTYPE Ontology [<!ENTITY rdfs "http://www.w3.org/2000/01/rdf-schema#">]>
        <Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="{base}" ontologyIRI="{base}">
        <Prefix name="rdfs" IRI="&rdfs;"/>{"".join(axioms)}</Ontology>"""


@pytest.mark.parametrize(("base", "mark"), [("http://example.org/c", "#"), ("http://example.org/c/", "")])
def test_owl_xml_in_two_languages_with_homonyms(load, base, mark):
    climate = load(protege(base, mark))
    first, second, hazard, impact = climate.concepts
    assert (first.iri, first.label, first.label_in("zh")) == (f"{base}{mark}D1", "drought", "干旱")
    assert (first.broader, second.broader) == ((hazard.iri, impact.iri), (impact.iri,))
    assert hazard.preferred == (Label("Hazard"), Label("灾害", "zh"))
    with pytest.raises(SemannoError, match=r"names 2 concepts.*under Hazard and Impact"):
        climate.concept("drought")


def test_owl_xml_without_the_extra(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "owlready2.owlxml_2_ntriples", None)
    with pytest.raises(SemannoError, match=r"extra `owlxml`.*pip install .owlready2"):
        load(protege("http://example.org/c", "#"))


def test_owl_classes(turtle, outline):
    ontology = turtle("""
        :Ice a owl:Class ; rdfs:subClassOf owl:Thing ; obo:hasExactSynonym "frozen water" ;
            obo:hasNarrowSynonym "rime" ; obo:hasBroadSynonym "solid" ; obo:hasRelatedSynonym "cold" .
        :Sea a owl:Class .
        :c1 a owl:Class ; rdfs:label "SeaIce" ; owl:equivalentClass
            [ a owl:Class ; owl:intersectionOf ( :Ice [ owl:onProperty :on ; owl:someValuesFrom :Sea ] ) ] .
        :Floe a owl:Class ; rdfs:subClassOf obo:ObsoleteClass ; obo:consider :c1 .
    """)
    assert outline(ontology) == {"Ice": [], "Sea": [], "SeaIce": ["Ice"]}
    assert [label.text for label in ontology.concept("ice").labels] == ["Ice", "frozen water", "rime"]
    assert ontology.concept("sea ice").related == ("http://example.org/Sea",)
    assert [old.consider for old in ontology.deprecated] == [("http://example.org/c1",)]


def test_obo(load, outline):
    ontology = load(r"""format-version: 1.4
data-version: 7
ontology: sea

[Term]
id: SEA:1
name: ice ! a comment
alt_id: SEA:9
def: "Water that is \"hard\"." [a:b]
synonym: "rime" NARROW []
synonym: "solid" BROAD []

[Term]
id: SEA:2
name: sea ice
is_a: SEA:1 {source="x"} ! ice

[Term]
id: SEA:3
name: floe
is_obsolete: true
replaced_by: SEA:2

[Typedef]
id: part_of
name: part of
""")
    assert outline(ontology) == {"ice": [], "sea ice": ["ice"]}
    ice = ontology.concept(OBO + "SEA_1")
    assert (ice.alternative, ice.definition) == ((Label("rime"),), 'Water that is "hard".')
    assert [ontology.successors(OBO + old) for old in ("SEA_3", "SEA_9")] == [[OBO + "SEA_2"], [ice.iri]]
    assert (ontology.scheme.iri, ontology.scheme.version) == (OBO + "sea.owl", "7")
    with pytest.raises(SemannoError, match=r"line 2: This \[Term\] has no id"):
        load("format-version: 1.2\n[Term]\nname: ice\n")


def test_csos_three_formats_agree(load, outline):
    names = {"web": "web", "tcp/ip": "tcp%2Fip", "tcp ip": "tcp_ip"}
    old = [f'"{name}";rdfs:label;"{name}"' for name in names]
    old += ['web;klink:broaderGeneric;"tcp ip"', '"tcp ip";klink:primaryLabel;tcp/ip']
    web, slash, space = (f"<{TOPICS}{name}>" for name in names.values())
    links = [(web, f"<{CSO}superTopicOf>", space), (space, f"<{CSO}preferentialEquivalent>", slash)]
    links += (
        (t, "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>", f"<{CSO}Topic>") for t in (web, slash, space)
    )
    labels = [
        (f"<{TOPICS}{end}>", "<http://www.w3.org/2000/01/rdf-schema#label>", n) for n, end in names.items()
    ]
    table = ['"{}","{}","{}"'.format(*row) for row in links] + [
        '"{}","{}","{}"@en .'.format(*row) for row in labels
    ]
    triples = ["{} {} {} .".format(*row) for row in links] + ['{} {} "{}" .'.format(*row) for row in labels]

    versions = [load("\n".join(lines), file="CSO.9.1.txt") for lines in (old, table, triples)]
    assert len({version.digest for version in versions}) == 1
    assert outline(versions[0]) == {"tcp/ip": ["web"], "web": []}
    assert (versions[0].concept("tcp ip").iri, versions[0].scheme.version) == (TOPICS + "tcp%2Fip", "9.1")
