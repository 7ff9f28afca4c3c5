"""The default method beside CSO Classifier: speed, start-up and memory, on one core.

    python -m benchmarks.annotation DATA_FOLDER [--peer "PYTHON RUNNER"] [--first-run]

The peer's command gets PAPERS.jsonl and OUT.jsonl, and prints JSON with start_s, papers_per_s and peak_mb.
"""

import argparse
import gzip
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import psutil

from benchmarks.measuring import command, seconds
from semanno import Annotator, read_papers

PEER_PAPERS = 400
REPEATS = 3


def sample(data: Path, corpus: str, count: int, folder: Path, *, step: int = 1) -> Path:
    path = folder / f"{corpus}-{count}.jsonl"
    with gzip.open(data / "corpus" / f"{corpus}.jsonl.gz") as lines:
        path.write_bytes(b"".join(islice(lines, 0, count * step, step)))
    return path


def annotate(file: Path) -> tuple[float, float]:
    """The median seconds and peak megabytes, from JSON Lines to JSON Lines with evidence."""
    runs = [command("annotate", file, "-o", file.with_name("out.jsonl")) for _ in range(REPEATS)]
    times, peaks = zip(*runs, strict=True)
    return statistics.median(times), statistics.median(peaks)


def peer(runner: str, file: Path) -> dict[str, float]:
    arguments = [*shlex.split(runner), file, file.with_name("peer.jsonl")]
    return json.loads(subprocess.run(arguments, capture_output=True, check=True).stdout)


def first_run(one: Path, folder: Path) -> None:
    empty = {"SEMANNO_CACHE": str(folder / "cache"), "HF_HOME": str(folder / "hub")}
    start = time.perf_counter()
    arguments = [sys.executable, "-m", "semanno", "annotate", one]
    subprocess.run(arguments, env=os.environ | empty, capture_output=True, check=True)
    print(f"First run with download, on all cores: {time.perf_counter() - start:.0f} s (target: 60)")


def in_python(data: Path) -> None:
    annotator, papers = Annotator(), list(read_papers(data / "corpus/acm.jsonl.gz"))
    streamed = len(papers) / seconds(lambda: sum(1 for _ in annotator.stream(papers)))
    singly = 500 / seconds(lambda: [annotator.annotate(paper) for paper in papers[:500]])
    print(f"From Python: {streamed:,.0f} papers/s as a stream, {singly:,.0f} one at a time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer", help="the command that runs CSO Classifier")
    parser.add_argument("--first-run", action="store_true", help="also time a run with empty caches")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        one = sample(options.data, "acm", 1, folder)
        if options.first_run:
            first_run(one, folder)
        Annotator()
        if hasattr(psutil.Process, "cpu_affinity"):  # macOS has none.
            psutil.Process().cpu_affinity(psutil.Process().cpu_affinity()[:1])
        start_up, _ = annotate(one)
        print(f"One paper: {start_up:.2f} s")
        for corpus, count in (("acm", 12_000), ("arxiv", 50_000)):
            file = sample(options.data, corpus, count, folder)
            spread = sample(options.data, corpus, PEER_PAPERS, folder, step=count // PEER_PAPERS)
            # In turns, since the machine's speed drifts by more than the figures differ.
            rounds = [(annotate(file), options.peer and peer(options.peer, spread)) for _ in range(REPEATS)]
            speeds = [count / (took - start_up) for (took, _), _ in rounds]
            peak = max(peak for (_, peak), _ in rounds)
            print(
                f"{corpus}, {count:,} papers: {statistics.median(speeds):,.0f} papers/s, peak {peak:.0f} MB"
            )
            for speed, (_, theirs) in zip(speeds, rounds, strict=True):
                if theirs:
                    times, share = speed / theirs["papers_per_s"], start_up / theirs["start_s"]
                    print(f"  peer {theirs}: {times:.0f} times its speed, {share:.2f} of its start-up")
        print(f"arxiv, 5,000 papers: peak {annotate(sample(options.data, 'arxiv', 5000, folder))[1]:.0f} MB")
        in_python(options.data)


if __name__ == "__main__":
    main()
