"""Reviewer assignment: expertise loss, the solver beside a bare OR-Tools call, and a very large problem.

python benchmarks/review.py expertise DATA    DATA has submissions.jsonl, reviewers.jsonl and ratings.csv
python benchmarks/review.py solver [--papers 1000 --reviewers 500]
python benchmarks/review.py large [--papers 10000 --reviewers 5000]
"""

import argparse
import csv
import tempfile
import time
from itertools import combinations, product
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from ortools.graph.python.min_cost_flow import SimpleMinCostFlow

from benchmarks.measuring import peak_memory
from semanno.evaluation.bootstrap import bootstrap
from semanno.review import read_conference
from semanno.review.solver import Problem, solve

PER_PAPER = 3
# The weights of `nearest` (the rest of 1 goes to `centre`), `words` and `topics` that were tried.
TRIED = list(product((0, 0.25, 0.5, 0.75, 1), (0, 0.25, 0.5, 1), (0.05, 0.1, 0.2)))


def losses(ratings, score_of):
    """Each reviewer's cost and highest cost: two papers in the wrong order cost their gap in rating."""
    rows = {}
    for one, other in combinations(ratings, 2):
        if one["reviewer"] == other["reviewer"]:
            gap = float(one["rating"]) - float(other["rating"])
            wrong = (1 - np.sign(gap * (score_of(one) - score_of(other)))) / 2
            rows[one["reviewer"]] = rows.get(one["reviewer"], 0) + abs(gap) * np.array([wrong, 1])
    return np.array(list(rows.values()))


def tell(name, rows):
    loss = bootstrap(rows, lambda mean: {"loss": mean[0] / mean[1]})["loss"]
    print(f"{name:<58} {loss.value:.3f}  ({loss.low:.3f} to {loss.high:.3f})")


def expertise(data):
    from semanno.review.affinity import WEIGHTS, Affinity

    conference = read_conference(submissions=data / "submissions.jsonl", reviewers=data / "reviewers.jsonl")
    ratings = list(csv.DictReader((data / "ratings.csv").read_text(encoding="utf-8").splitlines()))

    def losses_of(scores):
        papers, members = conference.paper_places, conference.reviewer_places
        return losses(ratings, lambda row: scores[papers[row["paper"]], members[row["reviewer"]]])

    print("Expertise loss, with its 95% interval over reviewers")
    tell("SPECTER+MFR", losses(ratings, lambda row: float(row["specter_mfr"])))
    titles = [replace(r, papers=[replace(p, abstract=None) for p in r.papers]) for r in conference.reviewers]
    with tempfile.TemporaryDirectory() as cache:
        for name, reviewers in (("Abstracts", conference.reviewers), ("Titles alone", titles)):
            affinity = Affinity(conference.submissions, reviewers, cache=Path(cache))
            nearest_only = dict.fromkeys(WEIGHTS, 0) | {"nearest": 1}
            tell(f"{name}: the three nearest papers only", losses_of(affinity.scores(nearest_only)))
            tell(f"{name}: semanno's weights, tuned on this data", losses_of(affinity.scores()))
            weights = (
                WEIGHTS | {"nearest": n, "centre": 1 - n, "words": w, "topics": t} for n, w, t in TRIED
            )
            tried = np.array([losses_of(affinity.scores(each)) for each in weights])
            best_for_others = (tried[..., 0].sum(axis=1, keepdims=True) - tried[..., 0]).argmin(axis=0)
            tell(
                f"{name}: weights chosen on the other reviewers",
                tried[best_for_others, range(tried.shape[1])],
            )


def skewed_scores(papers, reviewers):
    """Cosines of people and papers around topics, which are popular to different degrees on the two sides."""
    random = np.random.default_rng(0)
    topics = random.normal(size=(50, 32)) + 0.5

    def vectors(count, skew):
        shares = np.arange(1, len(topics) + 1) ** -skew
        drawn = topics[random.choice(len(topics), count, p=shares / shares.sum())] + random.normal(
            size=(count, 32)
        )
        return (drawn / np.linalg.norm(drawn, axis=1, keepdims=True)).astype(np.float32)

    scores = vectors(papers, 1.0) @ vectors(reviewers, 0.5).T
    return scores.round(4, out=scores)


def bare_total(scores, load, pairs=None):
    """The optimum over `pairs`, or over all, by one call of OR-Tools."""
    papers, reviewers = scores.shape
    rows, columns = np.nonzero(np.ones(scores.shape, dtype=bool) if pairs is None else pairs)
    flow, sink = SimpleMinCostFlow(), papers + reviewers
    costs = -np.rint(scores[rows, columns] * 1e4).astype(np.int64)
    flow.add_arcs_with_capacity_and_unit_cost(rows, papers + columns, np.ones_like(rows), costs)
    ends = np.broadcast_arrays(np.arange(papers, sink), sink, load, 0)
    flow.add_arcs_with_capacity_and_unit_cost(*map(np.array, ends))
    supplies = [PER_PAPER] * papers + [0] * reviewers + [-PER_PAPER * papers]
    flow.set_nodes_supplies(np.arange(sink + 1), np.array(supplies))
    assert flow.solve() == flow.OPTIMAL
    return -flow.optimal_cost() / 1e4


def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def solved(scores, load):
    """Tells both modes, and gives the best total's pairs and seconds."""
    results = []
    for name, fair in (("best total", False), ("fair", True)):
        chosen, seconds = timed(
            lambda f=fair: solve(Problem.plain(scores, per_paper=PER_PAPER, max_load=load), fair=f)
        )
        means = np.sort(scores.sum(axis=1, where=chosen, dtype=np.float64)) / PER_PAPER
        print(
            f"{name:<12} {seconds:7.2f} s   total {means.sum() * PER_PAPER:.4f}   worst paper {means[0]:.3f}"
            f"   worst 5% {means[: max(len(means) // 20, 1)].mean():.3f}"
        )
        results.append((chosen, seconds))
    return results[0]


def solver(scores, load):
    optimum, bare_seconds = timed(lambda: bare_total(scores, load))
    print(f"{'OR-Tools':<12} {bare_seconds:7.2f} s   total {optimum:.4f}")
    _, seconds = solved(scores, load)
    print(f"The best total takes {seconds / bare_seconds:.2f} times the bare call.")


def large(scores, load):
    chosen, _ = solved(scores, load)
    print(f"Peak memory, with the scores: {peak_memory() / 1e9:.2f} GB")
    # All pairs would not fit in memory, so the reference has semanno's own and each side's best few hundred.
    count = min(300, min(scores.shape) - 1)
    pairs = chosen | (scores >= np.partition(scores, -count, axis=1)[:, [-count]])
    pairs |= scores >= np.partition(scores, -count, axis=0)[[-count]]
    gap = 1 - scores[chosen].sum(dtype=np.float64) / bare_total(scores, load, pairs)
    print(f"Gap to OR-Tools on the best {count} of each paper and reviewer: {gap:.5%}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    tasks = parser.add_subparsers(required=True)
    task = tasks.add_parser("expertise")
    task.add_argument("data", type=Path)
    task.set_defaults(run=expertise)
    for run, papers in ((solver, 1000), (large, 10_000)):
        task = tasks.add_parser(run.__name__)
        task.add_argument("--papers", type=int, default=papers)
        task.add_argument("--reviewers", type=int, default=papers // 2)
        task.set_defaults(run=run)
    options = parser.parse_args()
    if options.run is expertise:
        expertise(options.data)
    else:
        load = -(-options.papers * PER_PAPER // options.reviewers)
        options.run(skewed_scores(options.papers, options.reviewers), load)


if __name__ == "__main__":
    main()
