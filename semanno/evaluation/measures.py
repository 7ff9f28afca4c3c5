"""How well one paper's topics agree with the right ones."""

import math
from collections.abc import Sequence, Set


def precision_and_recall(given: Set[str], right: Set[str]) -> tuple[float, float]:
    hits = len(given & right)
    return hits / len(given) if given else 0, hits / len(right)


def f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0


def ndcg(ranked: Sequence[str], right: Set[str], depth: int) -> float:
    gains = [1 / math.log2(rank + 2) for rank in range(depth)]
    gained = sum(gain for gain, topic in zip(gains, ranked, strict=False) if topic in right)
    return gained / sum(gains[: len(right)])
