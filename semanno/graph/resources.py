"""What the graph describes, whether it comes from a stream of papers or from a workspace."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Self

from msgspec import Struct

from semanno.annotate.results import Topic
from semanno.papers import Author, Paper

INTERESTS = 10
"""For each person and vocabulary."""
LARGEST_TEAM = 25
"""The authors of a paper with more than this cannot be said to know each other."""


class Annotations(Struct, frozen=True, gc=False):
    """A paper's topics from one vocabulary."""

    scheme: str
    run: str
    topics: Sequence[Topic]


class Publication(Struct, frozen=True, gc=False):
    name: str
    paper: Paper
    people: Sequence[str]
    """The person behind each of the paper's authors."""
    annotations: Sequence[Annotations]


class Credit(Struct, frozen=True, array_like=True, gc=False):
    """What one paper says about one of its authors."""

    author: Author
    publication: str
    in_dblp: bool
    team: Sequence[str]
    """Empty if it is larger than `LARGEST_TEAM`."""
    scores: Sequence[tuple[str, Sequence[tuple[str, float]]]]
    """For each scheme, the paper's concepts with their scores."""


class Person(Struct, frozen=True, gc=False):
    name: str
    credits: Sequence[Credit]

    @classmethod
    def of(cls, name: str, rows: Iterable[Credit]) -> Self:
        """In an order of their own, so that sums do not depend on the order of the input."""
        return cls(name, sorted(rows, key=lambda credit: credit.publication))

    def values(self, field: str) -> list[str]:
        """All that their papers give for a field of `Author`."""
        return sorted({value for credit in self.credits if (value := getattr(credit.author, field))})

    def full_name(self) -> str:
        """The fullest spelling: accents make it longer."""
        return max(self.values("name"), key=lambda name: len(name.encode()), default="")

    def co_authors(self) -> list[str]:
        return sorted({person for credit in self.credits for person in credit.team} - {self.name})

    def interests(self) -> list[str]:
        """The concepts with the highest sums of scores."""
        sums: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for credit in self.credits:
            for scheme, scores in credit.scores:
                of_scheme = sums[scheme]
                for concept, score in scores:
                    of_scheme[concept] += score
        strongest = (sorted(each, key=each.__getitem__, reverse=True)[:INTERESTS] for each in sums.values())
        return list(dict.fromkeys(concept for concepts in strongest for concept in concepts))
