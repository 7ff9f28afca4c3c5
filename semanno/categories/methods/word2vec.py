"""The method `word2vec` (Mustafa and others, 2021): a paper's mean cosine to each category's papers.

The mean of a unit vector's cosines to many others is its product with their centroid, so a prediction costs
the same however many papers there were. Likewise a category's entry on the diagonal of the correlation
matrix, which is its threshold, is its centroid's product with itself.
"""

import numpy as np
from scipy.sparse import csr_array

from semanno.categories.methods.method import Lesson, Method, Weights, as_thresholds, least_closeness
from semanno.categories.reading import Reading, numbered
from semanno.errors import SemannoError
from semanno.text.arrays import Values, Vectors, split_by, stable_order, unit_rows
from semanno.text.word2vec_training import train_word2vec

_DIMENSIONS = 100
_WORDS_TO_SEE = 1_000_000  # A few abstracts must be gone through many times.
_FEWEST_EPOCHS, _MOST_EPOCHS = 5, 40
_MANY_WORDS = 5000
_EVENING = 1  # Keeps the faintest directions from being blown up.


class Centroids(Weights, tag="word2vec"):
    word_vectors: Vectors

    def shapes_agree(self) -> bool:
        vectors = self.word_vectors
        return super().shapes_agree() and vectors.ndim == 2 and len(vectors) == len(self.terms)

    def _score(self, counts: csr_array, vectors: Vectors) -> tuple[csr_array, Values, Values]:
        lengths = np.linalg.norm(counts @ self.word_vectors, axis=1, keepdims=True)
        cosines = counts @ self.term_weights / np.maximum(lengths, 1e-9)
        return counts, cosines, cosines.max(axis=1)


class Word2Vec(Method):
    learns = Centroids

    def fit(self, lesson: Lesson) -> Centroids:
        terms, word_vectors = _trained(lesson.reading)
        counts = lesson.reading.bags(numbered(terms)).counts
        word_vectors = _spread_out(unit_rows(word_vectors), counts)
        papers = unit_rows(counts @ word_vectors)
        members = lesson.truth.astype(np.float32)
        centroids = members.T @ papers / members.sum(axis=0)[:, None]
        return Centroids(
            terms=terms,
            word_vectors=word_vectors,
            term_weights=word_vectors @ centroids.T,
            thresholds=as_thresholds(lesson, np.vecdot(centroids, centroids)),
            least_closeness=least_closeness((papers[: -lesson.named] @ centroids.T).max(axis=1)),
        )


def _spread_out(word_vectors: Vectors, counts: csr_array) -> Vectors:
    """Centred and whitened. Vectors from little text lean a few ways, which drown the rest."""
    centred = word_vectors - counts.sum(axis=0) @ word_vectors / counts.sum()
    papers = unit_rows(counts @ centred)
    variances, axes = np.linalg.eigh(papers.T @ papers / len(papers))
    return (centred @ axes / np.sqrt(variances.clip(0) + _EVENING * variances.mean() + 1e-9)).astype(
        np.float32
    )


def _trained(reading: Reading) -> tuple[list[str], Vectors]:
    """The words and pairs that have a vector, in alphabetical order, and those vectors."""
    words = np.flatnonzero([" " not in term for term in reading.terms])
    if not len(words):
        raise SemannoError("The papers have no words to train word2vec on.")
    words = words[stable_order(reading.papers[words])]
    texts = split_by(reading.terms[words].tolist(), reading.papers[words], len(reading))
    vectors = train_word2vec(
        map(" ".join, texts),
        dimensions=_DIMENSIONS,
        min_count=2 if len(words) > _MANY_WORDS else 1,
        epochs=min(max(_WORDS_TO_SEE // len(words), _FEWEST_EPOCHS), _MOST_EPOCHS),
    ).vectors
    keys = sorted(key for key in vectors.index_to_key if key.count("_") < 2)
    return [key.replace("_", " ") for key in keys], vectors[keys]
