"""Static word vectors whose weighted sum is close to what an encoder gives for a whole text."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from semanno.progress import tracked
from semanno.text.arrays import Vectors
from semanno.text.common_words import common_word_shares
from semanno.text.encoding import Encoder
from semanno.text.lexicon import Lexicon
from semanno.text.linear_algebra import conjugate_gradients, unit_bags
from semanno.text.spelling import normal_form, stem
from semanno.text.stop_words import FUNCTION_WORDS, PAPER_WORDS
from semanno.text.tokens import split_texts
from semanno.text.vector_cache import remembered

_HALF_WEIGHT_RANK = 1500
_HALF_WEIGHT_SHARE = 0.08
_WHITENING = 0.4
_START_LENGTH = 0.8
_RIDGE = 0.7
_STEPS = 8


def distil(encoder: Encoder, texts: Sequence[str], targets: Vectors, *, matched: Iterable[str]) -> Lexicon:
    """A lexicon of the encoder's own words and those of `texts`, whose vectors should be `targets`.

    A word starts from the vector that it has alone and is then fitted to `texts`, which teaches it the
    sense that it has in their field, even in a language that the encoder lacks. `matched` words get a
    number but no meaning. `targets` are overwritten, to spare a copy.
    """
    text_words = split_texts(list(texts))
    common = _first_spellings(["", *encoder.words()])
    rare = _first_spellings(word for words in text_words for word in words)
    rare = {form: word for form, word in rare.items() if form not in common}
    common_vectors = _common_vectors(encoder, list(common.values()))
    alone = np.vstack(
        [common_vectors, encoder.encode(list(rare.values()), task="Learning the vocabulary's words")]
    )
    meaningful = [*common, *rare]
    is_known = alone.any(axis=1) & np.array([encoder.is_multilingual or f.isascii() for f in meaningful])
    centre = common_vectors[common_vectors.any(axis=1)].mean(axis=0)
    alone[alone.any(axis=1)] -= centre
    alone = _whitened(alone)
    alone[~is_known] = 0

    stems = np.unique([stem(form) for form in meaningful], return_inverse=True)[1].astype(np.int32)
    forms = list(common | rare | _first_spellings(matched))
    lexicon = Lexicon(forms, alone, _weights(meaningful, ranked=len(common)), stems)
    targets -= centre / 2
    return replace(lexicon, vectors=_fitted(alone, unit_bags(lexicon.bags(text_words)), targets))


def _weights(forms: Sequence[str], *, ranked: int) -> Vectors:
    """A word weighs less if it is common in English, as its place among the `ranked` tells, or in papers."""
    stop_forms = {normal_form(word)[0] for word in FUNCTION_WORDS | PAPER_WORDS}
    shares = common_word_shares()
    in_papers = np.array([shares.get(form, 0) for form in forms])
    ranks = np.minimum(np.arange(len(forms)), ranked)
    weights = ranks / (ranks + _HALF_WEIGHT_RANK) * _HALF_WEIGHT_SHARE / (_HALF_WEIGHT_SHARE + in_papers)
    return np.where([form not in stop_forms and _is_word(form) for form in forms], weights, 0).astype(
        np.float32
    )


def _is_word(form: str) -> bool:
    return any(map(str.isalpha, form)) and not (len(form) == 1 and form.isascii())


def _first_spellings(words: Iterable[str]) -> dict[str, str]:
    spellings: dict[str, str] = {}
    for word in dict.fromkeys(words):
        spellings.setdefault(normal_form(word)[0], word)
    return spellings


def _common_vectors(encoder: Encoder, words: list[str]) -> Vectors:
    return remembered(
        f"{encoder.id}-{len(words)}",
        lambda: encoder.encode(words, task="Learning common words").astype(np.float16),
    )


def _whitened(vectors: Vectors) -> Vectors:
    """Damp the directions that many lone words share: in a sum they would drown the rest."""
    variances, axes = np.linalg.eigh(vectors.T @ vectors)
    damped = vectors @ ((axes * (variances + variances.mean() / 10) ** -_WHITENING) @ axes.T)
    return damped * (_START_LENGTH / np.sqrt(np.vecdot(damped, damped))[vectors.any(axis=1)].mean())


def _fitted(start: Vectors, bags: csr_array, targets: Vectors) -> Vectors:
    """Ridge regression from `start`, by conjugate gradients on all dimensions at once."""
    used = np.unique(bags.indices)
    bags, words = bags[:, used], start[used]
    scale = 1 / ((bags * bags).sum(axis=0) + _RIDGE)[:, None]
    targets -= bags @ words
    steps = conjugate_gradients(
        lambda direction: bags.T @ (bags @ direction) + _RIDGE * direction,
        words,
        bags.T @ targets,
        scale=scale,
    )
    for _ in tracked(range(_STEPS), "Fitting words to labels", unit="steps"):
        next(steps)
    start[used] = words
    return start
