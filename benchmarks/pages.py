"""Every page of a large collection, against the home page of an empty one.

python -m benchmarks.pages DATA_FOLDER [--papers 62000] [--workspace FOLDER] [--repeats 5]

A workspace that exists is used as it is. One of its papers is corrected, and that is undone.
"""

import argparse
import statistics
import tempfile
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

import requests

from benchmarks.measuring import seconds
from benchmarks.service import serving
from benchmarks.store import corpus
from semanno.workspace import Workspace

ALLOWED_RATIO, ALLOWED_SECONDS = 10, 0.3
BROWSER = {"Accept": "text/html,application/xhtml+xml"}


def hardest_pages(workspace: Workspace) -> dict[str, str]:
    """Of each kind, the page with the most papers behind it."""
    with workspace.exploring() as explorer:
        index, papers, hierarchy = explorer.index, explorer.index.everything(), explorer.hierarchy
        roots = hierarchy.fields()
        broadest = hierarchy.concepts[roots[index.counts(papers)[roots].argmax()]].iri
        [person], [venue] = index.people(papers, 1), index.venues(papers, 1)
        [paper] = explorer.papers([int(index.relevance(roots).argmax())])
    return {
        "overview": "",
        "all papers": "papers",
        "the last page of all papers": "papers?page=1000000",
        "search for a common word": "papers?q=the",
        "search for a common phrase": "papers?" + urlencode({"q": '"of the" in a'}),
        "search with filters": "papers?" + urlencode({"q": "we", "topic": broadest, "since": 2000}),
        "broadest topic": "topic?" + urlencode({"iri": broadest}),
        "paper": f"paper/{paper.name}",
        "an authorship": f"paper/{paper.name}/author/1",
        "run": f"run/{paper.annotations[0].run}",
        "most prolific author": f"person/{person}",
        "FOAF file": f"person/{person}/foaf.rdf",
        "largest venue": f"venue/{venue}",
        "queue": "check",
        "label completion": "complete?vocab=cso&q=s",
        **{
            page: page
            for page in ("annotate", "vocabularies", "vocabularies/cso", "categories", "sparql", "review/")
        },
    }


def answer_time(session: requests.Session, address: str) -> float:
    return seconds(lambda: session.get(address, headers=BROWSER).raise_for_status())


def measure(workspace: Workspace, empty: Workspace, repeats: int) -> None:
    pages = hardest_pages(workspace)
    with workspace.exploring() as explorer:
        [stored] = explorer.papers([int(explorer.index.unchecked()[-1])])
        corrected = {each.concept for part in stored.annotations for each in part.corrections}
        topic = next(iri for iri in stored.concepts() if iri not in corrected)
    correct = partial(workspace.correct, f"paper/{stored.name}")
    with requests.Session() as session:
        with serving(empty) as home:
            baseline = statistics.median(answer_time(session, home) for _ in range(21))
        limit = max(ALLOWED_RATIO * baseline, ALLOWED_SECONDS)
        print(f"{workspace.counts().papers:,} papers. Empty home page: {1000 * baseline:.1f} ms")
        print(f"{'ms':30}{'first':>8}{'median':>8}{'after a write':>15}")
        slowest = 0.0
        with serving(workspace) as home:
            for name, path in pages.items():
                fetch = partial(answer_time, session, home + path)
                first, median = fetch(), statistics.median(fetch() for _ in range(repeats))
                correct(accept=topic)
                correct(undo=topic)
                slowest = max(slowest, first, median, after_write := fetch())
                print(f"{name:30}{1000 * first:8.0f}{1000 * median:8.0f}{1000 * after_write:15.0f}")
    print(f"The slowest answer takes {slowest / limit:.2f} of the limit of {1000 * limit:.0f} ms (target: 1)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--papers", type=int, default=62_000)
    parser.add_argument("--workspace", type=Path)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(options.workspace or Path(folder, "full"))
        if not workspace.exists():
            papers = corpus(options.data, "acm", options.papers)
            workspace.add(papers + corpus(options.data, "arxiv", options.papers - len(papers)))
        measure(workspace, Workspace(Path(folder, "empty")), options.repeats)


if __name__ == "__main__":
    main()
