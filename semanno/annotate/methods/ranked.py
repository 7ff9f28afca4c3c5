"""The default method: named and hinted concepts, scored by a small trained ranker."""

from functools import cached_property

from semanno.annotate.acronyms import with_defined_acronyms
from semanno.annotate.batch import Batch
from semanno.annotate.candidates import Candidates
from semanno.annotate.hints import Hints, gather_hints
from semanno.annotate.mentions import Mentions, across_sentences, find_mentions, without_lookalikes
from semanno.annotate.methods.method import Method
from semanno.annotate.named import Named
from semanno.annotate.ranker import Ranker
from semanno.text.arrays import Flags, Values

_CANDIDATES_PER_PAPER = 60


class Ranked(Method):
    name = "ranked"

    @cached_property
    def ranker(self) -> Ranker:
        return Ranker.shipped(self.vocabulary.scheme)

    @property
    def version(self) -> str:
        return self.ranker.digest

    def candidates(self, batch: Batch, *, at_least: int = 0) -> Candidates:
        compiled = self.compiled
        apparent = find_mentions(batch, compiled.labels)
        mentions = with_defined_acronyms(
            without_lookalikes(apparent, batch, compiled.labels), batch, compiled
        )
        named = Named(mentions, batch, compiled)
        hints = self.hints(batch, named)
        refused = Mentions.in_order(apparent, across_sentences(batch, compiled.labels))
        return Candidates(
            batch, compiled, named, hints, most=max(_CANDIDATES_PER_PAPER, at_least), refused=refused
        )

    def hints(self, batch: Batch, named: Named) -> Hints:
        return gather_hints(batch, named, self.compiled)

    def score(self, candidates: Candidates) -> Values:
        return self.ranker.score(candidates)

    def is_chosen(self, candidates: Candidates, scores: Values) -> Flags:
        return scores >= self.ranker.cut_off
