"""The ways of learning categories. A new one is a module here, named in `method_for` and `AnyWeights`."""

from pathlib import Path

from semanno.categories.methods.linear import Fused, LinearWeights, TermsOnly
from semanno.categories.methods.lptc import CategoryTerms, Lptc
from semanno.categories.methods.method import Method
from semanno.categories.methods.word2vec import Centroids, Word2Vec
from semanno.categories.settings import Settings

AnyWeights = LinearWeights | CategoryTerms | Centroids

_METHODS: dict[str, type[Method]] = {"fused": Fused, "terms": TermsOnly, "lptc": Lptc, "word2vec": Word2Vec}


def method_for(settings: Settings, encoder: str | Path | None = None) -> Method:
    return _METHODS[settings.method](settings, encoder)
