"""Scoring the broad topics: are the papers under a field those that their category puts there?"""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from semanno.annotate import Annotator
from semanno.errors import SemannoError
from semanno.evaluation.bootstrap import bootstrap
from semanno.evaluation.measures import f1
from semanno.evaluation.topics import COVERAGE, VIEWS, Evaluation
from semanno.papers import Paper
from semanno.text.arrays import Values
from semanno.vocabulary import Vocabulary, supplement


def evaluate_fields(annotator: Annotator, papers: Iterable[Paper]) -> Evaluation:
    """Compares each paper's topics and super-topics with its `categories`.

    A category is a concept's label or IRI, or with CSO one of arXiv's, such as cs.CL.
    """
    vocabulary, everything = annotator.vocabulary, list(papers)
    labelled = [paper for paper in everything if paper.categories]
    uses = Counter(category for paper in labelled for category in paper.categories)
    concepts = _concepts_of(uses, vocabulary)
    fields = sorted(
        {number for each in concepts.values() for number in each}, key=vocabulary.shown_labels.__getitem__
    )
    if not fields:
        raise SemannoError(f"No paper has `categories` that stand for concepts of {vocabulary.name}.")

    right = np.array(
        [np.isin(fields, [n for each in paper.categories for n in concepts[each]]) for paper in labelled]
    )
    iris, columns = [vocabulary.iris[number] for number in fields], []
    for view in VIEWS.values():
        results = annotator.stream(map(view, labelled))
        subjects = [{t.iri for t in result.topics} | {t.iri for t in result.broader} for result in results]
        given = np.array([[iri in each for iri in iris] for each in subjects])
        columns += [[[bool(each)] for each in subjects], given & right, given, right]

    def measures(means: Values) -> dict[str, float]:
        return _measures(means, [vocabulary.shown_labels[number] for number in fields])

    return Evaluation(
        len(labelled),
        bootstrap(np.hstack(columns, dtype=np.float32), measures),
        [paper.id for paper in everything if not paper.categories],
        {category: count for category, count in uses.most_common() if not concepts[category]},
    )


def _concepts_of(categories: Iterable[str], vocabulary: Vocabulary) -> dict[str, list[int]]:
    of_arxiv = defaultdict[str, list[int]](list)
    for field, codes in supplement.fields(vocabulary).items():
        for code in codes:
            of_arxiv[code.casefold()].append(field)
    return {category: of_arxiv[category.casefold()] or vocabulary.named(category) for category in categories}


def _measures(means: Values, labels: list[str]) -> dict[str, float]:
    """The means over the fields for each view, and then each field's own figures on the whole text."""
    overall, by_field = dict[str, float](), dict[str, float]()
    for suffix, (coverage, *shares) in zip(VIEWS, means.reshape(len(VIEWS), -1), strict=True):
        hits, given, right = np.reshape(shares, (3, -1))
        precisions, recalls = hits / given.clip(1e-12), hits / right.clip(1e-12)
        figures = {
            "precision": precisions,
            "recall": recalls,
            "F1": np.array([*map(f1, precisions, recalls)]),
        }
        overall |= {name + suffix: values.mean() for name, values in figures.items()}
        overall[COVERAGE + suffix] = coverage
        if not suffix:
            by_field = {
                f"{label}: {name}": figures[name][n] for n, label in enumerate(labels) for name in figures
            }
    return overall | by_field
