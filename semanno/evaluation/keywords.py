"""Scoring the order of topics: do the first five include the authors' own keywords?"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from semanno.annotate import Annotator
from semanno.annotate.batching import batches
from semanno.annotate.mentions import find_mentions
from semanno.errors import SemannoError
from semanno.evaluation.bootstrap import bootstrap
from semanno.evaluation.topics import COVERAGE, VIEWS, Evaluation
from semanno.papers import Paper

_DEPTH = 5


def evaluate_keywords(annotator: Annotator, papers: Iterable[Paper]) -> Evaluation:
    """Annotates the papers without their keywords. Only a keyword that is a concept's label counts."""
    ranking = annotator.selecting(top=_DEPTH, branch=annotator.selection.branch)
    rows, unlabelled = list[tuple[object, ...]](), []
    for batch in batches(papers):
        keywords = _keyword_senses(annotator, batch)
        unlabelled += [paper.id for place, paper in enumerate(batch) if place not in keywords]
        columns = []
        for view in VIEWS.values():
            shown = [view(batch[place]) for place in keywords]
            best = ({topic.iri for topic in result.topics} for result in ranking.stream(shown))
            recalls = [
                np.mean([bool(senses & iris) for senses in each])
                for each, iris in zip(keywords.values(), best, strict=True)
            ]
            columns += [recalls, [bool(result.topics) for result in annotator.stream(shown)]]
        rows += zip(*columns, strict=True)
    if not rows:
        raise SemannoError(f"No paper has `keywords` that are labels of {annotator.vocabulary.name}.")
    names = [name + suffix for suffix in VIEWS for name in (f"recall@{_DEPTH}", COVERAGE)]
    measures = bootstrap(np.array(rows), lambda means: dict(zip(names, means.tolist(), strict=True)))
    return Evaluation(len(rows), measures, unlabelled, {})


def _keyword_senses(annotator: Annotator, papers: Sequence[Paper]) -> dict[int, set[frozenset[str]]]:
    """By the paper's place: for each of its keywords, the IRIs of the concepts that it names."""
    batch, labels, vocabulary = (
        annotator.batch(papers),
        annotator.method.compiled.labels,
        annotator.vocabulary,
    )
    mentions = find_mentions(batch, labels)
    whole = mentions[mentions.fills_keyword(batch)]
    if branch := annotator.selection.branch:
        whole = whole[vocabulary.branch(branch)[labels.concepts[whole.senses]]]
    senses = defaultdict[tuple[int, int], set[str]](set)
    for paper, start, concept in zip(
        batch.paper_of(whole.starts), whole.starts, labels.concepts[whole.senses], strict=True
    ):
        senses[int(paper), start].add(vocabulary.iris[concept])
    keywords = defaultdict[int, set[frozenset[str]]](set)
    for (paper, _), iris in senses.items():
        keywords[paper].add(frozenset(iris))
    return keywords
