"""What the chair sets and decides. These classes are stored, so they may only gain fields with defaults."""

from collections.abc import Container

from msgspec import Struct
from msgspec.structs import replace

from semanno.errors import SemannoError
from semanno.review.records import Pair

MOST_REVIEWS = 100
_MOST = 1_000_000


class Rules(Struct, frozen=True, kw_only=True):
    per_paper: int = 3
    per_role: dict[str, int] = {}
    """Further reviews of each paper by those who have a role. They give no others."""
    reviews: dict[str, int] = {}
    """`per_paper` for single papers."""
    min_load: int = 0
    max_load: int | None = None
    """By default the least that is enough."""
    loads: dict[str, int] = {}
    """`max_load` for single reviewers; 0 for one who has dropped out."""
    fair: bool = True
    """Lift the worst-served papers first, at a small cost in total affinity."""
    no_mutual_reviews: bool = False
    mixed_institutions: bool = False
    coauthor_years: int = 5
    bid_weight: float = 0.3
    """What the keenest bid adds to the affinity, and a refusal takes away."""
    chair: str = ""
    """The name or e-mail address of a chair who must not see the reviewers of their conflicts."""

    def __post_init__(self) -> None:
        ranges: list[tuple[str, list[float], int, int]] = [
            ("The reviews of a paper", [self.per_paper], 1, MOST_REVIEWS),
            ("The reviews of a paper", [*self.per_role.values(), *self.reviews.values()], 0, MOST_REVIEWS),
            ("A load", [self.min_load, self.max_load or 0, *self.loads.values()], 0, _MOST),
            ("The years of co-authorship", [self.coauthor_years], 0, 100),
            ("The weight of bids", [self.bid_weight], 0, 10),
        ]
        for what, values, least, most in ranges:
            if not all(least <= value <= most for value in values):
                raise SemannoError(f"{what} must be from {least} to {most:,}.")
        if self.max_load is not None and self.min_load > self.max_load:
            raise SemannoError(
                f"The minimum load, {self.min_load}, is above the maximum, {self.max_load}. Change one."
            )

    def within(self, papers: Container[str], reviewers: Container[str]) -> "Rules":
        """Without what it says of papers and reviewers who have left."""
        reviews = {paper: count for paper, count in self.reviews.items() if paper in papers}
        loads = {reviewer: load for reviewer, load in self.loads.items() if reviewer in reviewers}
        return replace(self, reviews=reviews, loads=loads)


class Decisions(Struct, frozen=True, kw_only=True):
    """They name papers and reviewers by id, so they outlast a newer upload."""

    locked: frozenset[Pair] = frozenset()
    forbidden: frozenset[Pair] = frozenset()
    dismissed: frozenset[tuple[str, str, str]] = frozenset()
    """The paper, reviewer and reason of inferred conflicts that are none."""
    identities: dict[str, dict[str, bool]] = {}
    """For a reviewer, whether each doubtful author in the publications is that person."""


class Assignment(Struct, frozen=True, kw_only=True):
    pairs: list[Pair]
    counts_tell: bool = False
    """The loads were so tight that counting them could show a named chair who reviews their conflicts."""
