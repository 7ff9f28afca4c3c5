"""Each feature in each interface, and how its result is counted."""

import gzip
import re
import sys
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from typing import BinaryIO, NamedTuple

from benchmarks.interfaces.client import Client
from benchmarks.interfaces.sample import QUERY, Sample, write_lines
from semanno import Annotator, Workspace, read_papers, write_rdf
from semanno.annotate.formats import WRITERS
from semanno.categories import Examples, Trainer, read_labelled
from semanno.evaluation.categories import estimate
from semanno.papers import paper_record
from semanno.papers.writers.cells import write_csv
from semanno.review import Matching, Report, read_conference, write_assignment
from semanno.workspace.exploring import Search


class Cell(NamedTuple):
    """One feature, through one interface."""

    sample: Sample
    input: Path
    workspace: Workspace
    annotator: Annotator
    output: Path


class Feature(NamedTuple):
    python: Callable[[Cell, BinaryIO], object]
    command_line: str | None
    """Its words may name the fields of the `Cell`."""
    http: Callable[[Cell, Client], bytes] | None
    count: Callable[[Cell], int]
    """Of the result. It is taken after the clock has stopped."""
    expected: Callable[[Sample], int] | None = lambda sample: sample.size
    """None where it is not known. The count must then be above 0."""
    input: str = "file"
    workspace: str = "empty"
    """This and `input` name a part of the `Sample`."""
    changes_it: bool = False
    least: int = 1
    most: int = sys.maxsize
    method: str = "ranked"
    output: str = "out.jsonl"


def lines(cell: Cell) -> int:
    return cell.output.read_bytes().count(b"\n")


def rows(cell: Cell) -> int:
    return lines(cell) - 1


def posts(cell: Cell) -> int:
    content = cell.output.read_bytes()
    return (gzip.decompress(content) if cell.output.suffix == ".gz" else content).count(b"sioc:Post")


def stored_papers(cell: Cell) -> int:
    return cell.workspace.counts().papers


def distinct_papers(sample: Sample) -> int:
    return sample.stored.counts().papers


def graph_papers(workspace: Workspace) -> int:
    return workspace.query("SELECT (COUNT(*) AS ?papers) { ?paper a sioc:Post }").rows[0][0]


def annotate(form: str, cell: Cell, out: BinaryIO) -> None:
    results = cell.annotator.stream(read_papers(cell.input))
    if form in WRITERS:
        WRITERS[form](results, out)
    else:
        write_rdf(results, out, form, vocabulary=cell.annotator.vocabulary)


def annotate_by_form(form: str, cell: Cell, client: Client) -> bytes:
    task = client.submit("annotate/", cell.input, vocab="cso").url.partition("task=")[2]
    return client.fetch("annotate/download", task=task, format=form)


def export_gzipped(cell: Cell, out: BinaryIO) -> None:
    with gzip.open(out, "wb", compresslevel=4) as zipped:
        cell.workspace.export(zipped, "ttl")


def search(cell: Cell, out: BinaryIO) -> None:
    with cell.workspace.exploring() as explorer:
        _, found = explorer.search(Search(text=cell.sample.word))
        explorer.papers(found[:20])
    out.write(b"<h2>%d paper" % len(found))


def train_categories(method: str, cell: Cell, _: BinaryIO) -> None:
    trainer = Trainer(Examples.of(read_labelled(cell.input)), method=method)
    cell.workspace.save_classifier("new", trainer.train("new"))
    estimate(trainer)  # The other two always give one.


def matching(cell: Cell) -> Matching:
    return Matching(read_conference(submissions=cell.input, reviewers=cell.sample.reviewers))


def affinity(cell: Cell, out: BinaryIO) -> None:
    scores = matching(cell).scores
    out.write(b"paper,reviewer,score\n")
    out.writelines(b"%d,%d,%.4f\n" % (*pair, scores[pair]) for pair in product(*map(range, scores.shape)))


def assign(cell: Cell, out: BinaryIO) -> None:
    write_assignment(Report(matched := matching(cell), matched.assign()), out, "csv")


def assign_by_form(cell: Cell, client: Client) -> bytes:
    desk = client.submit("review/").url
    client.submit(f"{desk}upload", cell.input, kind="submissions")
    client.submit(f"{desk}upload", cell.sample.reviewers, kind="reviewers")
    client.submit(f"{desk}run")
    return client.submit(f"{desk}download", format="csv").content


def annotating(form: str, count: Callable[[Cell], int], **rest: object) -> Feature:
    line = "annotate {input} -o {output} --method {annotator.method.name}"
    feature = Feature(partial(annotate, form), line, partial(annotate_by_form, form), count)
    return feature._replace(output=f"out.{form}", **rest)


def training(method: str, **rest: object) -> Feature:
    feature = Feature(
        partial(train_categories, method),
        f"categories train new {{input}} --method {method}",
        None,
        lambda cell: sum(cell.workspace.classifier("new").sizes.values()),
    )
    return feature._replace(least=50, changes_it=True, **rest)


