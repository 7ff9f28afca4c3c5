"""What pages ask of one state of the catalogue."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from semanno.graph.resources import LARGEST_TEAM, Annotations
from semanno.papers import Paper
from semanno.workspace import blocks, full_text
from semanno.workspace.catalogue import Catalogue, decode_paper
from semanno.workspace.exploring.hierarchy import Hierarchy
from semanno.workspace.exploring.index import Index, Mask, Rows
from semanno.workspace.latest import Latest
from semanno.workspace.shelf import Shelf
from semanno.workspace.topics import annotations_of, lineage_of

_NAME = re.compile("[0-9a-f]{16}")


class Search(Struct, frozen=True, kw_only=True):
    """A paper must meet all that is given."""

    text: str = ""
    topic: str = ""
    """An IRI or a label. The papers that have it as a super-topic count too."""
    author: str = ""
    """Words of the name, or the last part of the person's IRI."""
    venue: str = ""
    """Likewise."""
    since: int | None = None
    until: int | None = None


class StoredPaper(NamedTuple):
    name: str
    paper: Paper
    venue: str | None
    people: list[str]
    """The person behind each of the paper's authors."""
    annotations: list[Annotations]

    def concepts(self) -> list[str]:
        """The main ones first."""
        main = [topic.iri for each in self.annotations for topic in each.standing() if topic.main]
        return list(dict.fromkeys(main + [iri for each in self.annotations for iri in each.concepts()]))


_hierarchy, _index = Latest[Hierarchy](), Latest[Index]()


class Explorer:
    def __init__(self, catalogue: Catalogue, *, abstracts: bool = True) -> None:
        """Without `abstracts`, nothing that it finds or gives depends on their words."""
        self.catalogue = catalogue
        self._abstracts = abstracts

    @cached_property
    def hierarchy(self) -> Hierarchy:
        shelf, used = Shelf(self.catalogue), {scheme.iri for scheme in self.catalogue.schemes()}
        versions = tuple((e.scheme.iri, e.name, e.digest) for e in shelf.entries() if e.scheme.iri in used)
        parts = ((shelf.vocabulary(iri), lineage_of(self.catalogue, iri).ancestors) for iri, *_ in versions)
        return _hierarchy.get(versions, lambda: Hierarchy(list(parts)))

    @cached_property
    def index(self) -> Index:
        state = (self.catalogue.settings().generation, self.hierarchy)
        return _index.get(state, lambda: Index(blocks.load(self.catalogue), self.hierarchy))

    def search(self, search: Search) -> tuple[Mask, Rows]:
        """The papers, and their order: first those with the words in their title, and then the newest."""
        index, papers, first = self.index, self.index.everything(), None
        if search.text.strip():
            columns = [each for each in full_text.COLUMNS if self._abstracts or each != "abstract"]
            papers &= self._with_words(search.text, *columns)
            first = self._with_words(search.text, "title")
        if topic := search.topic.strip():
            papers &= index.about(self.hierarchy.named(topic) or [self.hierarchy.find(topic)])
        if author := search.author.strip():
            papers &= index.by(author) if is_name(author) else self._by_author_named(author)
        if venue := search.venue.strip():
            papers &= index.at(venue) if is_name(venue) else self._with_words(venue, "venue")
        if search.since is not None:
            papers &= index.years >= search.since
        if search.until is not None:
            papers &= (index.years <= search.until) & (index.years > 0)
        return papers, index.ranked(papers, first)

    def row_of(self, name: str) -> int | None:
        number = self.catalogue.value("SELECT number FROM paper WHERE name = ?", name)
        return None if number is None else int(np.searchsorted(self.index.numbers, number))

    def papers(self, rows: Iterable[int]) -> list[StoredPaper]:
        return [self._paper(int(self.index.numbers[row])) for row in rows]

    def person_name(self, person: str) -> str | None:
        """The fullest spelling, as in the graph."""
        sql = (
            "SELECT name FROM authorship WHERE person = ? ORDER BY length(CAST(name AS BLOB)) DESC, name DESC"
        )
        name: str | None = self.catalogue.value(sql, person)
        return name

    def co_authors(self, person: str, limit: int) -> tuple[dict[str, int], list[tuple[str, str]]]:
        """The closest, with the numbers of shared papers, and the pairs of them who write together."""
        index, teams = self.index, self.index.team_sizes() <= LARGEST_TEAM
        closest = index.people(index.by(person) & teams, limit + 1)
        shared = dict([pair for pair in closest.items() if pair[0] != person][:limit])
        papers = {name: index.by(name) & teams for name in shared}
        pairs = [(a, b) for a in shared for b in shared if a < b and (papers[a] & papers[b]).any()]
        return shared, pairs

    def _by_author_named(self, name: str) -> Mask:
        """As a phrase, or "Ada Marsh" would find a paper by Ada Quill and Cy Marsh."""
        family, _, given = re.sub('["“”]', " ", name).partition(",")
        return self._with_words(f'"{given} {family}"', "authors")

    def _with_words(self, text: str, *columns: str) -> Mask:
        return self.index.numbered(full_text.matching(self.catalogue, text, columns))

    def _paper(self, number: int) -> StoredPaper:
        catalogue, sql = self.catalogue, "SELECT name, content, venue FROM paper WHERE number = ?"
        name, content, venue = catalogue.execute(sql, [number]).fetchone()
        paper = decode_paper(content)
        annotations = annotations_of(catalogue, number)
        if not self._abstracts:
            paper = replace(paper, abstract=None)
            annotations = [
                replace(each, topics=[replace(topic, evidence=[]) for topic in each.topics])
                for each in annotations
            ]
        people = catalogue.column("SELECT person FROM authorship WHERE paper = ? ORDER BY position", number)
        return StoredPaper(name, paper, venue, people, annotations)


def is_name(text: str) -> bool:
    """Whether it could be the last part of a minted IRI."""
    return bool(_NAME.fullmatch(text))
