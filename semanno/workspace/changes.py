"""What one write has changed in the catalogue, so that the graph and the indexes can follow."""

from collections.abc import Iterable, Iterator
from typing import Literal

from semanno.workspace.catalogue import Catalogue

Kind = Literal["paper", "person", "venue", "run"]

# Temporary tables spill to disk, so a write of any size takes the same memory.
_TABLES = (
    "changed (paper INTEGER PRIMARY KEY)",
    "earlier_text (paper INTEGER PRIMARY KEY, content TEXT)",
    "stale (kind TEXT, name TEXT NOT NULL, PRIMARY KEY (kind, name)) WITHOUT ROWID",
)


class Changes:
    """Papers that are new in this write need no note: their numbers tell."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._execute = catalogue.execute
        self.last_old: int = catalogue.value("SELECT coalesce(max(number), 0) FROM paper")
        self.new_papers = f"SELECT number FROM paper WHERE number > {self.last_old}"
        """A query for their numbers."""
        self.papers = f"SELECT paper FROM changed UNION ALL {self.new_papers}"
        """A query for the numbers of the papers that are new, different or gone."""
        self._is_rewritten = f"number IN (SELECT paper FROM earlier_text UNION ALL {self.new_papers})"
        self.new_schemes: set[str] = set()
        self.everything = False
        for table in _TABLES:
            self._execute(f"CREATE TEMP TABLE {table}")

    def __bool__(self) -> bool:
        noted = "SELECT EXISTS (SELECT 1 FROM changed) OR EXISTS (SELECT 1 FROM stale)"
        return bool(self.everything or self.new_schemes or self._catalogue.value(noted) or self._count_new())

    def note(self, kind: Kind, names: Iterable[str | None]) -> None:
        """Each of these resources is new, different or gone."""
        if rows := [(kind, name) for name in names if name]:
            self._catalogue.execute_many("INSERT OR IGNORE INTO stale VALUES (?, ?)", rows)

    def note_paper(self, paper: int) -> None:
        """Its topics or people are changing, and with them its authors' interests and co-authors."""
        if paper <= self.last_old:
            self._execute("INSERT OR IGNORE INTO changed VALUES (?)", [paper])

    def note_text(self, paper: int) -> None:
        """To be called before its content changes, or it goes."""
        if paper <= self.last_old:
            self.note_paper(paper)
            sql = "INSERT OR IGNORE INTO earlier_text SELECT number, content FROM paper WHERE number = ?"
            self._execute(sql, [paper])

    def earlier_texts(self) -> Iterable[tuple[int, str]]:
        """By number, the content that papers had before it changed or they went."""
        return self._execute("SELECT paper, content FROM earlier_text ORDER BY paper")

    def new_texts(self) -> Iterable[tuple[int, str]]:
        return self._execute(f"SELECT number, content FROM paper WHERE {self._is_rewritten} ORDER BY number")

    def is_sweeping(self) -> bool:
        """Whether a new graph is quicker to make. Deleting takes several times as long as loading."""
        changed, new = self._catalogue.value("SELECT count(*) FROM changed"), self._count_new()
        if max(changed, new) <= 500:
            return False
        total: int = self._catalogue.value("SELECT count(*) FROM paper")
        return bool(5 * changed > total or 4 * new > 3 * total)

    def complete(self) -> None:
        """Note what follows from the changed papers. `stale` and `names` need it."""
        insert = "INSERT OR IGNORE INTO stale SELECT"
        self._execute(f"{insert} 'paper', name FROM paper WHERE number IN changed")
        self._execute(f"{insert} 'venue', venue FROM paper WHERE {self._is_rewritten}")
        self._execute(f"{insert} 'person', person FROM authorship WHERE paper IN ({self.papers})")

    def stale(self) -> Iterator[str]:
        """The paths of the resources whose old triples, if they have any, must go."""
        return (f"{kind}/{name}" for kind, name in self._execute("SELECT kind, name FROM stale"))

    @staticmethod
    def names(kind: Kind) -> str:
        """A query for the stale resources of this kind."""
        return f"SELECT name FROM stale WHERE kind = '{kind}'"

    def _count_new(self) -> int:
        count: int = self._catalogue.value(f"SELECT count(*) FROM ({self.new_papers})")
        return count
