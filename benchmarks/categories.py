"""Quality and speed of the classifiers of categories.

DATA holds a folder for each set, with train.jsonl.gz, lptc-size.jsonl.gz and dev.jsonl.gz. Quality is the
mean Jaccard overlap on dev, which is the accuracy where papers have one category.
"""

import argparse
import os
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import mean

from benchmarks.measuring import seconds
from semanno.annotate import Annotator
from semanno.categories import Examples, Trainer
from semanno.categories.methods.meaning import paper_text
from semanno.categories.settings import METHODS
from semanno.papers import read_papers
from semanno.text.encoder import SentenceEncoder
from semanno.text.model import Model


def papers_of(folder, part):
    return list(read_papers(folder / f"{part}.jsonl.gz"))


def quality(folder, part, choice):
    method, _, scorer = choice.partition("/")
    trainer = Trainer(Examples.of(papers_of(folder, part)), method=method, scorer=scorer or "relevance")
    predictions = trainer.train(folder.name).predict(papers_of(folder, "dev"))
    pairs = [({c.label for c in p.categories}, set(p.paper.categories)) for p in predictions]
    return 100 * mean(len(given & right) / len(given | right) for given, right in pairs)


def speed(folder, size):
    from semanno.evaluation.categories import estimate

    known, new = papers_of(folder, "train"), papers_of(folder, "dev")[:size]
    known = known[:: max(1, len(known) // size)]

    def embed(papers):
        SentenceEncoder(Model.chosen()).encode_each([paper_text(paper) for paper in papers], task="Bare")

    def train():
        trainer = Trainer(Examples.of(known))
        estimate(trainer)
        return trainer.train("timed")

    annotator, terms = Annotator(), Trainer(Examples.of(known), method="terms").train("timed")
    embed(new[:10])
    with tempfile.TemporaryDirectory() as empty:
        os.environ["SEMANNO_CACHE"] = empty
        print(f"train with its estimate / bare encoder  {seconds(train) / seconds(lambda: embed(known)):.2f}")
        classifier, bare = train(), seconds(lambda: embed(new))
        for name in ("predict / bare encoder", "predict again / bare encoder"):
            print(f"{name:<39} {seconds(lambda: list(classifier.predict(new))) / bare:.2f}")
    many = list(islice(cycle(known + new), 10 * size))
    times = [
        min(seconds(lambda run=run: sum(1 for _ in run(many))) for _ in range(3))
        for run in (terms.predict, annotator.stream)
    ]
    print(f"{'terms: predict / default annotator':<39} {times[0] / times[1]:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--methods", nargs="*", default=METHODS, help="also lptc/cvalue and the like")
    parser.add_argument("--parts", nargs="+", default=["train", "lptc-size"])
    parser.add_argument("--size", type=int, default=500, help="papers to time; 0 times nothing")
    options = parser.parse_args()
    sets = sorted(folder for folder in options.data.iterdir() if folder.is_dir())
    print(f"{' / '.join(options.parts):<18}", *(f"{folder.name:>12}" for folder in sets))
    for choice in options.methods:
        cells = (" / ".join(f"{quality(s, part, choice):.1f}" for part in options.parts) for s in sets)
        print(f"{choice:<18}", *(f"{cell:>12}" for cell in cells), flush=True)
    if options.size:
        speed(sets[0], options.size)


if __name__ == "__main__":
    main()
