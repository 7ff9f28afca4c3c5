"""The same ranker on vocabularies that it has never seen."""

import pytest

from semanno import Annotator, Paper

SKOS = """
@prefix : <https://example.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
:finance a skos:Concept ; skos:prefLabel "finance"@en .
:loans a skos:Concept ; skos:prefLabel "loans"@en, "Kredite"@de ; skos:broader :finance .
:money-bank a skos:Concept ; skos:prefLabel "banks"@en ; skos:broader :finance .
:rivers a skos:Concept ; skos:prefLabel "rivers"@en .
:river-bank a skos:Concept ; skos:prefLabel "banks"@en ; skos:broader :rivers .
:flood a skos:Concept ; skos:prefLabel "flood risk"@en, "洪水风险"@zh ; skos:broader :rivers .
:sediment a skos:Concept ; skos:prefLabel "Transport and deposition of sediment"@en ; skos:broader :rivers .
:aids a skos:Concept ; skos:prefLabel "AIDS"@en .
:ice a skos:Concept ; skos:prefLabel "sea ice"@en, "海冰"@zh .
:glacier a skos:Concept ; skos:prefLabel "glaciers"@en ; <http://www.w3.org/2002/07/owl#deprecated> true ;
    <http://purl.org/dc/terms/isReplacedBy> :land-ice .
:land-ice a skos:Concept ; skos:prefLabel "land ice"@en .
:china a skos:Concept ; skos:prefLabel "China"@en, "中国"@zh .
"""


@pytest.fixture(scope="module")
def topics(tmp_path_factory):
    file = tmp_path_factory.mktemp("vocabulary") / "small.ttl"
    file.write_text(SKOS, encoding="utf-8")
    annotator = Annotator(file)
    return lambda text: [t.iri.rpartition("/")[2] for t in annotator.annotate(Paper(abstract=text)).topics]


@pytest.mark.parametrize(
    ("text", "meant", "other"),
    [
        (
            "After the rain, the stream eroded its muddy banks and water covered the valley.",
            "river-bank",
            "money-bank",
        ),
        (
            "Banks raised interest rates, and investors moved their savings into bonds.",
            "money-bank",
            "river-bank",
        ),
    ],
)
def test_homonyms_are_told_apart(topics, text, meant, other):
    assert meant in topics(text)
    assert other not in topics(text)


def test_a_descriptive_label_is_found_without_being_quoted(topics):
    assert "sediment" in topics(
        "We model how sediments are transported downstream and deposited as sand and silt."
    )


def test_a_label_in_capitals_is_an_acronym(topics):
    assert "aids" in topics("Deaths from AIDS fell.")
    assert "aids" not in topics("Good software aids teaching.")


def test_labels_of_every_language_are_found(topics):
    assert "loans" in topics("Die Zinsen für Kredite steigen.")
    assert {"flood", "china"} <= set(topics("本文评估中国的洪水风险。"))


def test_a_chinese_label_is_not_found_inside_other_words(topics):
    assert "china" not in topics("发展中国家的洪水风险很高。")
    assert "ice" in topics("北极海冰的变化")


def test_a_replaced_concepts_label_finds_its_successor(topics):
    assert topics("Glaciers are retreating in the Alps.")[0] == "land-ice"
