"""The inputs that all three interfaces get."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec.structs import replace

from benchmarks.store import saved
from semanno import Annotator, Paper, Workspace, read_papers

QUERY = "SELECT ?topic (COUNT(*) AS ?papers) { ?paper sioc:topic ?topic } GROUP BY ?topic"
_CATEGORIES = {"cs.AI", "cs.CV", "cs.IT", "cs.LG", "cs.LO"}
_A_REVIEWER = 3


def papers_of(data: Path) -> list[Paper]:
    """Each with one of six categories."""
    return [
        replace(paper, categories=(min(_CATEGORIES.intersection(paper.categories), default="other"),))
        for paper in read_papers(data / "corpus" / "arxiv.jsonl.gz")
    ]


def write_lines(records: Iterable[object], out: BinaryIO) -> None:
    out.writelines(msgspec.json.encode(record) + b"\n" for record in records)


class Sample:
    """The inputs of one size. Each is made when a feature first needs it.

    `spare` papers are the reviewers' own. The workspace `empty` has classifiers, and no papers.
    """

    def __init__(self, papers: list[Paper], spare: list[Paper], empty: Workspace, folder: Path) -> None:
        self.papers, self.spare, self.empty, self.folder = papers, spare, empty, folder
        self.size, self.reviewer_count = len(papers), max(len(papers) // 5, 5)
        self.file = saved(papers, folder / "papers.jsonl")
        self.query = folder / "query.rq"
        self.query.write_text(QUERY)
        self.word = max(re.findall("[A-Za-z]+", papers[0].title), key=len)

    @cached_property
    def stored(self) -> Workspace:
        (workspace := Workspace(self.folder / "stored")).add(self.papers)
        return workspace

    @cached_property
    def indexed(self) -> Path:
        """semanno's own topics stand in for an indexer's."""
        results = Annotator(top=3).stream(self.papers)
        papers = [
            replace(each.paper, topics=tuple(topic.iri for topic in each.topics) or ("computer science",))
            for each in results
        ]
        return saved(papers, self.folder / "indexed.jsonl")

    @cached_property
    def reviewers(self) -> Path:
        known = [{"title": paper.title, "abstract": paper.abstract} for paper in self.spare]
        members = (
            {"id": f"r{n}", "name": f"Member Number{n}", "papers": known[n * _A_REVIEWER :][:_A_REVIEWER]}
            for n in range(self.reviewer_count)
        )
        with (path := self.folder / "reviewers.jsonl").open("wb") as out:
            write_lines(members, out)
        return path