def predicting(method: str, **rest: object) -> Feature:
    return Feature(
        lambda cell, out: write_lines(
            (each.record() for each in cell.workspace.classifier(method).predict(read_papers(cell.input))),
            out,
        ),
        f"categories predict {method} {{input}} -o {{output}}",
        lambda cell, client: client.in_batches(f"api/categories/{method}/predict-batch", cell.input),
        lines,
    )._replace(**rest)


def by_api(cell: Cell, client: Client) -> bytes:
    return client.in_batches("api/annotate-batch", cell.input)


CONFERENCE = "--submissions {input} --reviewers {sample.reviewers} -o {output}"
FEATURES = {
    "read": Feature(
        lambda cell, out: write_lines(map(paper_record, read_papers(cell.input)), out),
        "read {input} -o {output}",
        None,
        lines,
    ),
    "annotate-jsonl": annotating("jsonl", lines, http=by_api),
    "annotate-csv": annotating("csv", rows, expected=None),
    "annotate-turtle": annotating("ttl", posts),
    "method-cso": annotating("jsonl", lines, http=by_api, method="cso", most=1000),
    "method-cco": annotating("jsonl", lines, http=by_api, method="cco", most=5000),
    "add": Feature(
        lambda cell, _: cell.workspace.add(read_papers(cell.input), annotator=cell.annotator),
        "add {input}",
        lambda cell, client: client.submit("api/papers", cell.input).content,
        stored_papers,
        expected=None,  # Records of one paper merge.
        changes_it=True,
    ),
    "query": Feature(
        lambda cell, out: write_csv(("topic", "papers"), cell.workspace.query(QUERY).rows, out),
        "query --file {sample.query} -o {output}",
        lambda _, client: client.fetch("sparql", query=QUERY, format="csv"),
        rows,
        expected=None,
        workspace="stored",
        output="out.csv",
    ),
    "export-full": Feature(
        export_gzipped,
        "export -o {output}",
        lambda _, client: client.fetch("dump.ttl.gz"),
        posts,
        expected=distinct_papers,
        workspace="stored",
        output="out.ttl.gz",
    ),
    "export-dblp": Feature(
        lambda cell, out: cell.workspace.export(out, "nt", profile="dblp"),
        "export --profile dblp -o {output}",
        None,
        lines,
        expected=None,
        workspace="stored",
        output="out.nt",
    ),
    "search": Feature(
        search,
        None,
        lambda cell, client: client.fetch("papers", q=cell.sample.word),
        lambda cell: int(re.search(rb"<h2>([\d,]+) paper", cell.output.read_bytes())[1].replace(b",", b"")),
        expected=None,
        workspace="stored",
    ),
    "validate": Feature(
        lambda cell, out: write_lines(cell.workspace.validate(), out),
        "validate",  # A violation is an error.
        None,
        lines,
        expected=lambda _: 0,
        workspace="stored",
    ),
    "remove-one": Feature(
        lambda cell, _: cell.workspace.remove(cell.sample.papers[0].id),
        "remove {sample.papers[0].id}",
        None,
        stored_papers,
        expected=lambda sample: distinct_papers(sample) - 1,
        workspace="stored",
        changes_it=True,
    ),
    "rebuild": Feature(
        lambda cell, _: cell.workspace.rebuild(),
        "rebuild",
        None,
        lambda cell: graph_papers(cell.workspace),
        expected=distinct_papers,
        workspace="stored",
    ),
    "backup": Feature(
        lambda cell, _: cell.workspace.backup(cell.output.with_name("backup")),
        "backup {output.parent}/backup",
        None,
        lambda cell: graph_papers(Workspace(cell.output.with_name("backup"))),
        expected=distinct_papers,
        workspace="stored",
    ),
    "vocab-train": Feature(
        lambda cell, _: cell.workspace.vocabularies.train("cso", read_papers(cell.input)),
        "vocab train cso {input}",
        None,
        lambda cell: cell.workspace.annotator().run.method != "ranked",
        expected=lambda _: True,
        changes_it=True,
        input="indexed",
        least=50,
        most=1000,
    ),
    "train-terms": training("terms", most=5000),
    "train-fused": training(
        "fused",
        most=500,
        http=lambda cell, client: client.submit("categories/", cell.input, name="new").content,
    ),
    "predict-terms": predicting("terms"),
    "predict-fused": predicting("fused", most=500),
    "review-affinity": Feature(
        affinity,
        f"review affinity {CONFERENCE}",
        None,
        rows,
        expected=lambda sample: sample.size * sample.reviewer_count,
        most=250,
        output="out.csv",
    ),
    "review-assign": Feature(
        assign,
        f"review assign {CONFERENCE}",
        assign_by_form,
        rows,
        expected=lambda sample: sample.size * 3,
        changes_it=True,
        most=250,
        output="out.csv",
    ),
}
