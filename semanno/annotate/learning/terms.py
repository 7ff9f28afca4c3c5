"""The words and word pairs of the training documents. They outlive any version of the vocabulary."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from semanno.annotate.batch import Batch
from semanno.annotate.hints import Cues
from semanno.text.arrays import Numbers, Vectors, distinct, find_sorted
from semanno.text.lexicon import Lexicon
from semanno.text.spelling import normal_form
from semanno.text.stop_words import FUNCTION_WORDS

_LEAST_DOCUMENTS = 2
_MOST_PAIRS = 300_000


@dataclass(frozen=True)
class TermIndex:
    """Terms are numbered as `forms`, and then `pairs`."""

    forms: list[str]
    """The first is empty, for all other words."""
    pairs: Numbers
    rarity: Vectors

    @classmethod
    def of(cls, batches: Iterable[Batch], again: Iterable[Batch]) -> "TermIndex":
        """It takes the same documents twice: pairs are counted among the words that recur."""
        normal, counts, total = cache(normal_form), Counter[str](), 0
        for batch in batches:
            papers = batch.paper_of(np.arange(len(batch.tokens))).tolist()
            used = {(paper, normal(word)[0]) for paper, word in zip(papers, batch.tokens.words, strict=True)}
            counts.update(form for _, form in used if form.isalnum() and form not in FUNCTION_WORDS)
            total += batch.size
        forms = ["", *sorted(form for form, count in counts.items() if count >= _LEAST_DOCUMENTS)]
        words = cls(forms, np.empty(0, dtype=np.int64), np.empty(0, dtype=np.float32))

        keys, pair_counts = np.unique(np.concatenate([*map(words._pairs_used, again)]), return_counts=True)
        common = np.sort(np.argsort(-pair_counts, kind="stable")[:_MOST_PAIRS])
        common = common[pair_counts[common] >= _LEAST_DOCUMENTS]
        documents = np.concatenate([[total], [counts[form] for form in forms[1:]], pair_counts[common]])
        return cls(forms, keys[common], (np.log(total / documents) + 0.5).astype(np.float32))

    def cues(self, batch: Batch) -> Cues:
        """Each paper's different terms, by paper, with TF-IDF weights of length one."""
        tokens, words, keys = self._known_words(batch)
        found, pairs = find_sorted(self.pairs, keys)
        starts, lasts = np.concatenate([tokens, tokens[found]]), np.concatenate([tokens, tokens[found + 1]])
        terms, papers = np.concatenate([words, len(self.forms) + pairs]), batch.paper_of(starts)
        first, places = distinct(papers * len(self.rarity) + terms)
        weights = (1 + np.log(np.bincount(places, batch.emphasis(starts)))) * self.rarity[terms[first]]
        lengths = np.sqrt(np.bincount(papers[first], weights**2))
        return Cues(
            starts[first],
            lasts[first] + 1,
            terms[first],
            (weights / lengths[papers[first]]).astype(np.float32),
        )

    def _known_words(self, batch: Batch) -> tuple[Numbers, Numbers, Numbers]:
        """Their tokens and numbers, and each one's key with the next; 0 if a sentence ends between them."""
        numbers = self._lexicon.look_up(batch.tokens).numbers
        tokens = np.flatnonzero(numbers)
        words, sentences = numbers[tokens], np.cumsum(batch.words.is_stop)[tokens]
        return tokens, words, (words[:-1] << 32 | words[1:]) * (sentences[:-1] == sentences[1:])

    def _pairs_used(self, batch: Batch) -> Numbers:
        """Once for each paper that has them."""
        tokens, _, keys = self._known_words(batch)
        used = np.unique(np.stack([batch.paper_of(tokens[:-1]), keys])[:, keys > 0], axis=1)
        return used[1]

    @cached_property
    def _lexicon(self) -> Lexicon:
        nothing = np.empty(0, dtype=np.float32)
        return Lexicon(self.forms, vectors=nothing, weights=nothing, stems=nothing.astype(np.int32))
