import pytest

from semanno.text.spelling import normal_form, stem


@pytest.mark.parametrize(
    "spellings",
    [
        "network networks Networks NETWORKS",
        "ontology ontologies",
        "cache caches",
        "approach approaches",
        "analysis analyses",
        "database databases",
        "class classes",
        "virus viruses",
        "bias biases",
        "movie movies",
        "matrix matrices",
        "GPU GPUs",
        "visualisation visualizations",
        "optimised optimized",
        "behavioural behavioral",
        "neighbourhoods neighborhood",
        "centre centers",
        "fibres fiber",
        "modelling modeling",
        "dialogue dialogs",
        "palaeoclimate paleoclimate",
        "Bézier bezier Be\u0301zier",
        "classiﬁer classifier classi\u00adfier",
    ],
)
def test_spellings_of_one_word_share_a_form(spellings):
    assert len({normal_form(word)[0] for word in spellings.split()}) == 1


@pytest.mark.parametrize("pair", ["news new", "GPS GPs", "four for", "filling filing", "rise rize", "its it"])
def test_different_words_stay_apart(pair):
    assert len({normal_form(word)[0] for word in pair.split()}) == 2


def test_plurals_are_marked():
    assert [normal_form(word)[1] for word in ("graphs", "graph", "analysis", "SVMs")] == [
        True,
        False,
        False,
        True,
    ]


def test_a_stem_joins_word_classes():
    assert stem("classification") == stem("classify") == stem("classifier") != stem("class")
