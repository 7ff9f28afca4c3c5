"""The workspace against bare Oxigraph: RDF output, `add`, one more paper, and the SPARQL recipes.

    python -m benchmarks.store DATA_FOLDER [--papers 50000] [--more 12000]

It adds papers from corpus/arxiv.jsonl.gz, and more from corpus/acm.jsonl.gz before the recipes.
"""

import argparse
import io
import json
import os
import statistics
import tempfile
from collections import Counter, deque
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

from pyoxigraph import RdfFormat, Store, parse, serialize

from benchmarks.measuring import command, megabytes, seconds
from semanno.annotate import Annotator
from semanno.graph import RDF_FORMATS, write_rdf
from semanno.graph.sparql import Query, QueryPool
from semanno.graph.terms import PREFIXES
from semanno.papers import Paper, paper_record, read_papers
from semanno.web.recipes import RECIPES
from semanno.workspace import Workspace


def corpus(data: Path, name: str, count: int) -> list[Paper]:
    return list(islice(read_papers(data / "corpus" / f"{name}.jsonl.gz"), count))


def saved(papers: list[Paper], path: Path) -> Path:
    path.write_text("".join(json.dumps(paper_record(paper)) + "\n" for paper in papers), encoding="utf-8")
    return path


def rdf_output(papers: list[Paper], annotator: Annotator) -> None:
    def write(out: io.IOBase, syntax: str) -> None:
        write_rdf(annotator.stream(papers), out, syntax, vocabulary=annotator.vocabulary)

    def best(action: Callable[[], object]) -> float:
        return min(seconds(action) for _ in range(3))

    write(turtle := io.BytesIO(), "ttl")
    triples = list(parse(turtle.getvalue(), RdfFormat.TURTLE))
    print(f"RDF of {len(papers):,} papers, {len(triples) / len(papers):.0f} triples each (target: 1.3 times)")
    annotating = best(lambda: deque(annotator.stream(papers), maxlen=0))
    with Path(os.devnull).open("wb") as out:
        for syntax, rdf_format in RDF_FORMATS.items():
            bare = best(partial(serialize, triples, out, rdf_format, prefixes=PREFIXES))
            ratio = best(partial(write, out, syntax)) / (annotating + bare)
            print(f"  {syntax:7}{ratio:.2f} times annotating plus bare serialisation")


def bulk_add(file: Path, workspace: Workspace) -> None:
    annotating, _ = command("annotate", file, "-o", file.with_name("annotated.jsonl"))
    adding, peak = command("add", file, "--workspace", workspace.folder)
    workspace.export(triples := file.with_suffix(".nt"))
    bare = Store(file.with_name("bare"))
    loading = seconds(lambda: (bare.bulk_load(path=triples), bare.flush()))
    print(
        f"add of {workspace.counts().papers:,} papers: {adding:.1f} s, "
        f"{adding / (annotating + loading):.2f} times "
        f"annotating ({annotating:.1f} s) plus a bare load ({loading:.1f} s) (target: 1.5); "
        f"peak {peak:.0f} MB (target: 2,048); {megabytes(workspace.folder):.0f} MB on disk"
    )


def single_adds(papers: list[Paper], full: Workspace, annotator: Annotator, scratch: Path) -> None:
    """Against a workspace that holds the vocabulary and one paper."""
    empty = Workspace(scratch / "empty")
    empty.add(papers[:1], annotator=annotator)

    def in_python(workspace: Workspace, paper: Paper) -> float:
        return seconds(lambda: workspace.add([paper], annotator=annotator))

    def by_command(workspace: Workspace, paper: Paper) -> float:
        return command("add", saved([paper], scratch / "one.jsonl"), "--workspace", workspace.folder)[0]

    for name, add, some in (("in Python", in_python, papers[1::2]), ("by command", by_command, papers[2::2])):
        small, large = (statistics.median(add(each, paper) for paper in some) for each in (empty, full))
        print(
            f"One paper {name}: {1000 * large:.0f} ms, {large / small:.2f} times an empty store's (target: 2)"
        )


def recipes(workspace: Workspace, papers: list[Paper]) -> None:
    """With the busiest author and venue. The recipes for a topic run on the broadest one too."""
    examples = {
        '"Ada Quill"': Counter(a.name for paper in papers for a in paper.authors).most_common(1)[0][0],
        '"Journal of Invented Results"': Counter(p.venue for p in papers if p.venue).most_common(1)[0][0],
        '"10.5555/example"': next(paper.doi for paper in papers if paper.doi),
    }
    print(f"Recipes on {workspace.counts().papers:,} papers (target: 1 s)")
    with workspace.snapshot() as snapshot, QueryPool() as pool:

        def answer(text: str) -> str:
            out = io.BytesIO()
            took = seconds(lambda: pool.run(Query(text), snapshot.generation, snapshot.settings.base, out))
            return f"{took:.3f} s, {len(json.loads(out.getvalue())['results']['bindings'])} rows"

        answer("SELECT * {}")
        for title, text in RECIPES.items():
            for example, value in examples.items():
                text = text.replace(example, json.dumps(value))
            broadest = text.replace("cso:semantic_web", "cso:computer_science")
            print(
                f"  {title}: {answer(text)}" + (f"; broadest: {answer(broadest)}" if broadest != text else "")
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--papers", type=int, default=50_000)
    parser.add_argument("--more", type=int, default=12_000)
    parser.add_argument("--repeats", type=int, default=7, help="of adding one paper")
    parser.add_argument("--keep", type=Path, help="a new folder for the workspace, to keep it")
    options = parser.parse_args()
    annotator, more = Annotator(), corpus(options.data, "acm", options.more)
    rdf_output(papers := corpus(options.data, "arxiv", options.papers), annotator)
    rdf_output(more, annotator)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        workspace = Workspace(options.keep or scratch / "workspace")
        bulk_add(saved(papers, scratch / "papers.jsonl"), workspace)
        single_adds(more[: 2 * options.repeats + 1], workspace, annotator, scratch)
        workspace.add(more, annotator=annotator)
        recipes(workspace, more)


if __name__ == "__main__":
    main()
