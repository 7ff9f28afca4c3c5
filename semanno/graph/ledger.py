"""What the end of a document needs to know of all its papers."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Self

import msgspec
from msgspec import Struct

from semanno.annotate.results import Run
from semanno.errors import SemannoError
from semanno.graph.names import venue_name
from semanno.graph.resources import LARGEST_TEAM, Credit, Person, Publication
from semanno.vocabulary import Vocabulary

if TYPE_CHECKING:
    from semanno.graph.stream import Describer

_CREDITS_IN_A_GROUP = 4096
_CACHE_KILOBYTES = 16_000

_encode = msgspec.msgpack.Encoder().encode
_decode_credit = msgspec.msgpack.Decoder(Credit).decode


class Notes(Struct, array_like=True):
    """Of some papers."""

    credits: list[tuple[str, bytearray]] = []
    """A person's name and an encoded `Credit`. sqlite3 binds a bytearray faster than bytes."""
    venues: set[str] = set()
    runs: dict[str, Run] = {}
    concepts: dict[str, set[str]] = {}
    """By scheme."""

    def add(self, publication: Publication) -> None:
        paper, people = publication.paper, publication.people
        scores = {each.scheme: {t.iri: t.score for t in each.topics} for each in publication.annotations}
        for scheme, concepts in scores.items():
            self.concepts.setdefault(scheme, set()).update(concepts)
        if paper.venue:
            self.venues.add(paper.venue)
        shared = (
            publication.name,
            "dblp" in paper.identifiers,
            people if len(people) <= LARGEST_TEAM else [],
        )
        for person, author in zip(people, paper.authors, strict=True):
            self.credits.append((person, _encode(Credit(author, *shared, scores))))  # type: ignore[arg-type]


def people_in(group: bytes) -> Iterator[Person]:
    """Of one of a ledger's groups."""
    for name, rows in groupby(msgspec.msgpack.decode(group, type=list[tuple[str, bytes]]), itemgetter(0)):
        yield Person.of(name, map(_decode_credit, map(itemgetter(1), rows)))


class Ledger:
    """A profile needs all of a person's papers, so their credits wait in a temporary file."""

    def __init__(self) -> None:
        self._all = Notes()
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.executescript(
            f"PRAGMA journal_mode = OFF; PRAGMA cache_size = -{_CACHE_KILOBYTES};"
            "CREATE TABLE credit (person, content)"
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    def note(self, notes: bytes) -> None:
        """Take those that `Describer.papers` gave, in the order of the papers."""
        new = msgspec.msgpack.decode(notes, type=Notes)
        with _room_for_credits():
            self._database.executemany("INSERT INTO credit VALUES (?, ?)", new.credits)
        self._all.venues |= new.venues
        self._all.runs = new.runs | self._all.runs
        for scheme, concepts in new.concepts.items():
            self._all.concepts.setdefault(scheme, set()).update(concepts)

    def groups(self) -> Iterator[bytes]:
        """A few thousand people each, for `Describer.people`."""
        with _room_for_credits():
            rows = self._database.execute("SELECT person, content FROM credit ORDER BY person")
            following: list[tuple[str, bytes]] = []
            while group := following + rows.fetchmany(_CREDITS_IN_A_GROUP):
                following = []
                for row in rows:  # The rest of the last person's.
                    if row[0] != group[-1][0]:
                        following = [row]
                        break
                    group.append(row)
                yield _encode(group)

    def rest(self, describer: "Describer", vocabularies: Sequence[Vocabulary]) -> bytes:
        """The venues, the runs and the concepts used."""
        first_spellings = {venue_name(title): title for title in sorted(self._all.venues, reverse=True)}
        runs = [run for _, run in sorted(self._all.runs.items())]
        used = [(each, self._all.concepts.get(each.scheme.iri, set())) for each in vocabularies]
        return describer.ending(sorted(first_spellings.values()), runs, used)


@contextmanager
def _room_for_credits() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise SemannoError(
            f"The temporary file of authors cannot be written ({error}). "
            "Make room for it, or set TMPDIR (on Windows, TMP) to a folder on a larger disk."
        ) from error
