"""Terms: the words and word pairs that a model has learnt. They outlive any version of the vocabulary."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from semanno.annotate.batch import Batch
from semanno.annotate.hints import Cues
from semanno.text.arrays import Numbers, Vectors, distinct, find_sorted
from semanno.text.lexicon import UNKNOWN, Lexicon
from semanno.text.spelling import normal_form
from semanno.text.stop_words import FUNCTION_WORDS

# By character code; the last stands for all beyond ASCII.
_MAY_START_WORD = np.array([chr(code).isalnum() for code in range(128)] + [True])


@dataclass(frozen=True)
class TermIndex:
    """Terms are numbered as `forms`, and then `pairs`."""

    forms: list[str]
    """The first is empty, for all other words."""
    pairs: Numbers
    rarity: Vectors

    @classmethod
    def of(
        cls,
        batches: Iterable[Batch],
        again: Iterable[Batch],
        *,
        least_documents: int = 2,
        most_pairs: int = 300_000,
        also: Iterable[str] = (),
    ) -> "TermIndex":
        """It takes the same documents twice: pairs are counted among the words that recur.

        The forms in `also` are terms however rare they are.
        """
        counts, total = Counter[str](), 0
        for batch in batches:
            papers = batch.paper_of(np.arange(len(batch.tokens))).tolist()
            used = {
                (paper, normal_form(word)[0]) for paper, word in zip(papers, batch.tokens.words, strict=True)
            }
            counts.update(form for _, form in used)
            total, lexicon = total + batch.size, batch.lexicon
        recurring = {*also, *(form for form, count in counts.items() if count >= least_documents)}
        forms = ["", *sorted(form for form in recurring if form.isalnum() and form not in FUNCTION_WORDS)]
        words = TermFinder(cls(forms, np.empty(0, dtype=np.int64), np.empty(0, dtype=np.float32)), lexicon)

        keys, pair_counts = np.unique(np.concatenate([*map(words.pairs_used, again)]), return_counts=True)
        common = np.sort(np.argsort(-pair_counts, kind="stable")[:most_pairs])
        common = common[pair_counts[common] >= least_documents]
        documents = np.concatenate([[total], [counts[form] for form in forms[1:]], pair_counts[common]])
        rarity = np.log(total / documents.clip(least_documents)) + 0.5
        return cls(forms, keys[common], rarity.astype(np.float32))


class TermFinder:
    """Finds an index's terms in batches that were read with `lexicon`."""

    def __init__(self, index: TermIndex, lexicon: Lexicon) -> None:
        self._index = index
        self._numbers = {form: number for number, form in enumerate(index.forms)}
        self._of_word = np.array([self._numbers.get(form, UNKNOWN) for form in lexicon.forms])

    def cues(self, batch: Batch) -> Cues:
        """Each paper's different terms, by paper, with TF-IDF weights of length one."""
        index = self._index
        tokens, words, keys = self._known_words(batch)
        found, pairs = find_sorted(index.pairs, keys)
        starts, lasts = np.concatenate([tokens, tokens[found]]), np.concatenate([tokens, tokens[found + 1]])
        terms, papers = np.concatenate([words, len(index.forms) + pairs]), batch.paper_of(starts)
        first, places = distinct(papers * len(index.rarity) + terms)
        papers, terms = papers[first], terms[first]
        weights = (1 + np.log(np.bincount(places, batch.emphasis(starts)))) * index.rarity[terms]
        lengths = np.sqrt(np.bincount(papers, weights**2))
        return Cues(starts[first], lasts[first] + 1, terms, (weights / lengths[papers]).astype(np.float32))

    def pairs_used(self, batch: Batch) -> Numbers:
        """The keys of all pairs of known words, once for each paper that has them."""
        tokens, _, keys = self._known_words(batch)
        used = np.unique(np.stack([batch.paper_of(tokens[:-1]), keys])[:, keys > 0], axis=1)
        return used[1]

    def _known_words(self, batch: Batch) -> tuple[Numbers, Numbers, Numbers]:
        """Their tokens and numbers, and each one's key with the next; 0 if a sentence ends between them."""
        numbers = self._of_word.take(batch.words.numbers)
        # Only the few words that the batch's lexicon lacks are looked up again.
        strange = np.flatnonzero(batch.words.numbers == UNKNOWN)
        strange = strange[_MAY_START_WORD.take(batch.tokens.codes[batch.tokens.starts[strange]], mode="clip")]
        numbers[strange] = [
            self._numbers.get(normal_form(word)[0], UNKNOWN) for word in batch.tokens.some(strange)
        ]
        tokens = np.flatnonzero(numbers)
        words, sentences = numbers[tokens], batch.sentence_of[tokens]
        return tokens, words, (words[:-1] << 32 | words[1:]) * (sentences[:-1] == sentences[1:])


def bag_of(cues: Cues, batch: Batch, term_count: int) -> csr_array:
    """Papers by terms."""
    starts = np.searchsorted(batch.paper_of(cues.starts), np.arange(batch.size + 1))
    return csr_array((cues.weights, cues.rows, starts), shape=(batch.size, term_count))
