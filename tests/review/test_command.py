import csv
import io
import json

from semanno.cli import review_assign
from semanno.review.conference import EXAMPLE
from semanno.review.writing import FORMATS
from tests.review.systems import written

FILES = {
    "s.csv": "paper,reviewer,score\n1,a,0.9\n1,b,0.8\n1,c,0.1\n2,a,0.7\n2,b,0.2\n2,c,0.3\n",
    "c.csv": "paper,reviewer\n2,a\n",
}


def test_assigning_from_scores(semanno, tmp_path):
    written(tmp_path, FILES)
    done = semanno("review", "assign", "--scores", "s.csv", "--conflicts", "c.csv", "--per-paper", 1)
    assert (done.returncode, done.stdout) == (0, "paper,reviewer,score\n1,a,0.9\n2,c,0.3\n")
    failed = semanno(
        "review", "assign", "--scores", "s.csv", "--per-paper", 3, "--max-load", 1, "-o", "out.csv"
    )
    assert failed.returncode == 1
    assert "A maximum load of 2 would be enough" in failed.stderr
    assert not (tmp_path / "out.csv").exists()


def test_a_pair_without_a_score_is_a_last_resort_and_is_named(semanno, tmp_path):
    written(tmp_path, {"s.csv": "paper,reviewer,score\n1,a,0.9\n1,b,0.1\n2,a,0.2\n"})
    assign = ("review", "assign", "--scores", "s.csv", "--per-paper")
    done = semanno(*assign, 1, "--best-total")
    assert done.stdout == "paper,reviewer,score\n1,b,0.1\n2,a,0.2\n"
    assert "no score" not in done.stderr
    done = semanno(*assign, 2, "--format", "jsonl")
    assert [json.loads(line)["scored"] for line in done.stdout.splitlines()] == [True, True, True, False]
    assert done.returncode == 0
    assert done.stderr.endswith("may avoid them:\n  2  b\n")


def test_a_chairs_conflicts_go_to_another_file_and_skipped_rows_change_the_status(semanno, tmp_path):
    written(tmp_path, FILES | {"c.csv": "paper,reviewer\n2,a\n9,a\n"})
    options = "--scores s.csv --conflicts c.csv --per-paper 1 --chair a --co-chair-output theirs.csv"
    done = semanno("review", "assign", *options.split())
    assert (done.returncode, done.stdout) == (3, "paper,reviewer,score\n1,a,0.9\n")
    assert (tmp_path / "theirs.csv").read_text() == "paper,reviewer,score\n2,c,0.3\n"


def test_affinity_of_reviewers_with_papers_leaves_nothing_behind(semanno, tmp_path):
    reviewers = [
        {"id": "x", "name": "Al Fry", "papers": [{"title": "Query optimization in databases"}]},
        {"id": "y", "papers": [{"title": "Image segmentation", "year": 2020}]},
    ]
    files = {
        "r.jsonl": "\n".join(map(json.dumps, reviewers)),
        "p.jsonl": '{"id": 5, "title": "Faster SQL joins"}',
    }
    written(tmp_path, files)
    done = semanno("review", "affinity", "--submissions", "p.jsonl", "--reviewers", "r.jsonl")
    x, y = csv.DictReader(io.StringIO(done.stdout))
    assert (x["paper"], x["reviewer"], y["reviewer"]) == ("5", "x", "y")
    assert float(x["score"]) > float(y["score"])
    assert {file.name for file in tmp_path.iterdir()} == set(files)


def test_conflicts_are_listed_after_what_could_not_be_checked(semanno):
    done = semanno("review", "conflicts", EXAMPLE)
    assert "12,bo@south.example,Same institution: South Institute" in done.stdout
    assert "only bids guide what they get: Otto Brandt" in done.stderr


def test_the_command_offers_every_format():
    assert set(review_assign._FORMATS) == set(FORMATS)


def test_a_mistyped_chair_is_refused_rather_than_shown_everything(semanno, tmp_path):
    (tmp_path / "scores.csv").write_text("paper,reviewer,score\n1,Cy Tan,1\n")
    run = semanno(
        "review",
        "assign",
        "--scores",
        "scores.csv",
        "--per-paper",
        1,
        "--chair",
        "Cy Tann",
        "--co-chair-output",
        "co.csv",
    )
    assert (run.returncode, run.stdout) == (1, "")
    assert "No reviewer or author is called Cy Tann" in run.stderr


def test_two_scores_for_one_pair_are_refused(semanno, tmp_path):
    (tmp_path / "scores.csv").write_text("paper,reviewer,score\n1,a,0.2\n1,a,0.9\n")
    assert "two different scores" in semanno("review", "assign", "--scores", "scores.csv").stderr
