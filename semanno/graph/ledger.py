"""What the end of a document needs to know of all its papers."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from heapq import merge
from itertools import chain, groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Self

import msgspec
from msgspec import Raw, Struct

from semanno.annotate.results import Run, topic_weight
from semanno.errors import SemannoError
from semanno.graph.names import is_identified, venue_name
from semanno.graph.resources import LARGEST_TEAM, Credit, Person, Publication
from semanno.vocabulary import Vocabulary

if TYPE_CHECKING:
    from semanno.graph.stream import Describer

_BUCKET_DIGITS = 3
"""A person's bucket is the start of their name. That is a digest, so the 4,096 buckets fill evenly."""
_BYTES_HELD = 32 << 20
_BYTES_IN_A_GROUP = 2 << 20

_encode = msgspec.msgpack.Encoder().encode
_decode_credits = msgspec.msgpack.Decoder(list[tuple[str, Credit]]).decode


class Notes(Struct, array_like=True):
    """Of some papers."""

    credits: list[tuple[str, bytes]] = []
    """Each is a bucket, and a person's name and `Credit`, encoded."""
    venues: set[str] = set()
    runs: dict[str, Run] = {}
    concepts: dict[str, set[str]] = {}
    """By scheme."""

    def add(self, publication: Publication) -> None:
        paper, people, weights = publication.paper, publication.people, {}
        for each in publication.annotations:
            weights[each.scheme] = {t.iri: topic_weight(t.score, t.main) for t in each.topics}
            self.concepts.setdefault(each.scheme, set()).update(weights[each.scheme], each.broader)
        if paper.venue:
            self.venues.add(paper.venue)
        # A `Credit`, field by field, so that what the authors share is encoded once.
        team = Raw(_encode(people if len(people) <= LARGEST_TEAM else []))
        shared = (publication.name, "dblp" in paper.identifiers, team, Raw(_encode(weights)))
        for person, author in zip(people, paper.authors, strict=True):
            credit = (author if is_identified(author) else {"name": author.name}, *shared)
            self.credits.append((person[:_BUCKET_DIGITS], _encode((person, credit))))


def people_in(group: bytes) -> Iterator[Person]:
    """Of one of a ledger's groups, by name. One bucket at a time stays in the processor's cache."""
    for bucket in msgspec.msgpack.decode(group, type=list[list[Raw]]):
        by_name = defaultdict(list)
        for name, credit in chain.from_iterable(map(_decode_credits, bucket)):
            by_name[name].append(credit)
        for name in sorted(by_name):
            yield Person.of(name, by_name[name])


class Ledger:
    """A profile needs all of a person's papers, so their credits wait, in a temporary file if many."""

    def __init__(self) -> None:
        self._all = Notes()
        self._held: defaultdict[str, list[Raw]] = defaultdict(list)
        self._bytes_held = 0
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.executescript(
            "PRAGMA journal_mode = OFF;"
            "CREATE TABLE bucket (name, credits); CREATE INDEX names ON bucket (name)"
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    def note(self, notes: bytes) -> None:
        """Take those that `Describer.papers` gave, in the order of the papers."""
        new = msgspec.msgpack.decode(notes, type=Notes)
        self._all.venues |= new.venues
        self._all.runs = new.runs | self._all.runs
        for scheme, concepts in new.concepts.items():
            self._all.concepts.setdefault(scheme, set()).update(concepts)
        for bucket, credit in new.credits:
            self._held[bucket].append(Raw(credit))
        self._bytes_held += len(notes)
        if self._bytes_held > _BYTES_HELD:
            with _room_for_credits():
                self._database.executemany("INSERT INTO bucket VALUES (?, ?)", self._released())

    def groups(self) -> Iterator[bytes]:
        """A few thousand people each, for `Describer.people`."""
        group: list[list[Raw]] = []
        size = 0
        with _room_for_credits():
            stored = self._database.execute("SELECT name, credits FROM bucket ORDER BY name, rowid")
            for _, parts in groupby(merge(stored, self._released(), key=itemgetter(0)), itemgetter(0)):
                group.append([Raw(part) for _, part in parts])
                size += sum(map(len, group[-1]))
                if size >= _BYTES_IN_A_GROUP:
                    yield _encode(group)
                    group, size = [], 0
        if group:
            yield _encode(group)

    def _released(self) -> Iterator[tuple[str, bytes]]:
        """Each bucket that is held, as an encoded list."""
        self._bytes_held = 0
        return ((bucket, _encode(self._held.pop(bucket))) for bucket in sorted(self._held))

    def rest(self, describer: "Describer", vocabularies: Sequence[Vocabulary]) -> bytes:
        """The venues, the runs and the concepts used."""
        if missing := self._all.concepts.keys() - {each.scheme.iri for each in vocabularies}:
            raise SemannoError(f"The papers have topics from {min(missing)}. Give that vocabulary too.")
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
