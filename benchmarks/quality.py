"""The default method's quality, on papers that its weights were not trained on.

Usage: python -m benchmarks.quality DATA_FOLDER [PREDICTIONS_FOLDER]

CSO is cross-validated, leaving out one paper at a time. Another vocabulary is left out of training whole;
it is also scored with the shipped weights, and after learning from its own training file.
The predictions can be kept, for another scorer.
"""

import sys
import timeit
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from scripts.ranker.examples import (
    OTHER_VOCABULARIES,
    gold_examples,
    model_made_examples,
    other_examples,
    other_vocabulary,
)
from scripts.ranker.fitting import fit_cso, fit_general
from semanno.annotate import AnnotatedPaper, Annotator
from semanno.annotate.learning import learn
from semanno.annotate.methods.ranked import Ranked
from semanno.annotate.ranker import Ranker
from semanno.annotate.writers import write_jsonl
from semanno.evaluation.topics import RANKING_DEPTH, score_results
from semanno.papers import Paper, read_papers
from semanno.vocabulary import Vocabulary, load_vocabulary

Results = list[tuple[AnnotatedPaper, AnnotatedPaper]]


def ranking_with(vocabulary: Vocabulary, weights: Ranker) -> Annotator:
    class Refitted(Ranked):
        ranker = weights

    return Annotator(vocabulary, method=Refitted)


def annotated(annotator: Annotator, papers: Sequence[Paper]) -> Results:
    return list(
        zip(annotator.stream(papers), annotator.selecting(top=RANKING_DEPTH).stream(papers), strict=True)
    )


def took(annotator: Annotator, papers: Sequence[Paper]) -> float:
    return min(timeit.repeat(lambda: list(annotator.stream(papers)), number=1, repeat=5))


def report(name: str, results: Results, vocabulary: Vocabulary, folder: Path | None) -> None:
    measures = score_results(results, vocabulary).measures
    is_cso = vocabulary.name == "cso"
    shown = [m for m in measures if "super-topics" in m] if is_cso else ["F1", "F1@5"]
    print(
        name,
        *(
            f"\n  {m}: {measures[m].value:.3f} ({measures[m].low:.3f} to {measures[m].high:.3f})"
            for m in shown
        ),
    )
    if folder:
        with (folder / f"{name}.jsonl").open("wb") as out:
            write_jsonl((chosen if is_cso else ranked for chosen, ranked in results), out)


def main(data: Path, folder: Path | None = None) -> None:
    cso, gold, model_made = load_vocabulary("cso"), gold_examples(data), model_made_examples(data)
    whole, titles = Results(), Results()
    for number, paper in enumerate(read_papers(data / "cso/dev.jsonl")):
        annotator = ranking_with(
            cso, fit_cso([each.without(np.array([number])) for each in gold] + model_made)
        )
        whole += annotated(annotator, [paper])
        titles += annotated(annotator, [replace(paper, abstract=None, keywords=())])
    report("cso", whole, cso, folder)
    report("cso-titles", titles, cso, folder)

    others = {name: other_examples(data, name) for name in OTHER_VOCABULARIES}
    for name in others:
        ranker = fit_general(gold + model_made, [each for other, each in others.items() if other != name])
        vocabulary = other_vocabulary(data, name)
        papers = list(read_papers(data / "vocabularies" / name / "dev.jsonl.gz"))
        report(f"{name}-unseen", annotated(ranking_with(vocabulary, ranker), papers), vocabulary, folder)
        report(f"{name}-shipped", annotated(Annotator(vocabulary), papers), vocabulary, folder)
        learnt = learn(vocabulary, read_papers(data / "vocabularies" / name / "train.jsonl.gz"))
        trained = Annotator(vocabulary, method=learnt.method)
        report(f"{name}-trained", annotated(trained, papers), vocabulary, folder)
        print(f"  speed: {took(Annotator(vocabulary), papers) / took(trained, papers):.2f} of the untrained")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:])) if len(sys.argv) in (2, 3) else sys.exit(__doc__)
