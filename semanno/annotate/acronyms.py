"""Acronyms that a paper defines: there, they mean what the paper says."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from semanno.annotate.batch import Batch
from semanno.annotate.compiled import CompiledVocabulary
from semanno.annotate.mentions import Mentions
from semanno.annotate.wordings import abbreviates
from semanno.text.arrays import Flags, Numbers, spread
from semanno.text.lexicon import CAPITALS
from semanno.text.tokens import Tokens

_LONGEST_ACRONYM = 10
# The cosine needed to a concept that is known only by an acronym, and to one that is spelt out too.
_SAME_AS_BARE = 0.25
_SAME_AS_SPELT_OUT = 0.7
_SAME_FIELD = 0.2

# The token of an acronym, and the start and end of the tokens that spell it out.
Use = tuple[int, int, int]


def with_defined_acronyms(mentions: Mentions, batch: Batch, compiled: CompiledVocabulary) -> Mentions:
    """Each use of a defined acronym mentions what its long form does, and loses any unrelated sense."""
    uses = _uses(batch)
    if not uses:
        return mentions
    tokens, starts, ends = map(np.array, zip(*uses, strict=True))

    outermost = mentions[~mentions.is_nested()]
    use, inside = spread(np.searchsorted(outermost.starts, starts), np.searchsorted(outermost.starts, ends))
    # The acronym stands for a label that ends its long form and is most of it.
    is_head = (outermost.ends[inside] == ends[use]) & (2 * outermost.starts[inside] < (starts + ends)[use])
    use, inside = use[is_head], inside[is_head]
    inherited = Mentions(tokens[use], tokens[use] + 1, outermost.senses[inside])

    use, own = spread(np.searchsorted(mentions.starts, tokens), np.searchsorted(mentions.starts, tokens + 1))
    concepts = compiled.labels.concepts
    is_repeated = np.isin(
        mentions.starts[own] << 32 | concepts[mentions.senses[own]],
        inherited.starts << 32 | concepts[inherited.senses],
    )
    is_meant = _fits(concepts[mentions.senses[own]], starts[use], ends[use], batch, compiled)
    kept = np.ones(len(mentions.starts), dtype=bool)
    kept[own] = (is_meant | (mentions.ends[own] > tokens[use] + 1)) & ~is_repeated
    return Mentions.in_order(mentions[kept], inherited)


def _uses(batch: Batch) -> list[Use]:
    tokens, capitals = batch.tokens, np.flatnonzero(batch.words.case == CAPITALS)
    is_at_bracket = (tokens.codes[tokens.starts[[capitals - 1, capitals + 1]]] == ord("(")).any(axis=0)
    long_forms: dict[tuple[int, str], tuple[int, int]] = {}
    for token, name in _names(capitals[is_at_bracket], batch):
        if name not in long_forms and (long_form := _long_form(token, tokens)):
            long_forms[name] = long_form
    defines = np.zeros(batch.size, dtype=bool)
    defines[[paper for paper, _ in long_forms]] = True
    possible = _names(capitals[defines[batch.paper_of(capitals)]], batch)
    return [(token, *long_forms[name]) for token, name in possible if name in long_forms]


def _names(tokens: Numbers, batch: Batch) -> Iterator[tuple[int, tuple[int, str]]]:
    """Each token, with its paper and its spelling in the singular."""
    singulars = [word.removesuffix("s") for word in batch.tokens.some(tokens)]
    return zip(tokens.tolist(), zip(batch.paper_of(tokens).tolist(), singulars, strict=True), strict=True)


def _long_form(token: int, words: Tokens) -> tuple[int, int] | None:
    """The fewest words beside the brackets that hold its letters in order (Schwartz and Hearst, 2003)."""
    acronym = words[token]
    if len(acronym) > _LONGEST_ACRONYM:
        return None
    initial = acronym[0].lower()
    for start, span in _spans_beside(token, words, most=2 * len(acronym) + 1):
        if span and span[0][0].lower() == initial and abbreviates(acronym, span):
            return start, start + len(span)
    return None


def _spans_beside(token: int, words: Tokens, *, most: int) -> Iterator[tuple[int, list[str]]]:
    """Each one's first token, and its words."""
    if words[token - 1] == "(" and words[token + 1] in "),;":
        before = words.some(slice(max(token - 1 - most, 0), max(token - 1, 0)))
        for size, _ in enumerate(takewhile(str.isalnum, reversed(before)), 1):
            yield token - 1 - size, before[-size:]
    elif words[token + 1] == "(":
        after = words.some(slice(token + 2, token + 3 + most))
        inside = list(takewhile(str.isalnum, after))
        if after[len(inside) : len(inside) + 1] == [")"]:
            yield token + 2, inside


def _fits(
    concepts: Numbers, starts: Numbers, ends: Numbers, batch: Batch, compiled: CompiledVocabulary
) -> Flags:
    """Whether each concept is near in meaning to the tokens from its start to its end."""
    first, end = compiled.first_part[concepts], compiled.first_part[concepts + 1]
    is_bare = compiled.part_stems.indptr[end] - compiled.part_stems.indptr[first] <= end - first
    meanings = batch.summed_vectors(starts, ends)
    cosines, in_context = (
        np.vecdot(meanings, table[concepts]) for table in (compiled.vectors, compiled.contexts)
    )
    # The model may know a bare acronym in another sense than its place in the hierarchy gives it.
    suits_place = (in_context > _SAME_FIELD) | ~compiled.contexts[concepts].any(axis=1)
    return np.where(is_bare, (cosines > _SAME_AS_BARE) & suits_place, cosines > _SAME_AS_SPELT_OUT)
