from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from semanno.errors import SemannoError
from semanno.review import Conference, Decisions, ImpossibleError, Matching, Report, Rules
from semanno.review.records import Link, Person, Reviewer, Scores, Submission, Upload


def conference_of(
    seed=0, *, papers=12, reviewers=6, links=(), paper=lambda n: {}, reviewer=lambda n: {}, scores=None
):
    submissions = [Submission(id=f"p{n}", **paper(n)) for n in range(papers)]
    members = [Reviewer(id=f"r{n}", **reviewer(n)) for n in range(reviewers)]
    scores = np.random.default_rng(seed).random((papers, reviewers)) if scores is None else scores
    given = Scores([s.id for s in submissions], [m.id for m in members], scores.astype("<f4").tobytes())
    links = [Link(*link) for link in links]
    return Conference(
        [Upload(name="f", submissions=submissions, reviewers=members, links=links, scores=given)]
    )


def loads(assignment):
    return Counter(reviewer for _, reviewer in assignment.pairs)


def test_by_default_loads_are_as_even_as_is_possible():
    assert set(loads(Matching(conference_of()).assign()).values()) == {6}


def test_roles_tracks_single_papers_and_single_loads():
    conference = conference_of(
        reviewers=8,
        paper=lambda n: {"track": "Short" if n < 4 else "Long"},
        reviewer=lambda n: {
            "role": "senior PC member" if n > 5 else "PC member",
            "tracks": ("short",) * (n == 0),
        },
    )
    rules = Rules(per_paper=2, per_role={"Senior": 1}, reviews={"p5": 4}, loads={"r1": 1}, min_load=2)
    assignment = Matching(conference, rules).assign()
    assert sorted(p for p, r in assignment.pairs if r in ("r6", "r7")) == sorted(f"p{n}" for n in range(12))
    assert Counter(p for p, _ in assignment.pairs) == {f"p{n}": 5 if n == 5 else 3 for n in range(12)}
    assert {p for p, r in assignment.pairs if r == "r0"} <= {"p0", "p1", "p2", "p3"}
    assert loads(assignment)["r1"] == 1
    with pytest.raises(SemannoError, match=r"No reviewer has the role “boss”. The roles are: PC member"):
        Matching(conference, Rules(per_role={"boss": 1})).assign()


def test_the_panel_rules_know_authors_and_institutions():
    conference = conference_of(
        papers=2,
        reviewers=4,
        paper=lambda n: {"authors": (Person(account=f"~{n}"),)},
        reviewer=lambda n: {"account": f"~{n}", "affiliation": "Fir University" if n in (1, 2) else ""},
        scores=np.array([[0, 0.9, 0.8, 0.1], [0.9, 0, 0.5, 0.1]]),
    )

    def pairs(**rules):
        return Matching(conference, Rules(max_load=2, fair=False, **rules)).assign().pairs

    assert pairs(per_paper=1) == [("p0", "r1"), ("p1", "r0")]
    assert pairs(per_paper=1, no_mutual_reviews=True) == [("p0", "r2"), ("p1", "r0")]
    assert pairs(per_paper=2, mixed_institutions=True)[:2] == [("p0", "r1"), ("p0", "r3")]


def test_an_unscored_pair_comes_after_any_scored_one_unless_the_reviewer_bid_for_it():
    def report(*links):
        scores = np.array([[np.nan, -0.5, -0.9]])
        matching = Matching(
            conference_of(papers=1, reviewers=3, scores=scores, links=links), Rules(per_paper=1)
        )
        return Report(matching, matching.assign())

    assert (report().places, report().unscored) == ([(0, 1)], [])
    assert [match.reviewer.id for match in report().alternatives(0)] == ["r2", "r0"]
    [match] = report(("bid", "p0", "r0", 1)).unscored
    assert (match.reviewer.id, match.score, match.is_scored) == ("r0", 0.3, False)


def test_a_locked_conflict_is_refused_and_a_small_load_gets_advice():
    conference = conference_of(links=[("conflict", "p1", "r1")])
    with pytest.raises(ImpossibleError, match="r1 on p1"):
        Matching(conference, decisions=Decisions(locked=frozenset({("p1", "r1")}))).assign()
    with pytest.raises(ImpossibleError, match="A maximum load of 6 would be enough"):
        Matching(conference, Rules(max_load=4)).assign()


@given(st.integers(0, 999))
def test_a_top_up_changes_nothing_else(seed):
    matching = Matching(conference_of(seed, papers=20, reviewers=9))
    before = matching.assign()
    without = matching.under(Rules(loads={"r3": 0}), Decisions())
    assert matching.holds(before)
    assert not without.holds(before)
    after = without.top_up(before)
    assert without.holds(after)
    assert set(before.pairs) - set(after.pairs) == {pair for pair in before.pairs if pair[1] == "r3"}


def test_a_swap_at_full_loads_is_an_exchange():
    matching = Matching(conference_of(), Rules(max_load=6))
    before = matching.assign()
    leaving, coming = before.pairs[0][1], Report(matching, before).alternatives(0)[0].reviewer.id
    after = matching.swap(before, "p0", leaving, coming)
    assert matching.holds(after)
    assert ("p0", coming) in after.pairs
    assert ("p0", leaving) not in after.pairs
    assert len(set(after.pairs) - set(before.pairs)) == 2


@given(st.integers(0, 999), st.sampled_from([None, 7]))
def test_what_a_chair_sees_does_not_depend_on_who_suits_their_conflicts(seed, max_load):
    seen, unseen = [], set()
    scores = np.random.default_rng(seed).random((12, 6))
    for favourites in ([1, 2, 3], [3, 4, 5]):
        scores[0] = np.isin(range(6), favourites)
        conference = conference_of(links=[("conflict", "p0", "r0")], scores=scores)
        matching = Matching(conference, Rules(chair="r0", max_load=max_load))
        assignment = matching.assign()
        assert matching.holds(assignment)
        assert not assignment.counts_tell
        report = Report(matching, assignment)
        seen.append((report.places, report.loads))
        assert Report(matching, assignment, for_co_chair=True).places == [(0, r) for r in favourites]
        unseen |= {p for p, _ in report.places}
    assert seen[0] == seen[1]
    assert 0 not in unseen


def test_a_chair_is_told_when_counting_would_tell_and_errors_hide_their_papers():
    conference = conference_of(links=[("conflict", "p0", "r0"), ("locked", "p0", "r4")])
    rules = Rules(chair="r0", max_load=6)
    assert Matching(conference, rules).assign().counts_tell
    with pytest.raises(ImpossibleError) as error:
        Matching(conference, replace(rules, reviews={"p0": 6}, max_load=9)).assign()
    assert "p0" not in str(error.value)
    with pytest.raises(SemannoError, match="co-chair"):
        Matching(conference, rules).visible_place("p0")


def test_a_chair_need_not_be_on_the_committee():
    authors = [
        Person(name="Mia Öst"),
        Person(email="al@fir.edu"),
        Person(affiliation="Yew Lab"),
        Person(name="Jo Kay"),
    ]
    conference = conference_of(papers=4, paper=lambda n: {"authors": (authors[n],)})
    assert Matching(conference, Rules(chair="Mia Ost mia@fir.edu (Yew Lab)")).hidden.tolist() == [1, 1, 1, 0]
