import gzip
from pathlib import Path

import pytest

from scripts.build_climate import NAMESPACE, concepts_of, turtle_of
from semanno.annotate import Annotator
from semanno.errors import SemannoError
from semanno.papers import read_papers
from semanno.vocabulary import Label, load_vocabulary

ROOT = Path(__file__).parent.parent
BRANCHES = {
    "physical science basis",
    "impacts, adaptation and vulnerability",
    "climate change mitigation",
    "climate change negotiations",
    "capacity building",
}
EXAMPLE_TOPICS = {
    "invented-en-1": {"ice shelf", "basal melting", "sea level rise", "West Antarctic Ice Sheet"},
    "invented-en-2": {"heatwave", "urban heat island", "heat-related mortality", "green roof"},
    "invented-en-3": {"carbon leakage", "carbon border adjustment", "steel industry"},
    "invented-en-4": {"loss and damage", "small island developing states", "climate finance"},
    "invented-zh-1": {"permafrost thaw", "soil organic carbon", "Tibetan Plateau", "alpine meadow"},
    "invented-zh-2": {"El Niño", "East Asian summer monsoon", "extreme precipitation"},
    "invented-zh-3": {"carbon neutrality", "power system", "emissions trading"},
    "invented-zh-4": {"drought", "food security", "smallholder farmers", "North China Plain"},
}


@pytest.fixture(scope="module")
def climate():
    return load_vocabulary("climate")


@pytest.fixture(scope="module")
def climate_annotator():
    return Annotator("climate", top=20)


@pytest.fixture
def build(tmp_path):
    def concepts_by_label(outline):
        (tmp_path / "outline.txt").write_text(outline, encoding="utf-8")
        return {concept.label: concept for concept in concepts_of(tmp_path)}

    return concepts_by_label


def named(annotated):
    return {topic.label for topic in annotated.topics if topic.named}


def test_the_shipped_file_equals_a_fresh_build():
    shipped = gzip.decompress((ROOT / "ontologies" / "climate.ttl.gz").read_bytes())
    is_fresh = shipped == turtle_of(concepts_of(ROOT / "ontologies" / "climate"))  # Too long for a diff.
    assert is_fresh, "Run python scripts/build_climate.py"


def test_the_five_branches_are_the_only_top_concepts(climate):
    assert {concept.label for concept in climate.concepts if not concept.broader} == BRANCHES
    assert all(climate.branch(branch).sum() > 100 for branch in BRANCHES)


def test_every_concept_has_an_english_and_a_chinese_preferred_label(climate):
    assert {tuple(label.language for label in c.preferred) for c in climate.concepts} == {("en", "zh")}


def test_related_links_go_both_ways_and_never_to_an_ancestor(climate):
    assert climate.related.nnz > 0
    assert (climate.related != climate.related.T).nnz == 0
    assert climate.related.multiply(climate.ancestors).nnz == 0


def test_the_scheme_says_who_wrote_it(climate):
    assert "Model-written" in climate.scheme.credit
    assert "not the CCO" in climate.scheme.credit


def test_the_example_papers_get_their_topics(climate_annotator):
    papers = read_papers(ROOT / "examples" / "climate")
    found = {annotated.paper.id: named(annotated) for annotated in climate_annotator.stream(papers)}
    assert {paper: topics & EXAMPLE_TOPICS[paper] for paper, topics in found.items()} == EXAMPLE_TOPICS


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("A weaker AMOC cools Europe", "Atlantic Meridional Overturning Circulation"),
        ("Paleoclimate of the Sahel", "palaeoclimate"),
        ("Crop yields under RCP 8.5", "RCP8.5"),
        ("Cap-and-trade in California", "emissions trading"),
        ("全球增温与海洋酸化", "global warming"),
        ("碳关税对出口的影响", "carbon border adjustment"),
    ],
)
def test_synonyms_and_variants_name_their_concept(climate_annotator, text, topic):
    assert topic in named(climate_annotator.annotate(text))


def test_an_outline_gives_labels_parents_and_links(build):
    concepts = build(
        "# A comment\n"
        "ice | 冰\n"
        "  sea ice; frozen sea | 海冰; 海上冰 | < ocean; ~ albedo; = marine-ice\n"
        "\n"
        "ocean | 海洋\n"
        "albedo | 反照率\n"
    )
    sea_ice = concepts["sea ice"]
    assert sea_ice.iri == NAMESPACE + "marine-ice"
    assert sea_ice.preferred == (Label("sea ice", "en"), Label("海冰", "zh"))
    assert sea_ice.alternative == (Label("frozen sea", "en"), Label("海上冰", "zh"))
    assert sea_ice.broader == (NAMESPACE + "ice", NAMESPACE + "ocean")
    assert concepts["albedo"].related == (sea_ice.iri,)
    assert concepts["ocean"].broader == ()


@pytest.mark.parametrize(
    ("second_line", "message"),
    [
        ("Sea-ices | 浮冰", "outline.txt:2: the label 'Sea-ices' is already at outline.txt:1"),
        ("pack ice | 海冰", "the label '海冰' is already"),
        ("pack ice | 浮冰 | = sea-ice", "the slug 'sea-ice' is already"),
        ("pack ice | 浮冰 | = Pack Ice", "is no slug"),
        ("pack ice | 浮冰 | < ocean", "no concept has the preferred English label 'ocean'"),
        ("pack ice | 浮冰 | ~ ocean", "no concept has the preferred English label 'ocean'"),
        ("pack ice | 浮冰 | < pack ice", "their own ancestors"),
        ("pack ice | 浮冰 | sea ice", "start 'sea ice' with one of"),
        ("pack ice", "has no Chinese label"),
        ("pack ice | < sea ice", "has no Chinese label"),
        ("| 浮冰", "write the line as"),
        ("    pack ice | 浮冰", "indent by 2 spaces"),
    ],
)
def test_a_faulty_outline_is_refused(build, second_line, message):
    with pytest.raises(SemannoError, match=message):
        build(f"sea ice | 海冰\n{second_line}\n")
