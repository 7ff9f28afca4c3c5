"""Finding a person among the committee."""

from collections import defaultdict
from collections.abc import Sequence

from semanno.papers import Author
from semanno.review.names import NameIndex, match_key
from semanno.review.records import Person, Reviewer


def person_of(author: Author) -> Person:
    return Person(name=author.name, orcid=author.orcid or "", dblp_pid=author.dblp_pid or "")


class Committee:
    """Gives places in `reviewers`."""

    def __init__(self, reviewers: Sequence[Reviewer]) -> None:
        self._reviewers = reviewers
        self._names: NameIndex[int] = NameIndex()
        self._identified: dict[tuple[str, str], set[int]] = defaultdict(set)
        self._referred: dict[str, set[int]] = defaultdict(set)
        self._namesakes: dict[Person, set[int]] = {}
        self._ids = {reviewer.id: place for place, reviewer in enumerate(reviewers)}
        self._list_ids = {
            reviewer.list_id: place for place, reviewer in enumerate(reviewers) if reviewer.list_id
        }
        for place, reviewer in enumerate(reviewers):
            self._names.add(reviewer.name, place)
            for key in _identifiers(reviewer):
                self._identified[key].add(place)
            profile = reviewer.account if reviewer.account.startswith("~") else ""
            for word in filter(None, (reviewer.id, reviewer.email, reviewer.name, reviewer.list_id, profile)):
                self._referred[_reference(word)].add(place)

    def referred_to(self, reference: str, *, by_list_id: bool = False) -> int | None:
        """The one member with this id, e-mail address or full name."""
        if by_list_id and reference in self._list_ids:
            return self._list_ids[reference]
        if reference in self._ids:
            return self._ids[reference]
        places = self._referred.get(_reference(reference), ())
        return next(iter(places)) if len(places) == 1 else None

    def identified(self, person: Person) -> set[int]:
        """By e-mail address, ORCID, dblp identity or account."""
        return {place for key in _identifiers(person) for place in self._identified.get(key, ())}

    def namesakes(self, person: Person) -> set[int]:
        """Those whom the name could mean, unless an identifier says otherwise."""
        if person not in self._namesakes:
            found = self._names.find(person.name)
            self._namesakes[person] = {
                place for place in found if not _differ(person, self._reviewers[place])
            }
        return self._namesakes[person]

    def possibly(self, person: Person) -> set[int]:
        return self.identified(person) | self.namesakes(person)


def _reference(text: str) -> str:
    return text.casefold() if "@" in text else " ".join(sorted(match_key(text).split()))


def _identifiers(person: Person) -> list[tuple[str, str]]:
    fields = ("email", "orcid", "dblp_pid", "account")
    return [(field, value.casefold()) for field in fields if (value := getattr(person, field))]


def _differ(one: Person, other: Person) -> bool:
    """People have several addresses and accounts, but one ORCID and one dblp identity."""
    return any(a and b and a != b for a, b in ((one.orcid, other.orcid), (one.dblp_pid, other.dblp_pid)))
