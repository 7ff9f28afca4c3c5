"""Which paper each record belongs to."""

from typing import NamedTuple

import msgspec

from semanno.errors import SemannoError
from semanno.graph.names import digest, paper_name
from semanno.papers import Paper
from semanno.workspace.catalogue import Catalogue, as_json
from semanno.workspace.changes import Changes
from semanno.workspace.identity import TITLE_KEY, conflict, corrects, identifiers, says_less, title_key

decode_paper = msgspec.json.Decoder(Paper).decode

_KEYS = "record_key JOIN record ON record = number"
_NAMESAKES_COMPARED = 20  # Or a file that gives all its records one id would take quadratic time.


class _Row(NamedTuple):
    id: str
    source: str
    digest: str
    content: str


class Records:
    def __init__(self, catalogue: Catalogue, changes: Changes) -> None:
        self._catalogue = catalogue
        self._changes = changes
        self._just_read: set[str] = set()
        self.touched: set[int] = set()
        """The papers whose records have to be merged again."""
        self.shared_ids: dict[str, None] = {}
        """Ids that now stand for more than one paper."""

    def put(self, record: Paper) -> None:
        execute, content = self._catalogue.execute, as_json(record)
        fingerprint = digest(content)
        row = _Row(record.id or fingerprint, record.source, fingerprint, content)
        self._just_read.add(fingerprint)
        namesake = "FROM record WHERE id = ? AND source = ?"
        if same := execute(f"SELECT number, paper {namesake} AND digest = ?", row[:3]).fetchone():
            self._make_latest(*same)
            return
        sql = f"SELECT number, paper, digest {namesake} ORDER BY number DESC LIMIT {_NAMESAKES_COMPARED}"
        namesakes = execute(sql, row[:2]).fetchall()
        home = None
        for number, paper, earlier in namesakes:
            if home in (None, paper) and corrects(record, old := self._record(number)):
                self.touched.add(home := paper)
                # Two versions in one input are both kept, so that reading it again finds both.
                if earlier not in self._just_read and not says_less(record, old):
                    execute("DELETE FROM record WHERE number = ?", [number])
        filed_under = self._file(record, row, home=home)
        if home is None and any(paper != filed_under for _, paper, _ in namesakes):
            self.shared_ids[record.id] = None

    def of(self, paper: int) -> list[Paper]:
        contents = self._catalogue.column("SELECT content FROM record WHERE paper = ? ORDER BY number", paper)
        return [decode_paper(content) for content in contents]

    def find(self, wanted: str, base: str) -> int:
        """The paper with this IRI, record id or identifier."""
        path = wanted.removeprefix(base)
        names = [each.removeprefix("paper/") for each in (path, *self._catalogue.successors(path))]
        doi = wanted.lower().removeprefix("https://doi.org/").removeprefix("doi:")
        searches = [
            *(("SELECT number FROM paper WHERE name = ?", name) for name in names),
            ("SELECT DISTINCT paper FROM record WHERE id = ?", wanted),
            *((f"SELECT DISTINCT paper FROM {_KEYS} WHERE key = ?", key) for key in (wanted, f"doi:{doi}")),
        ]
        papers: list[int] = next(filter(None, (self._catalogue.column(*search) for search in searches)), [])
        if not papers:
            raise SemannoError(f"No paper has the id, DOI or IRI {wanted!r}. Nothing was changed.")
        if len(papers) > 1:
            choices = "".join(f"\n  {base}paper/{self._name(p)}  {self.of(p)[0].title}" for p in papers)
            raise SemannoError(f"Several papers have the id {wanted!r}. Give one of these IRIs:{choices}")
        return papers[0]

    def drop(self, paper: int) -> None:
        venue = self._catalogue.value("SELECT venue FROM paper WHERE number = ?", paper)
        self._changes.venues.update(filter(None, [venue]))
        self._catalogue.note_topics(paper, self._changes)
        self._note_text(paper)
        self._catalogue.execute("DELETE FROM paper WHERE number = ?", [paper])
        self.touched.discard(paper)

    def _make_latest(self, record: int, paper: int) -> None:
        self._catalogue.execute(
            "UPDATE record SET number = (SELECT max(number) + 1 FROM record) "
            "WHERE number = :record AND number < (SELECT max(number) FROM record WHERE paper = :paper)",
            {"record": record, "paper": paper},
        )
        self.touched.add(paper)

    def _file(self, record: Paper, row: _Row, *, home: int | None) -> int:
        """`home` is the paper of the record's earlier self."""
        known, title = identifiers(record), title_key(record)
        paper, *others = self._same_papers(known, title, home) or [self._new_paper(record)]
        for other in others:
            self._merge(other, into=paper)
        sql = "INSERT INTO record (paper, id, source, digest, content) VALUES (?, ?, ?, ?, ?)"
        number = self._catalogue.execute(sql, (paper, *row)).lastrowid
        keys = [(number, key) for key in (*known, title) if key]
        self._catalogue.connection.executemany("INSERT INTO record_key VALUES (?, ?)", keys)
        self.touched.add(paper)
        return paper

    def _same_papers(self, known: set[str], title: str | None, home: int | None) -> list[int]:
        """Oldest first. A shared identifier is enough; anything else holds only if no identifiers differ."""
        same = {paper for key in known for paper in self._with_key(key)}
        known = known.union(*map(self._identifiers, same))
        for paper in filter(None, [home, *(self._with_key(title) if title else ())]):
            if not conflict(known, theirs := self._identifiers(paper)):
                same.add(paper)
                known |= theirs
        return sorted(same)

    def _with_key(self, key: str) -> list[int]:
        return sorted(self._catalogue.column(f"SELECT paper FROM {_KEYS} WHERE key = ?", key))

    def _identifiers(self, paper: int) -> set[str]:
        keys = self._catalogue.column(f"SELECT key FROM {_KEYS} WHERE paper = ?", paper)
        return {key for key in keys if not key.startswith(TITLE_KEY)}

    def _new_paper(self, record: Paper) -> int:
        name = paper_name(record)
        while not (
            added := self._catalogue.execute("INSERT OR IGNORE INTO paper (name) VALUES (?)", [name])
        ).rowcount:
            name = digest(
                name
            )  # It belongs to a paper that this record once gave, and that has changed since.
        assert added.lastrowid
        return added.lastrowid

    def _merge(self, paper: int, *, into: int) -> None:
        execute = self._catalogue.execute
        self._catalogue.redirect("paper", self._name(paper), self._name(into))
        execute("UPDATE record SET paper = ? WHERE paper = ?", (into, paper))
        # Without content, the paper counts as changed: it is annotated again with the vocabularies of both.
        execute("UPDATE OR IGNORE annotation SET paper = ? WHERE paper = ?", (into, paper))
        # Where both have a correction of one topic, the later one stays.
        execute(
            "REPLACE INTO correction SELECT :into, scheme, concept, verdict, corrector, time, idle "
            "FROM correction WHERE paper IN (:into, :paper) ORDER BY time",
            {"into": into, "paper": paper},
        )
        self._note_text(into)
        execute("UPDATE paper SET content = '' WHERE number = ? AND content IS NOT NULL", [into])
        # Its authors wait behind the others, so that those who turn out to be the same get a redirect.
        execute(
            "UPDATE authorship SET paper = :into, position = position + "
            "(SELECT coalesce(max(position), 0) FROM authorship WHERE paper = :into) WHERE paper = :paper",
            {"into": into, "paper": paper},
        )
        self.drop(paper)

    def _note_text(self, paper: int) -> None:
        content = self._catalogue.value("SELECT content FROM paper WHERE number = ?", paper)
        self._changes.earlier_content.setdefault(paper, content)

    def _record(self, number: int) -> Paper:
        return decode_paper(self._catalogue.value("SELECT content FROM record WHERE number = ?", number))

    def _name(self, paper: int) -> str:
        name: str = self._catalogue.value("SELECT name FROM paper WHERE number = ?", paper)
        return name
