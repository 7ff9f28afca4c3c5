"""Scoring an annotator on papers whose topics are known."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Set
from itertools import tee

import numpy as np
from msgspec import Struct

from semanno.annotate import AnnotatedPaper, Annotator
from semanno.errors import SemannoError
from semanno.evaluation.bootstrap import Estimate, bootstrap
from semanno.evaluation.measures import f1, ndcg, precision_and_recall
from semanno.papers import Paper
from semanno.text.arrays import Values
from semanno.vocabulary import Vocabulary

RANKING_DEPTH = 10
COVERAGE = "papers with a topic"
VIEWS: dict[str, Callable[[Paper], Paper]] = {
    "": lambda paper: Paper(title=paper.title, abstract=paper.abstract),
    ", titles alone": lambda paper: Paper(title=paper.title),
}
"""What the annotator sees of a paper whose keywords or categories are the answer, by the measures' suffix."""


class Evaluation(Struct, frozen=True):
    papers: int
    measures: dict[str, Estimate]
    unlabelled: list[str]
    """The ids of the papers that were left out for having nothing to compare with."""
    unknown_topics: dict[str, int]
    """Topics or categories that the vocabulary lacks, and how often each occurs. Topics count as missed."""


def evaluate(annotator: Annotator, papers: Iterable[Paper]) -> Evaluation:
    """Compares the annotator's topics with each paper's `topics`, which are IRIs or labels."""
    for_choosing, for_ranking = tee(papers)
    ranking = annotator.selecting(top=RANKING_DEPTH, branch=annotator.selection.branch)
    results = zip(annotator.stream(for_choosing), ranking.stream(for_ranking), strict=True)
    return score_results(results, annotator.vocabulary)


def score_results(
    results: Iterable[tuple[AnnotatedPaper, AnnotatedPaper]], vocabulary: Vocabulary
) -> Evaluation:
    """Each result is a paper with its chosen topics, and the same with its best whatever their score."""
    rows, unlabelled, unknown, topic_count = [], [], Counter[str](), 0
    for chosen, ranked in results:
        numbers = {name: vocabulary.lookup(name) for name in chosen.paper.topics}
        topic_count += len(numbers)
        unknown.update(name for name, number in numbers.items() if number is None)
        right = {
            name if number is None else vocabulary.concepts[number].iri for name, number in numbers.items()
        }
        if right:
            rows.append(list(_agreement(chosen, ranked, right, vocabulary)))
        else:
            unlabelled.append(chosen.paper.id)
    if not rows:
        raise SemannoError("No paper has `topics`, the IRIs or labels that are right for it.")
    if unknown.total() == topic_count:
        example = next(iter(unknown))
        raise SemannoError(
            f"None of the papers' topics, such as {example!r}, is in {vocabulary.name}. "
            "Choose their vocabulary."
        )
    return Evaluation(
        len(rows), bootstrap(np.array(rows), _measures), unlabelled, dict(unknown.most_common())
    )


def _agreement(
    chosen: AnnotatedPaper, ranked: AnnotatedPaper, right: Set[str], vocabulary: Vocabulary
) -> Iterator[float]:
    given, best = {topic.iri for topic in chosen.topics}, [topic.iri for topic in ranked.topics]
    yield from precision_and_recall(given, right)
    yield from precision_and_recall(_with_parents(given, vocabulary), _with_parents(right, vocabulary))
    yield f1(*precision_and_recall(set(best[:5]), right))
    yield ndcg(best, right, RANKING_DEPTH)


def _measures(means: Values) -> dict[str, float]:
    precision, recall, wide_precision, wide_recall, f1_at_5, mean_ndcg = means.tolist()
    return {
        "precision": precision,
        "recall": recall,
        "F1": f1(precision, recall),
        "precision with super-topics": wide_precision,
        "recall with super-topics": wide_recall,
        "F1 with super-topics": f1(wide_precision, wide_recall),
        "F1@5": f1_at_5,
        f"nDCG@{RANKING_DEPTH}": mean_ndcg,
    }


def _with_parents(iris: Set[str], vocabulary: Vocabulary) -> set[str]:
    concepts = (vocabulary.concepts[vocabulary.numbers[iri]] for iri in iris if iri in vocabulary.numbers)
    return {*iris, *(parent for concept in concepts for parent in concept.broader)}
