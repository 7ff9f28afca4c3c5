import pytest

from semanno.categories import Examples, Trainer
from semanno.papers import Paper, paper_from_text
from semanno.review import Matching, Report, read_conference
from semanno.review.affinity import Affinity
from semanno.review.conference import EXAMPLE
from semanno.review.records import Reviewer, Submission


@pytest.fixture(scope="module")
def example(annotator):
    conference = read_conference(EXAMPLE)
    return Matching(
        conference,
        affinity=lambda: Affinity(conference.submissions, conference.reviewers, annotator=annotator),
    )


def test_experts_get_their_papers_with_reasons(example):
    report = Report(example, example.assign())
    best = report.matches(example.conference.paper_place("10"))[0]
    assert best.reviewer.name == "Kaito Mori"
    assert "Vision" in best.topics
    assert best.nearest[0] == "Multi-Object Tracking in Crowded Video"
    assert example.conference.submissions[next(iter(report.means))].id == "17"
    assert "quantum computing" in [thin.topic for thin in report.thin_topics(count=3)]


def test_keywords_alone_give_sensible_papers_and_nothing_gives_nothing(example):
    conference, scores = example.conference, example.affinity.scores()
    assert conference.submissions[scores[:, conference.reviewer_place("Noa Adler")].argmax()].id == "14"
    assert not scores[:, conference.reviewer_place("Otto Brandt")].any()


def test_reviewers_for_one_abstract(example):
    [(best, _, why)] = example.affinity.suggest(paper_from_text("Machine translation of rare dialects"), 1)
    assert example.conference.reviewers[best].name == "Dana Kovač"
    assert any("machine translation" in topic for topic in why.topics)


def test_a_committee_of_which_nothing_is_known(annotator):
    affinity = Affinity([Submission(id="1", title="A")], [Reviewer(id="r")], annotator=annotator)
    assert (affinity.scores().tolist(), affinity.explain(0, 0)) == ([[0]], ([], []))


def test_categories_count_and_submissions_reach_no_shared_cache(annotator, tmp_path, monkeypatch):
    monkeypatch.setenv("SEMANNO_CACHE", str(tmp_path / "shared"))
    words = {
        "Wet": ["rivers", "lakes", "oceans", "rain", "floods"],
        "Dry": ["deserts", "dunes", "sand", "drought", "dust"],
    }
    classifier = Trainer(
        Examples.of(
            Paper(title=f"A study of {word}", categories=(label,)) for label in words for word in words[label]
        )
    ).train("places")
    before = {file: file.read_bytes() for file in (tmp_path / "shared").rglob("*.sqlite")}
    papers = [Submission(id="1", title="Floods of rivers")]
    members = [Reviewer(id="r", keywords=("oceans and lakes",))]
    plain = Affinity(papers, members, annotator=annotator)
    affinity = Affinity(papers, members, annotator=annotator, classifier=classifier, cache=tmp_path / "own")
    assert affinity.scores() > plain.scores()
    assert "Wet" in affinity.explain(0, 0).topics
    assert before
    assert before == {file: file.read_bytes() for file in (tmp_path / "shared").rglob("*.sqlite")}
    assert list((tmp_path / "own").iterdir())
