"""The concepts whose vectors are near those of a paper's phrases."""

import numpy as np
from scipy.sparse import csr_array

from semanno.annotate.batch import Batch
from semanno.annotate.compiled import CompiledVocabulary
from semanno.annotate.hints import Cues, Hints, Kind, follow, word_pairs
from semanno.annotate.mentions import Mentions
from semanno.annotate.methods.grams import Spans
from semanno.text.arrays import Numbers, best_first, entry_rows, paired_dots, spread

_PHRASES_AT_ONCE = 20_000


def near_phrases(
    phrases: Spans,
    mentions: Mentions,
    batch: Batch,
    compiled: CompiledVocabulary,
    *,
    count: int,
    floor: float,
) -> Hints:
    """For each phrase, its `count` nearest concepts with a cosine of `floor` or more, which is the weight."""
    around = _around_tokens(mentions, batch, compiled)
    found = []
    for part in np.array_split(np.arange(len(phrases.starts)), len(phrases.starts) // _PHRASES_AT_ONCE + 1):
        starts, ends = phrases.starts[part], phrases.ends[part]
        near = _marks(*spread(starts, ends), shape=(len(part), len(batch.token_field))) @ around
        near.sort_indices()
        owners, concepts = entry_rows(near), near.indices
        cosines = paired_dots(batch.phrase_vectors(starts, ends), owners, compiled.vectors, concepts)
        passing = np.flatnonzero(cosines >= floor)
        best = passing[best_first(owners[passing], cosines[passing], count=count)]
        kinds = np.full(len(best), Kind.WORD_NEAR)
        found.append(Hints(starts[owners[best]], ends[owners[best]], concepts[best], cosines[best], kinds))
    return Hints.joined(found)


def _around_tokens(mentions: Mentions, batch: Batch, compiled: CompiledVocabulary) -> csr_array:
    """For each token, the concepts worth comparing with a phrase that holds it.

    Compiling cached the neighbours of all words and concepts, so a phrase is not compared with every concept.
    """
    links, tokens, named = compiled.links, batch.content, compiled.labels.concepts[mentions.senses]
    words = Cues(tokens, tokens + 1, batch.words.meanings[tokens], np.ones(len(tokens), np.float32))
    labels = Cues(mentions.starts, mentions.ends, named, np.ones(len(named), np.float32))
    hints = Hints.joined(
        [
            follow(words, links.near_word, Kind.WORD_NEAR),
            follow(labels, links.similar, Kind.SIMILAR_NAMED),
            follow(word_pairs(batch, links, 1), links.with_pair, Kind.LABEL_WORDS_TOGETHER),
        ]
    )
    return _marks(
        np.concatenate([hints.starts, mentions.starts]),
        np.concatenate([hints.concepts, named]),
        shape=(len(batch.token_field), len(compiled.vectors)),
    )


def _marks(rows: Numbers, columns: Numbers, *, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows), dtype=bool), (rows, columns)), shape=shape)
