import msgspec
import pytest

from semanno.errors import SemannoError
from semanno.vocabulary import Rule, apply_rules, compare_vocabularies, load_vocabulary, make_rule
from semanno.vocabulary.skos import write_skos

HEADER = "id,label,parent,synonyms,replaced by\n"
OLD = (
    HEADER + "1,earth\n2,sea,1,main\n3,tide,2\n4,wave,2,swell\n5,ebb,3\n6,surf,4\n"
    "7,foam,4\n8,air,1\n9,wave,8\n10,fog,8\n"
)
NEW = HEADER + (
    "1,earth\n20,ocean,1,sea|main\n3,tides,20\n5,ebb,,,50\n50,low tide,,,51\n51,low water,3\n"
    "6,surf,,,60|61\n60,breaker,20\n61,spray,20\n7,foam,,,61\n8,air,1\n9,wave,8\n10,fog,20\n"
)


def labels(concepts):
    return sorted(concept.label for concept in concepts)


def pairs(changes):
    return {old.label: new.label for old, new in changes}


def test_comparison(load):
    old, new = load(OLD), load(NEW)
    changes = compare_vocabularies(old, new)
    assert labels(changes.added) == ["breaker"]
    assert labels(changes.removed) == ["sea", "wave"]
    assert labels(changes.deprecated) == ["ebb", "foam", "surf"]
    assert pairs(changes.replaced) == {"sea": "ocean", "ebb": "low water", "foam": "spray"}
    assert pairs(changes.relabelled) == pairs(changes.replaced) | {"tide": "tides"}
    assert pairs(changes.moved) == {"fog": "fog", "foam": "spray"}
    # The wave in the air was there before, so it is no heir to the wave in the sea.
    assert {loss.old.label: labels(loss.candidates) for loss in changes.lost} == {
        "wave": [],
        "surf": ["breaker", "spray"],
    }
    assert changes.mapping.keys() == old.numbers.keys() - {loss.old.iri for loss in changes.lost}
    assert not any(compare_vocabularies(old, old).counts().values())


def test_a_cycle_of_replacements_ends(load):
    changes = compare_vocabularies(load(HEADER + "1,a\n"), load(HEADER + "1,a,,,2\n2,b,,,1\n3,c\n"))
    assert [loss.reason for loss in changes.lost] == ["its replacement is not in the vocabulary"]


def test_excluding_a_concept_moves_its_children_up(load, outline):
    old = load(OLD)
    ruled = apply_rules(old, [make_rule(old, "exclude-concept", name) for name in ("sea", "tide")]).vocabulary
    assert outline(ruled)["ebb"] == ["earth"]
    assert (len(ruled), len(old)) == (8, 10)
    assert ruled.digest != old.digest == apply_rules(old, []).vocabulary.digest


def test_excluding_a_branch(load):
    old = load(OLD)
    ruled = apply_rules(old, [make_rule(old, "exclude-branch", "sea")]).vocabulary
    assert labels(ruled.concepts) == ["air", "earth", "fog", "wave"]


def test_an_excluded_preferred_label_is_shown_but_not_matched(load, tmp_path):
    old = load(OLD)
    rules = [
        make_rule(old, "exclude-label", label="SEA"),
        make_rule(old, "exclude-label", "sea", label="main"),
        make_rule(old, "add-synonym", "sea", label="海", language="zh"),
    ]
    stored = msgspec.json.decode(msgspec.json.encode(rules), type=list[Rule])
    ruled = apply_rules(old, stored)
    sea = ruled.vocabulary.concept("海")
    assert (sea.label, [label.text for label in sea.labels], ruled.idle) == ("sea", ["海"], [])
    write_skos(ruled.vocabulary, tmp_path / "ruled.ttl")
    assert load_vocabulary(tmp_path / "ruled.ttl").digest == ruled.vocabulary.digest


@pytest.mark.parametrize(
    ("action", "concept", "label", "message"),
    [
        ("exclude-concept", "wave", "", "names 2 concepts"),
        ("exclude-concept", "fogg", "", "Did you mean 'fog'"),
        ("exclude-branch", "earth", "", "every concept"),
        ("exclude-label", "fog", "fog", "only label"),
        ("exclude-label", "", "mist", "no concept has that label"),
        ("add-synonym", "sea", "main", "already"),
        ("add-synonym", "sea", " ", "needs a label"),
    ],
)
def test_rules_are_checked(load, action, concept, label, message):
    with pytest.raises(SemannoError, match=message):
        make_rule(load(OLD), action, concept, label=label)


def test_rules_survive_an_update(load):
    old, new = load(OLD), load(NEW)
    rules = [
        make_rule(old, "add-synonym", "sea", label="brine"),
        make_rule(old, "exclude-concept", "ebb"),
        make_rule(old, "exclude-concept", "surf"),
        make_rule(old, "exclude-label", label="swell"),
    ]
    ruled = apply_rules(new, rules, previous=old)
    assert ruled.vocabulary.concept("brine").label == "ocean"
    assert ruled.vocabulary.lookup("low water") is None
    assert [before for before, _ in ruled.followed] == rules[:2]
    assert {rule for rule, _ in ruled.idle} == set(rules[2:])
    assert apply_rules(new, ruled.rules).vocabulary.digest == ruled.vocabulary.digest


def test_an_exclusion_does_not_spread_to_the_concept_that_absorbed_its_own(load):
    old, new = load(HEADER + "1,sea\n2,foam,1\n"), load(HEADER + "1,sea\n2,foam,,,1\n")
    ruled = apply_rules(new, [make_rule(old, "exclude-concept", "foam")], previous=old)
    assert labels(ruled.vocabulary.concepts) == ["sea"]
    assert "merged into" in ruled.idle[0][1]
