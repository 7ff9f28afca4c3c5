"""The default method: named and hinted concepts, scored by a small trained ranker."""

from functools import cached_property

from semanno.annotate.acronyms import with_defined_acronyms
from semanno.annotate.batch import Batch
from semanno.annotate.candidates import Candidates
from semanno.annotate.cso.assessor import Assessor, Impression
from semanno.annotate.cso.model import shipped_model
from semanno.annotate.features import features_of
from semanno.annotate.hints import Hints, gather_hints
from semanno.annotate.homonyms import homonym_lags
from semanno.annotate.mentions import Mentions, across_sentences, find_mentions, without_lookalikes
from semanno.annotate.methods.method import Method
from semanno.annotate.named import Named
from semanno.annotate.ranker import Ranker
from semanno.text.arrays import Flags, Values
from semanno.vocabulary.cso import is_cso

_CANDIDATES_PER_PAPER = 60
_ASSESSED_PER_PAPER = 36  # Learnt hints are surer, so fewer do.


class Ranked(Method):
    """On CSO, the learnt model adds its hints and its assessment."""

    name = "ranked"

    @cached_property
    def assessor(self) -> Assessor | None:
        # The model knows only English, so it would overrule what a multilingual encoder understands.
        if not is_cso(self.vocabulary.scheme) or self.compiled.is_multilingual:
            return None
        return Assessor(shipped_model(), self.vocabulary, self.compiled)

    @cached_property
    def ranker(self) -> Ranker:
        return Ranker.shipped("cso" if self.assessor else "general")

    @property
    def version(self) -> str:
        return f"{self.ranker.digest}.{self.assessor.model.digest}" if self.assessor else self.ranker.digest

    def candidates(self, batch: Batch, *, at_least: int = 0) -> Candidates:
        candidates, impression = self.unassessed(batch, at_least=at_least)
        if self.assessor and impression:
            candidates.assessment = self.assessor.assess(candidates, impression, self.ranker)
        return candidates

    def unassessed(self, batch: Batch, *, at_least: int = 0) -> tuple[Candidates, Impression | None]:
        compiled = self.compiled
        apparent = find_mentions(batch, compiled.labels)
        mentions = with_defined_acronyms(
            without_lookalikes(apparent, batch, compiled.labels), batch, compiled
        )
        named = Named(mentions, batch, compiled)
        hints, most, impression = self.hints(batch, named), _CANDIDATES_PER_PAPER, None
        if self.assessor:
            impression = self.assessor.impression(batch)
            hints, most = Hints.joined([hints, self.assessor.hints(impression)]), _ASSESSED_PER_PAPER
        refused = Mentions.in_order(apparent, across_sentences(batch, compiled.labels))
        candidates = Candidates(batch, compiled, named, hints, most=max(most, at_least), refused=refused)
        return candidates, impression

    def hints(self, batch: Batch, named: Named) -> Hints:
        return gather_hints(batch, named, self.compiled, by_meaning=self.assessor is None)

    def score(self, candidates: Candidates) -> Values:
        if candidates.assessment:
            return candidates.assessment.scores
        return self.ranker.score(candidates, features_of(candidates), homonym_lags(candidates))

    def aboutness(self, candidates: Candidates, scores: Values) -> Values:
        return candidates.assessment.aboutness if candidates.assessment else scores

    def is_chosen(self, candidates: Candidates, scores: Values) -> Flags:
        return scores >= self.ranker.cut_off
