"""A conference under its rules: the conflicts, the scores, and assignments."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
from msgspec import structs

from semanno.errors import SemannoError
from semanno.review.chair import hidden_from, solve_hiding
from semanno.review.conference import Conference, Place
from semanno.review.conflicts import Conflict, declared_conflicts, found_conflicts
from semanno.review.constraints import flagged, own_loads, places_of, problem_of
from semanno.review.gaps import Gap, gaps_in
from semanno.review.loads import Loads
from semanno.review.records import Pair
from semanno.review.rules import Assignment, Decisions, Rules
from semanno.review.solver import ImpossibleError, Problem, is_solution
from semanno.text.arrays import Flags, Vectors

if TYPE_CHECKING:
    from semanno.review.affinity import Affinity


class Matching:
    """Nothing is computed until it is needed. `affinity` makes the `Affinity`, if not with its defaults."""

    def __init__(
        self,
        conference: Conference,
        rules: Rules | None = None,
        decisions: Decisions | None = None,
        *,
        affinity: "Callable[[], Affinity] | None" = None,
    ) -> None:
        self.conference, self.rules, self.decisions = conference, rules or Rules(), decisions or Decisions()
        self._make_affinity = affinity

    def under(self, rules: Rules, decisions: Decisions) -> "Matching":
        """The same conference, with all that need not be computed again."""
        other = Matching(self.conference, rules, decisions, affinity=self._make_affinity)
        lasts = {
            "affinity": True,
            "scores": rules.bid_weight == self.rules.bid_weight,
            "suspected": rules.coauthor_years == self.rules.coauthor_years,
        }
        vars(other).update({name: value for name, value in vars(self).items() if lasts.get(name)})
        return other

    @property
    def has_affinity(self) -> bool:
        """Whether the slow step is done."""
        return "affinity" in vars(self)

    def assign(self, keep: Iterable[Pair] = ()) -> Assignment:
        """Raises `ImpossibleError`. Of the pairs to `keep`, those that the rules no longer allow are left."""
        problem = self.problem
        kept = flagged(self.conference, places_of(self.conference, keep)) & self._possible
        return self._solved(replace(problem, fixed=problem.fixed | kept))

    def top_up(self, assignment: Assignment) -> Assignment:
        """Fill the gaps, such as those of a reviewer whose load is now 0, and change nothing else."""
        return self._changed(assignment, assignment.pairs)

    def swap(self, assignment: Assignment, paper: str, leaving: str, coming: str) -> Assignment:
        """If the loads require it, `coming` gives up another paper, the one that suits them least."""
        p, r = self.visible_place(paper), self.conference.reviewer_place(coming)
        coming = self.conference.reviewers[r].id
        if (paper, leaving) not in assignment.pairs or (paper, coming) in assignment.pairs:
            raise SemannoError("The assignment has changed since. Look at the paper again.")
        if not self._possible[p, r]:
            raise SemannoError(f"{self.conference.reviewers[r].label} may not review {paper}.")
        keep = {*assignment.pairs, (paper, coming)} - {(paper, leaving)}
        theirs = [q for q, s in places_of(self.conference, assignment.pairs) if s == r]
        with suppress(ImpossibleError):
            return self._changed(assignment, keep)
        for q in sorted(theirs, key=lambda q: (not self.hidden[q], self.scores[q, r])):
            with suppress(ImpossibleError):
                return self._changed(assignment, keep - {(self.conference.submissions[q].id, coming)})
        return self._changed(assignment, keep)

    def holds(self, assignment: Assignment) -> bool:
        """Whether it is complete, and keeps today's rules."""
        chosen = flagged(self.conference, places := places_of(self.conference, assignment.pairs))
        problem = replace(self.problem, fixed=chosen)
        is_whole = len(places) == len(assignment.pairs) and not (self.problem.fixed & ~chosen).any()
        return is_whole and is_solution(problem)

    def is_scored(self, place: Place) -> bool:
        """False if scores come from files, and they lack this pair."""
        return self._unscored is None or not self._unscored[place]

    def is_fixed(self, pair: Pair) -> bool:
        """Whether it is locked, or was assigned in a file."""
        return any(self.problem.fixed[place] for place in places_of(self.conference, [pair]))

    def visible_place(self, paper: str) -> int:
        if self.hidden[place := self.conference.paper_place(paper)]:
            raise SemannoError(
                f"You have a conflict with paper {paper}, so its reviewers are for a co-chair to see."
            )
        return place

    @cached_property
    def affinity(self) -> "Affinity":
        from semanno.review.affinity import Affinity

        conference = self.conference
        return (self._make_affinity or (lambda: Affinity(conference.submissions, conference.reviewers)))()

    @cached_property
    def bids(self) -> dict[Place, float]:
        """From -1 to 1, though a reviewer may have used another scale."""
        links, scale = self.conference.links["bid"], defaultdict[int, float](lambda: 1)
        for (_, r), link in links.items():
            scale[r] = max(scale[r], abs(link.value))
        return {(p, r): link.value / scale[r] for (p, r), link in links.items() if link.value}

    @cached_property
    def scores(self) -> Vectors:
        """Submissions by reviewers: the affinity, with bids. A pair that a file of scores lacks has 0."""
        self.conference.check_complete()
        given = self.conference.given_scores
        scores = (
            self.affinity.scores()
            if given is None
            else np.nan_to_num(given)
            if self.bids or self._unscored is not None
            else given
        )
        for place, bid in self.bids.items():
            scores[place] += self.rules.bid_weight * bid
        return scores

    @cached_property
    def suspected(self) -> dict[Place, list[Conflict]]:
        """All conflicts, the dismissed ones too."""
        conference, found = self.conference, defaultdict[Place, dict[Conflict, None]](dict)
        inferred = found_conflicts(
            conference.submissions, conference.reviewers, years=self.rules.coauthor_years
        )
        for place, conflict in chain(declared_conflicts(conference), inferred):
            found[place][conflict] = None
        return {place: list(found[place]) for place in sorted(found)}

    @cached_property
    def conflicts(self) -> dict[Place, list[Conflict]]:
        standing = {
            place: [c for c in conflicts if not self._is_dismissed(place, c)]
            for place, conflicts in self.suspected.items()
        }
        return {place: conflicts for place, conflicts in standing.items() if conflicts}

    def dismissal(self, paper: str, reviewer: str) -> frozenset[tuple[str, str, str]]:
        """For `Decisions.dismissed`. It names today's reasons, so a new one is a conflict again."""
        place = self.conference.paper_place(paper), self.conference.reviewer_place(reviewer)
        found = self.suspected.get(place, [])
        if not found or not all(conflict.inferred for conflict in found):
            raise SemannoError(f"{reviewer} has a certain conflict with paper {paper}, or none at all.")
        return frozenset((*self.conference.pair(place), conflict.reason) for conflict in found)

    def _is_dismissed(self, place: Place, conflict: Conflict) -> bool:
        return (
            conflict.inferred and (*self.conference.pair(place), conflict.reason) in self.decisions.dismissed
        )

    @cached_property
    def gaps(self) -> list[Gap]:
        return gaps_in(self.conference)

    @cached_property
    def hidden(self) -> Flags:
        """The papers that the named chair is in conflict with."""
        return hidden_from(self.rules.chair, self.conference, self.conflicts)

    @cached_property
    def forbidden(self) -> set[Place]:
        return {*self.conference.links["forbidden"], *places_of(self.conference, self.decisions.forbidden)}

    @cached_property
    def problem(self) -> Problem:
        conference, links, forbidden = self.conference, self.conference.links, self.forbidden
        gone = {r for r, load in own_loads(conference, self.rules).items() if not load}
        fixed = {*links["assigned"], *links["locked"], *places_of(conference, self.decisions.locked)}
        wanted = (place for place, bid in self.bids.items() if bid * self.rules.bid_weight > 0)
        return problem_of(
            conference,
            self.rules,
            self.scores,
            barred=flagged(conference, chain(self.conflicts, forbidden)),
            fixed=flagged(conference, ((p, r) for p, r in fixed - forbidden if r not in gone)),
            last_resort=None if self._unscored is None else self._unscored & ~flagged(conference, wanted),
        )

    @cached_property
    def _unscored(self) -> Flags | None:
        given = self.conference.given_scores
        return missing if given is not None and (missing := np.isnan(given)).any() else None

    @cached_property
    def _possible(self) -> Flags:
        return self.problem.allowed & (self.problem.max_load > 0)

    def _changed(self, assignment: Assignment, keep: Iterable[Pair]) -> Assignment:
        changed = self.assign(keep)
        return structs.replace(changed, counts_tell=changed.counts_tell or assignment.counts_tell)

    def _solved(self, problem: Problem) -> Assignment:
        own = own_loads(self.conference, self.rules)
        loads = Loads(self.rules, np.array([r not in own for r in range(len(problem.reviewers))]))
        chosen, counts_tell = solve_hiding(self.hidden, problem, loads)
        places = sorted(np.argwhere(chosen).tolist(), key=lambda at: (at[0], -self.scores[at[0], at[1]]))
        return Assignment(pairs=[self.conference.pair((p, r)) for p, r in places], counts_tell=counts_tell)
