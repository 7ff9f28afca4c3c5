"""Which paper each record belongs to."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from semanno.errors import SemannoError
from semanno.graph.names import digest, paper_name
from semanno.papers import Paper
from semanno.workspace.catalogue import Catalogue, as_json, decode_paper
from semanno.workspace.changes import Changes
from semanno.workspace.identity import TITLE_KEY, conflict, corrects, identifiers, says_less, title_key

_KEYS = "record_key JOIN record ON record = number"
_NAMESAKES = "SELECT number, paper, digest FROM record WHERE id = ? AND source = ?"
# No more are compared, or a file that gives all its records one id or title would take quadratic time.
_MOST_NAMESAKES = 20
_MOST_WITH_ONE_TITLE = 100


class _Row(NamedTuple):
    id: str
    source: str
    digest: str
    content: str


class Records:
    def __init__(self, catalogue: Catalogue, changes: Changes) -> None:
        self._catalogue = catalogue
        self._changes = changes
        self.shared_ids: dict[str, None] = {}
        """Ids that now stand for more than one paper."""
        catalogue.execute("CREATE TEMP TABLE just_read (digest TEXT PRIMARY KEY) WITHOUT ROWID")
        catalogue.execute("CREATE TEMP TABLE touched (paper INTEGER PRIMARY KEY)")
        self._touched = f"SELECT paper FROM touched UNION ALL {changes.new_papers}"

    def put(self, record: Paper) -> None:
        execute, content = self._catalogue.execute, as_json(record)
        fingerprint = digest(content)
        row = _Row(record.id or fingerprint, record.source, fingerprint, content)
        execute("INSERT OR IGNORE INTO just_read VALUES (?)", [fingerprint])
        namesakes = execute(f"{_NAMESAKES} ORDER BY number DESC LIMIT {_MOST_NAMESAKES}", row[:2]).fetchall()
        if (
            len(namesakes) == _MOST_NAMESAKES
        ):  # Only so common an id is worth an index that saves the sorting.
            execute("CREATE INDEX IF NOT EXISTS record_latest ON record (id, source)")
        if namesakes and (same := execute(f"{_NAMESAKES} AND digest = ?", row[:3]).fetchone()):
            self._make_latest(*same[:2])
            return
        home = None
        for number, paper, earlier in namesakes:
            if home in (None, paper) and corrects(record, old := self._record(number)):
                self._touch(home := paper)
                # Two versions in one input are both kept, so that reading it again finds both.
                if not self._was_just_read(earlier) and not says_less(record, old):
                    execute("DELETE FROM record WHERE number = ?", [number])
        filed_under = self._file(record, row, home=home)
        if home is None and any(paper != filed_under for _, paper, _ in namesakes):
            self.shared_ids[record.id] = None

    def touched(self) -> Iterator[tuple[int, list[Paper]]]:
        """In order, the papers whose records have to be merged again, each with its records, oldest first."""
        sql = f"SELECT paper, content FROM record WHERE paper IN ({self._touched}) ORDER BY paper, number"
        for paper, rows in groupby(self._catalogue.execute(sql), itemgetter(0)):
            yield paper, [decode_paper(content) for _, content in rows]

    def count_touched(self) -> int:
        count: int = self._catalogue.value(f"SELECT count(*) FROM paper WHERE number IN ({self._touched})")
        return count

    def is_touched(self, paper: int) -> bool:
        sql = "SELECT 1 FROM touched WHERE paper = ?"
        return paper > self._changes.last_old or bool(self._catalogue.value(sql, paper))

    def find(self, wanted: str, base: str) -> int:
        """The paper with this IRI, record id or identifier."""
        wanted = wanted.encode(errors="replace").decode()  # SQLite takes no stray bytes from a command line.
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
            choices = "".join(f"\n  {base}paper/{self._name(p)}  {self._title(p)}" for p in papers)
            raise SemannoError(f"Several papers have the id {wanted!r}. Give one of these IRIs:{choices}")
        return papers[0]

    def drop(self, paper: int) -> None:
        column, note = self._catalogue.column, self._changes.note
        note("paper", [self._name(paper)])
        note("venue", column("SELECT venue FROM paper WHERE number = ?", paper))
        note("person", column("SELECT person FROM authorship WHERE paper = ?", paper))
        self._changes.note_text(paper)
        self._catalogue.execute("DELETE FROM paper WHERE number = ?", [paper])

    def _touch(self, paper: int) -> None:
        if paper <= self._changes.last_old:
            self._catalogue.execute("INSERT OR IGNORE INTO touched VALUES (?)", [paper])

    def _was_just_read(self, fingerprint: str) -> bool:
        return bool(self._catalogue.value("SELECT 1 FROM just_read WHERE digest = ?", fingerprint))

    def _make_latest(self, record: int, paper: int) -> None:
        self._catalogue.execute(
            "UPDATE record SET number = (SELECT max(number) + 1 FROM record) "
            "WHERE number = :record AND number < (SELECT max(number) FROM record WHERE paper = :paper)",
            {"record": record, "paper": paper},
        )
        self._touch(paper)

    def _file(self, record: Paper, row: _Row, *, home: int | None) -> int:
        """`home` is the paper of the record's earlier self."""
        known, title = identifiers(record), title_key(record)
        paper, *others = self._same_papers(known, title, home) or [self._new_paper(record)]
        for other in others:
            self._merge(other, into=paper)
        sql = "INSERT INTO record (paper, id, source, digest, content) VALUES (?, ?, ?, ?, ?)"
        number = self._catalogue.execute(sql, (paper, *row)).lastrowid
        keys = [(number, key) for key in (*known, title) if key]
        self._catalogue.execute_many("INSERT INTO record_key VALUES (?, ?)", keys)
        self._touch(paper)
        return paper

    def _same_papers(self, known: set[str], title: str | None, home: int | None) -> list[int]:
        """Oldest first. A shared identifier is enough; anything else holds only if no identifiers differ."""
        # All the records with one identifier are one paper's, so the first tells.
        same = {paper for key in known for paper in self._with_key(key, 1)}
        titled = self._with_key(title, _MOST_WITH_ONE_TITLE) if title else []
        if likely := [paper for paper in (home, *titled) if paper and paper not in same]:
            known = known.union(*map(self._identifiers, same))
        for paper in likely:
            if not conflict(known, theirs := self._identifiers(paper)):
                same.add(paper)
                known |= theirs
        return sorted(same)

    def _with_key(self, key: str, most: int) -> list[int]:
        return sorted(
            set(self._catalogue.column(f"SELECT paper FROM {_KEYS} WHERE key = ? LIMIT ?", key, most))
        )

    def _identifiers(self, paper: int) -> set[str]:
        keys = self._catalogue.column(f"SELECT key FROM {_KEYS} WHERE paper = ?", paper)
        return {key for key in keys if not key.startswith(TITLE_KEY)}

    def _new_paper(self, record: Paper) -> int:
        name = paper_name(record)
        sql = "INSERT OR IGNORE INTO paper (name) VALUES (?)"
        while not (added := self._catalogue.execute(sql, [name])).rowcount:
            name = digest(name)  # A paper that this record once gave has it, and has changed since.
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
        self._changes.note_text(into)
        execute("UPDATE paper SET content = '' WHERE number = ? AND content IS NOT NULL", [into])
        # Its authors wait behind the others, so that those who turn out to be the same get a redirect.
        execute(
            "UPDATE authorship SET paper = :into, position = position + "
            "(SELECT coalesce(max(position), 0) FROM authorship WHERE paper = :into) WHERE paper = :paper",
            {"into": into, "paper": paper},
        )
        self.drop(paper)

    def _record(self, number: int) -> Paper:
        return decode_paper(self._catalogue.value("SELECT content FROM record WHERE number = ?", number))

    def _title(self, paper: int) -> str:
        return self._record(
            self._catalogue.value("SELECT min(number) FROM record WHERE paper = ?", paper)
        ).title

    def _name(self, paper: int) -> str:
        name: str = self._catalogue.value("SELECT name FROM paper WHERE number = ?", paper)
        return name
