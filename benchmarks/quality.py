"""The default method's quality, on papers that its weights were not trained on.

Usage: python -m benchmarks.quality DATA_FOLDER [PREDICTIONS_FOLDER]

Fields and keywords are scored on the tenth of the corpus that the CSO model leaves out. CSO's gold standard
is cross-validated, leaving out one paper at a time. Another vocabulary is left out of training whole;
it is also scored with the shipped weights, and after learning from its own training file.
The predictions can be kept, for another scorer.
"""

import sys
import timeit
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec
import numpy as np
from msgspec.structs import replace

from scripts.cso_model import corpus
from scripts.ranker.examples import (
    OTHER_VOCABULARIES,
    gold_examples,
    model_made_examples,
    other_examples,
    other_vocabulary,
    unlearnt_cso_examples,
)
from scripts.ranker.fitting import fit_cso, fit_general
from semanno.annotate import AnnotatedPaper, Annotator
from semanno.annotate.learning import learn
from semanno.annotate.methods.ranked import Ranked
from semanno.annotate.ranker import Ranker
from semanno.annotate.writers import write_jsonl
from semanno.evaluation import Evaluation, evaluate_fields, evaluate_keywords
from semanno.evaluation.topics import RANKING_DEPTH, score_results
from semanno.papers import Paper, read_papers
from semanno.vocabulary import Vocabulary, load_vocabulary
from semanno.vocabulary.loading import PUBLISHED_CSO

Results = list[tuple[AnnotatedPaper, AnnotatedPaper]]


def ranking_with(vocabulary: Vocabulary, weights: Ranker) -> Annotator:
    class Refitted(Ranked):
        ranker = weights

    return Annotator(vocabulary, method=Refitted)


def annotated(annotator: Annotator, papers: Sequence[Paper]) -> Results:
    return list(
        zip(annotator.stream(papers), annotator.selecting(top=RANKING_DEPTH).stream(papers), strict=True)
    )


def within(vocabulary: Vocabulary, results: Results) -> Results:
    """Without the supplement's topics, which the raters were not offered."""
    return [
        (replace(chosen, topics=[t for t in chosen.topics if t.iri in vocabulary.numbers]), ranked)
        for chosen, ranked in results
    ]


def took(annotator: Annotator, papers: Sequence[Paper]) -> float:
    return min(timeit.repeat(lambda: list(annotator.stream(papers)), number=1, repeat=5))


def show(name: str, evaluation: Evaluation, is_shown: Callable[[str], bool]) -> None:
    print(f"{name}, {evaluation.papers:,} papers")
    for measure, each in evaluation.measures.items():
        if is_shown(measure):
            print(f"  {measure}: {each.value:.3f} ({each.low:.3f} to {each.high:.3f})")


def report(name: str, results: Results, vocabulary: Vocabulary, folder: Path | None) -> None:
    is_cso = vocabulary.name == PUBLISHED_CSO
    show(
        name,
        score_results(results, vocabulary),
        lambda m: "super-topics" in m if is_cso else m in ("F1", "F1@5"),
    )
    if folder:
        with (folder / f"{name}.jsonl").open("wb") as out:
            write_jsonl((chosen if is_cso else ranked for chosen, ranked in results), out)


def on_held_out_papers(annotator: Annotator, data: Path, folder: Path | None) -> None:
    papers = corpus.corpus(data)[corpus.Part.HELD_OUT]
    arxiv, acm = [p for p in papers if p.categories], [p for p in papers if p.keywords and not p.categories]
    show("fields", evaluate_fields(annotator, arxiv), lambda measure: not measure.endswith(": recall"))
    show("keywords", evaluate_keywords(annotator, acm), bool)
    off_topic = corpus.off_topic()[corpus.Part.HELD_OUT]
    with_topics = sum(bool(result.topics) for result in annotator.stream(off_topic))
    print(f"off-topic texts with a topic: {with_topics} of {len(off_topic)}")
    if not folder:
        return
    for name, some, chooser in (("fields", arxiv, annotator), ("keywords", acm, annotator.selecting(top=15))):
        (folder / f"{name}-right.jsonl").write_bytes(
            b"".join(msgspec.json.encode(paper) + b"\n" for paper in some)
        )
        for suffix, view in (("", corpus.without_keywords), ("-titles", corpus.titles)):
            with (folder / f"{name}{suffix}.jsonl").open("wb") as out:
                write_jsonl(chooser.stream(view(some)), out)


def main(data: Path, folder: Path | None = None) -> None:
    default = Annotator("cso")
    on_held_out_papers(default, data, folder)
    cso, gold, model_made = (
        default.vocabulary,
        gold_examples(data, default),
        model_made_examples(data, default),
    )
    whole, titles = Results(), Results()
    for number, paper in enumerate(read_papers(data / "cso/dev.jsonl")):
        annotator = ranking_with(
            cso, fit_cso([each.without(np.array([number])) for each in gold] + model_made)
        )
        whole += annotated(annotator, [paper])
        titles += annotated(annotator, [replace(paper, abstract=None, keywords=())])
    published = load_vocabulary(PUBLISHED_CSO)
    report("cso", within(published, whole), published, folder)
    report("cso-titles", within(published, titles), published, folder)

    unlearnt = unlearnt_cso_examples(data)
    others = {name: other_examples(data, name) for name in OTHER_VOCABULARIES}
    for name in others:
        ranker = fit_general(unlearnt, [each for other, each in others.items() if other != name])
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
