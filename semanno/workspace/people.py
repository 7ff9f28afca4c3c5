"""Which person each author is."""

from collections.abc import Sequence
from itertools import chain, starmap

from semanno.graph.names import PERSON_IDENTIFIERS, person_identifiers, person_name
from semanno.papers import Author
from semanno.workspace.catalogue import Catalogue
from semanno.workspace.changes import Changes
from semanno.workspace.merging import rough_name

_COLUMNS = ", ".join(PERSON_IDENTIFIERS)
Identifiers = dict[str, set[str]]


class People:
    def __init__(self, catalogue: Catalogue, changes: Changes) -> None:
        self._catalogue = catalogue
        self._changes = changes

    def credit(self, paper: int, authors: Sequence[Author]) -> None:
        """Make these the paper's authors. Its earlier ones count until then, so people keep their IRIs."""
        execute = self._catalogue.execute
        sql = "SELECT name, person FROM authorship WHERE paper = ?"
        earlier = execute(sql, [paper]).fetchall() if paper <= self._changes.last_old else []
        if earlier:
            execute("UPDATE authorship SET position = -position WHERE paper = ?", [paper])
        current: dict[tuple[str, str], str] = {}
        for position, author in enumerate(authors, 1):
            person = self._person(author)
            identifiers = [getattr(author, kind) or None for kind in PERSON_IDENTIFIERS]
            execute(
                "INSERT INTO authorship VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (paper, position, person, author.name, *identifiers),
            )
            if earlier:
                current[rough_name(author.name)] = person
        if earlier:
            execute("DELETE FROM authorship WHERE paper = ? AND position < 0", [paper])
            self._changes.note("person", [person for _, person in earlier])
        for name, person in earlier:
            if (successor := current.get(rough_name(name), person)) != person:
                self._catalogue.redirect("person", person, successor)

    def _person(self, author: Author) -> str:
        identifiers = person_identifiers(author)
        if not identifiers:
            return person_name(author)
        return self._seen_before(identifiers) or self._linked(identifiers) or person_name(author)

    def _seen_before(self, identifiers: dict[str, str]) -> str | None:
        """The same identifiers link nobody new. This keeps a prolific author from taking quadratic time."""
        tests = " AND ".join(f"{kind} = ?" for kind in identifiers)
        others = "".join(f" AND {kind} IS NULL" for kind in PERSON_IDENTIFIERS if kind not in identifiers)
        sql = f"SELECT person FROM authorship WHERE {tests}{others} LIMIT 1"
        person: str | None = self._catalogue.value(sql, *identifiers.values())
        return person

    def _linked(self, identifiers: dict[str, str]) -> str | None:
        """The person with any of them. If there are several who agree, they become one."""
        found = list(starmap(self._having, identifiers.items()))
        people = list(dict.fromkeys(chain.from_iterable(found)))
        if len(people) == 1 and found[0]:  # They agree in the most trusted kind that this author has.
            return people[0]
        known: Identifiers = {kind: {value} for kind, value in identifiers.items()}
        same: list[str] = []
        for person in people:
            theirs = self._identifiers(person)
            if _agree(known, theirs):
                same.append(person)
                known = {kind: known.get(kind, set()) | theirs.get(kind, set()) for kind in known | theirs}
        for other in same[1:]:
            self._merge(other, into=same[0])
        return same[0] if same else None

    def _having(self, kind: str, value: str) -> list[str]:
        """An ORCID always decides, so only one person has it."""
        rest = "LIMIT 1" if kind == "orcid" else "ORDER BY person"
        return self._catalogue.column(
            f"SELECT DISTINCT person FROM authorship WHERE {kind} = ? {rest}", value
        )

    def _identifiers(self, person: str) -> Identifiers:
        known: Identifiers = {}
        for row in self._catalogue.execute(
            f"SELECT DISTINCT {_COLUMNS} FROM authorship WHERE person = ?", [person]
        ):
            for kind, value in zip(PERSON_IDENTIFIERS, row, strict=True):
                if value:
                    known.setdefault(kind, set()).add(value)
        return known

    def _merge(self, person: str, *, into: str) -> None:
        for paper in self._catalogue.column("SELECT paper FROM authorship WHERE person = ?", person):
            self._changes.note_paper(paper)
        self._changes.note("person", [person])
        self._catalogue.execute("UPDATE authorship SET person = ? WHERE person = ?", (into, person))
        self._catalogue.redirect("person", person, into)


def _agree(ours: Identifiers, theirs: Identifiers) -> bool:
    """The most trusted kind that both have decides: two ORCIDs are two people, whatever Scopus says."""
    kind = next(kind for kind in PERSON_IDENTIFIERS if kind in ours and kind in theirs)
    return bool(ours[kind] & theirs[kind])
