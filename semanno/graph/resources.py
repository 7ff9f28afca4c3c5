"""What the graph describes, whether it comes from a stream of papers or from a workspace."""

from collections.abc import Iterable, Sequence
from itertools import chain, groupby
from operator import attrgetter, itemgetter
from typing import Literal, Self

from msgspec import Struct

from semanno.annotate.results import Topic
from semanno.graph.names import is_identified, person_identifiers
from semanno.papers import Author, Paper

INTERESTS = 10
"""For each person and vocabulary."""
LARGEST_TEAM = 25
"""The authors of a paper with more than this cannot be said to know each other."""
_publication_of = attrgetter("publication")

Verdict = Literal["accepted", "rejected", "added"]


class Correction(Struct, frozen=True, gc=False):
    """What a person has said of one topic of a paper."""

    concept: str
    verdict: Verdict
    corrector: str
    """Their name, or empty."""
    time: str
    """In ISO 8601."""


class Annotations(Struct, frozen=True, gc=False):
    """A paper's topics from one vocabulary."""

    scheme: str
    run: str
    topics: Sequence[Topic]
    """The machine's."""
    broader: Sequence[str] = ()
    """The super-topics that it has now, after the corrections."""
    corrections: Sequence[Correction] = ()

    def standing(self) -> Sequence[Topic]:
        """The machine's topics that nobody has rejected."""
        if not self.corrections:
            return self.topics
        rejected = {each.concept for each in self.corrections if each.verdict == "rejected"}
        return [topic for topic in self.topics if topic.iri not in rejected]

    def accepted(self) -> list[str]:
        """The concepts that a person has accepted or added."""
        return [each.concept for each in self.corrections if each.verdict != "rejected"]

    def concepts(self) -> list[str]:
        """All that the paper has now."""
        standing = [topic.iri for topic in self.standing()]
        return list(dict.fromkeys(standing + self.accepted() if self.corrections else standing))


class Publication(Struct, frozen=True, gc=False):
    name: str
    paper: Paper
    people: Sequence[str]
    """The person behind each of the paper's authors."""
    annotations: Sequence[Annotations]

    def positions(self) -> list[str]:
        """Of its authors, from 1."""
        return list(map(str, range(1, len(self.people) + 1)))

    def concepts(self) -> list[str]:
        """Of all its vocabularies."""
        if len(self.annotations) == 1:
            return self.annotations[0].concepts()
        return list(dict.fromkeys([concept for each in self.annotations for concept in each.concepts()]))

    def subjects(self, concepts: list[str]) -> Iterable[str]:
        """Its `concepts`, and the super-topics that it belongs under."""
        return dict.fromkeys(chain(concepts, *[each.broader for each in self.annotations]))


class Credit(Struct, frozen=True, array_like=True, gc=False):
    """What one paper says about one of its authors."""

    author: Author
    publication: str
    in_dblp: bool
    team: Sequence[str]
    """Empty if it is larger than `LARGEST_TEAM`."""
    weights: dict[str, dict[str, float]]
    """For each scheme, the paper's concepts, each with its `topic_weight`."""


class Person(Struct, frozen=True, gc=False):
    """Most people have one paper and no identifier, so those cases take short cuts."""

    name: str
    credits: Sequence[Credit]

    @classmethod
    def of(cls, name: str, rows: Iterable[Credit]) -> Self:
        """In an order of their own, so that sums do not depend on the order of the input."""
        ordered = list(rows)
        if len(ordered) > 1:
            ordered.sort(key=_publication_of)
        return cls(name, ordered)

    def identifiers(self) -> dict[str, list[str]]:
        """All that their papers give, by kind. A kind that none gives is missing."""
        pairs: set[tuple[str, str]] = set()
        for credit in self.credits:
            if is_identified(credit.author):
                pairs.update(person_identifiers(credit.author).items())
        if not pairs:
            return {}
        return {kind: [value for _, value in group] for kind, group in groupby(sorted(pairs), itemgetter(0))}

    def full_name(self) -> str:
        """The fullest spelling: accents make it longer."""
        if len(self.credits) == 1:
            return self.credits[0].author.name
        return max([(len(name.encode()), name) for name in {credit.author.name for credit in self.credits}])[
            1
        ]

    def publications(self) -> list[str]:
        if len(self.credits) == 1:
            return [self.credits[0].publication]
        return list(dict.fromkeys(map(_publication_of, self.credits)))

    def co_authors(self) -> list[str]:
        people: set[str] = set()
        for credit in self.credits:
            people.update(credit.team)
        people.discard(self.name)
        return sorted(people)

    def interests(self) -> list[str]:
        """The concepts with the highest sums of weights, so main topics lead."""
        sums = self.credits[0].weights if len(self.credits) == 1 else self._sums()
        strongest: list[str] = []
        for each in sums.values():
            strongest += sorted(each, key=each.__getitem__, reverse=True)[:INTERESTS]
        return strongest if len(sums) == 1 else list(dict.fromkeys(strongest))

    def _sums(self) -> dict[str, dict[str, float]]:
        sums: dict[str, dict[str, float]] = {}
        for credit in self.credits:
            for scheme, weights in credit.weights.items():
                if known := sums.get(scheme):
                    for concept, weight in weights.items():
                        known[concept] = known.get(concept, 0.0) + weight
                else:
                    sums[scheme] = weights.copy()
        return sums
