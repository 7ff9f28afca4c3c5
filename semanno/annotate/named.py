"""The concepts that each paper names."""

import numpy as np

from semanno.annotate.batch import Batch
from semanno.annotate.compiled import CompiledVocabulary
from semanno.annotate.mentions import Mentions
from semanno.text.arrays import distinct, paired_dots

_NESTED_SHARE = np.float32(0.4)


class Named:
    """Mentions, grouped by paper and concept, in that order."""

    def __init__(self, mentions: Mentions, batch: Batch, compiled: CompiledVocabulary) -> None:
        papers, concepts = batch.paper_of(mentions.starts), compiled.labels.concepts[mentions.senses]
        self.mentions = mentions
        # "point multiplication" is a mere fragment of "floating-point multiplication", too.
        self.is_nested = mentions.is_nested() | batch.tokens.follows_hyphen[mentions.starts]
        self.first_mention, self.of_mention = distinct(papers * len(compiled.vectors) + concepts)
        self.papers, self.concepts = papers[self.first_mention], concepts[self.first_mention]

        emphasis = batch.emphasis(mentions.starts) * np.where(self.is_nested, _NESTED_SHARE, np.float32(1))
        self.strengths = np.log1p(np.bincount(self.of_mention, emphasis)).astype(np.float32)
        fits = paired_dots(batch.vectors, self.papers, compiled.vectors, self.concepts)
        self.weights = self.strengths * np.clip(3 * fits, 0.05, 1.5)
        """How much each speaks for other concepts: an off-topic mention hardly does."""
