"""Vectors for terms and concepts, trained so that a paper's lies near its topics' and tells its fields."""

from typing import NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor, nn
from torch.nn import functional

from semanno.text.arrays import Numbers, Values, Vectors

_DIMENSIONS = 64
_EPOCHS = 4  # More learn the fields by heart.
_BATCH = 512
_SHARPNESS = 14
_TERM_DROPOUT = 0.25
_USUAL_LENGTH = 3


class Texts(NamedTuple):
    """Each has a row for every text."""

    bags: csr_array
    topics: csr_array
    keywords: csr_array
    fields: Values
    field_weights: Values


class Embedding(NamedTuple):
    term_vectors: Vectors
    concept_vectors: Vectors
    keyword_vectors: Vectors
    classifiers: Vectors


class _Embedder(nn.Module):
    """A vector is a projection of the encoder's, plus a part of its own.

    The projections are shared, so rare words, and concepts that no paper has, get good vectors too.
    """

    def __init__(self, term_meanings: Vectors, concept_meanings: Vectors, field_count: int) -> None:
        super().__init__()
        self.term_meanings, self.concept_meanings = term_meanings, torch.from_numpy(concept_meanings)
        self.term_projection = nn.Linear(term_meanings.shape[1], _DIMENSIONS, bias=False)
        self.concept_projection = nn.Linear(term_meanings.shape[1], _DIMENSIONS, bias=False)
        self.concept_projection.load_state_dict(self.term_projection.state_dict())
        self.classifiers = nn.Linear(_DIMENSIONS + 1, field_count)
        nn.init.constant_(self.classifiers.bias, -3)
        self.shared = list(self.parameters())
        self.terms, self.concepts, self.keywords = (
            nn.Embedding.from_pretrained(torch.zeros(len(each), _DIMENSIONS), freeze=False, sparse=True)
            for each in (term_meanings, concept_meanings, concept_meanings)
        )

    def of_texts(self, bags: csr_array) -> Tensor:
        used, places = np.unique(bags.indices, return_inverse=True)
        own = functional.embedding_bag(
            _indices(places),
            self.terms(_indices(used)),
            _indices(bags.indptr[:-1]),
            mode="sum",
            per_sample_weights=torch.from_numpy(bags.data),
        )
        return own + self.term_projection(torch.from_numpy(bags @ self.term_meanings))

    def of_concepts(self, numbers: Numbers, *, as_keywords: bool = False) -> Tensor:
        rows = _indices(numbers)
        vectors = self.concept_projection(self.concept_meanings[rows]) + self.concepts(rows)
        return functional.normalize(vectors + self.keywords(rows) if as_keywords else vectors)

    def contrast(
        self, vectors: Tensor, right: csr_array, others: Numbers, *, as_keywords: bool = False
    ) -> Tensor:
        """A text's concepts compete with the other texts', so being common earns a concept nothing."""
        rivals = np.union1d(right.indices, others)
        cosines = functional.normalize(vectors) @ self.of_concepts(rivals, as_keywords=as_keywords).T
        wanted = torch.from_numpy(right[:, rivals].toarray())
        return functional.cross_entropy(_SHARPNESS * cosines, wanted / wanted.sum(1, keepdim=True).clamp(1))

    def loss(self, texts: Texts, rows: Numbers, random: np.random.Generator) -> Tensor:
        bags = texts.bags[rows]
        lengths = torch.from_numpy(np.log1p(np.diff(bags.indptr), dtype=np.float32) - _USUAL_LENGTH)
        bags.data *= (random.random(bags.nnz) > _TERM_DROPOUT) / np.float32(1 - _TERM_DROPOUT)
        vectors = self.of_texts(bags)
        fields = functional.binary_cross_entropy_with_logits(
            self.classifiers(torch.column_stack([vectors, lengths])),
            torch.from_numpy(texts.fields[rows]),
            torch.from_numpy(texts.field_weights[rows]),
            reduction="sum",
        )
        any_concepts = random.integers(len(self.concept_meanings), size=_BATCH // 2)
        any_keywords = random.choice(texts.keywords.indices, _BATCH)
        return (
            fields / len(rows)
            + self.contrast(vectors, texts.topics[rows], any_concepts)
            + self.contrast(vectors, texts.keywords[rows], any_keywords, as_keywords=True)
        )


def train_embedding(texts: Texts, term_meanings: Vectors, concept_meanings: Vectors) -> Embedding:
    torch.manual_seed(0)
    random, size = np.random.default_rng(0), texts.bags.shape[0]
    model = _Embedder(term_meanings, concept_meanings, texts.fields.shape[1])
    own = [model.terms.weight, model.concepts.weight, model.keywords.weight]
    optimisers = [torch.optim.Adam(model.shared, 0.01), torch.optim.Adagrad(own, 0.06)]
    steps = [
        rows for _ in range(_EPOCHS) for rows in np.array_split(random.permutation(size), size // _BATCH)
    ]
    schedules = [torch.optim.lr_scheduler.LinearLR(each, 1, 0.02, len(steps)) for each in optimisers]
    for rows in steps:
        model.loss(texts, rows, random).backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()

    with torch.no_grad():
        concepts, classifiers = np.arange(len(concept_meanings)), model.classifiers
        intercepts = classifiers.bias - _USUAL_LENGTH * classifiers.weight[:, -1]
        return Embedding(
            (model.term_projection(torch.from_numpy(term_meanings)) + model.terms.weight).numpy(),
            model.of_concepts(concepts).numpy(),
            model.of_concepts(concepts, as_keywords=True).numpy(),
            torch.vstack([classifiers.weight.T, intercepts]).numpy(),
        )


def _indices(numbers: Numbers) -> Tensor:
    return torch.from_numpy(numbers.astype(np.int64))
