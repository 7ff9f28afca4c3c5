"""The endpoint against a bare pyoxigraph query, and under load beside `add` and a runaway query.

python -m benchmarks.service DATA_FOLDER [--papers 12000] [--clients 16] [--seconds 60]
"""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import requests
from msgspec.structs import replace
from pyoxigraph import QueryResultsFormat

from benchmarks.measuring import command, seconds
from benchmarks.store import corpus, saved
from semanno.graph.store import StoredGraph
from semanno.graph.terms import PREFIXES
from semanno.papers import Paper
from semanno.workspace import Workspace

LOOK_UP = 'SELECT ?title {{ ?paper bibo:doi "{}" ; dcterms:title ?title }}'
COUNT = 'SELECT (COUNT(*) AS ?n) { ?paper schema:keywords "added under load" }'
RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"
BATCH = 100


@contextmanager
def serving(workspace: Workspace) -> Iterator[str]:
    arguments = [sys.executable, "-m", "semanno", "serve", "--port", "0", "--workspace", workspace.folder]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield next(url[1] for line in process.stderr if (url := re.search(r"on (http\S+)", line)))
        finally:
            process.terminate()


def overhead(endpoint: str, workspace: Workspace, papers: list[Paper]) -> None:
    with workspace.snapshot() as snapshot, requests.Session() as session:
        store = StoredGraph(snapshot.generation).store

        def bare(query: str) -> float:
            return seconds(
                lambda: store.query(query, prefixes=PREFIXES).serialize(format=QueryResultsFormat.JSON)
            )

        def served(query: str) -> float:
            return seconds(lambda: session.get(endpoint, params={"query": query}).raise_for_status())

        extra = statistics.median(
            served(query) - bare(query) for query in (LOOK_UP.format(p.doi) for p in papers)
        )
    print(f"The endpoint adds {1000 * extra:.1f} ms to a bare query, the client included (target: 10)")


def load(endpoint: str, workspace: Workspace, papers: list[Paper], clients: int, duration: float) -> None:
    end = time.monotonic() + duration

    def client(number: int) -> Counter[str]:
        """A count is right if it is of whole batches, and never falls."""
        outcomes, last_count = Counter[str](), 0
        with requests.Session() as session:
            for paper in cycle(papers[number::clients]):
                if time.monotonic() > end:
                    break
                responses = [
                    session.get(endpoint, params={"query": q}) for q in (LOOK_UP.format(paper.doi), COUNT)
                ]
                if failed := [f"status {response.status_code}" for response in responses if not response.ok]:
                    outcomes.update(failed)
                    continue
                titles, [counted] = (response.json()["results"]["bindings"] for response in responses)
                count = int(counted["n"]["value"])
                found = [row["title"]["value"] for row in titles]
                outcomes["right" if found == [paper.title] else "wrong"] += 1
                outcomes["right" if count % BATCH == 0 and count >= last_count else "wrong"] += 1
                last_count = count
        return outcomes

    def writer() -> int:
        added = 0
        while time.monotonic() < end:
            batch = [
                replace(
                    paper, id=f"new-{n}", title=f"{paper.title} {n}", doi=None, keywords=("added under load",)
                )
                for n, paper in zip(range(added, added + BATCH), cycle(papers))
            ]
            command(
                "add",
                saved(batch, workspace.folder.with_name("batch.jsonl")),
                "--workspace",
                workspace.folder,
            )
            added += BATCH
        return added

    def runaway() -> Counter[int]:
        statuses = Counter[int]()
        while time.monotonic() < end:
            statuses[requests.get(endpoint, params={"query": RUNAWAY}).status_code] += 1
        return statuses

    with ThreadPoolExecutor(clients + 2) as threads:
        added, stopped = threads.submit(writer), threads.submit(runaway)
        outcomes = sum(threads.map(client, range(clients)), Counter())
    print(f"{clients} clients for {duration:g} s: {dict(outcomes)} (target: all right)")
    print(f"Meanwhile {added.result():,} papers were added, and the runaways got {dict(stopped.result())}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--papers", type=int, default=12_000)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    papers = corpus(options.data, "acm", options.papers)
    records = Counter(paper.doi.lower() for paper in papers if paper.doi)
    known = [paper for paper in papers if paper.doi and records[paper.doi.lower()] == 1]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        workspace = Workspace(Path(folder, "workspace"))
        workspace.add(papers)
        with serving(workspace) as home:
            endpoint = home + "sparql"
            overhead(endpoint, workspace, known[:300])
            load(endpoint, workspace, known, options.clients, options.seconds)


if __name__ == "__main__":
    main()
