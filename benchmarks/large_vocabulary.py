"""A very large vocabulary: time and peak memory to compile it, and the speed of annotating against CSO's.

python -m benchmarks.large_vocabulary DATA_FOLDER [--labels N]

Its labels are the phrases of arXiv abstracts, the commonest thinned out, and each stands under a shorter
phrase that it ends with. The papers that are timed come from another corpus. It is compiled afresh, in a
process of its own.
"""

import argparse
import os
import random
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby, islice
from multiprocessing import get_context
from pathlib import Path

from benchmarks.measuring import peak_memory
from semanno.annotate import Annotator
from semanno.annotate.mentions import find_mentions
from semanno.papers import Paper, read_papers
from semanno.text.stop_words import FUNCTION_WORDS, PAPER_WORDS
from semanno.text.tokens import tokenize
from semanno.vocabulary import Concept, Label, Scheme, Vocabulary

STOP_WORDS = FUNCTION_WORDS | PAPER_WORDS
FIELDS = 200
SHARE_OF_PHRASES = 0.5
SHARE_WITH_SYNONYM = 0.5
SHARE_WITH_SECOND_PARENT = 0.2
ROUNDS = 3


def phrases_of(papers: Iterable[Paper]) -> list[str]:
    """Runs of up to five words between stop words, the commonest first."""
    counts = Counter[str]()
    for paper in papers:
        words = tokenize(f"{paper.title}. {paper.abstract}".lower()).words
        for is_phrase, group in groupby(words, lambda word: word.isalpha() and word not in STOP_WORDS):
            if is_phrase and len(run := list(group)) <= 5:
                counts[" ".join(run)] += 1
    return [phrase for phrase, _ in counts.most_common()]


def generated(phrases: Sequence[str], size: int) -> Vocabulary:
    chance = random.Random(0)
    labels = chance.sample(phrases[: int(size / SHARE_OF_PHRASES)], size)
    synonyms = [labels.pop() for _ in range(int(size * SHARE_WITH_SYNONYM / (1 + SHARE_WITH_SYNONYM)))]
    labels.sort(key=lambda label: label.count(" "))
    iris: dict[str, str] = {}
    concepts: list[Concept] = []
    for number, label in enumerate(labels):
        words = label.split()
        heads = (iris.get(" ".join(words[start:])) for start in range(1, len(words)))
        parents = set()
        if number >= FIELDS:
            parents.add(next(filter(None, heads), None) or concepts[chance.randrange(number // 8)].iri)
            if chance.random() < SHARE_WITH_SECOND_PARENT:
                parents.add(concepts[chance.randrange(number // 8)].iri)
        iris[label] = f"urn:concept:{number}"
        others = (Label(synonyms.pop(), "en"),) if synonyms and number % 2 else ()
        concepts.append(Concept(iris[label], (Label(label, "en"),), others, tuple(sorted(parents))))
    return Vocabulary("large", Scheme("urn:large", "Large"), concepts)


def compile_alone(vocabulary: Vocabulary) -> tuple[float, float]:
    """Seconds, and the process's peak memory in GB."""
    started = time.perf_counter()
    Annotator(vocabulary)
    return time.perf_counter() - started, peak_memory() / 1e9


def papers_per_second(annotator: Annotator, papers: Sequence[Paper]) -> float:
    """The best of a few rounds, which leaves start-up out."""
    seconds = []
    for _ in range(ROUNDS):
        started = time.perf_counter()
        for _ in annotator.stream(papers):
            pass
        seconds.append(time.perf_counter() - started)
    return len(papers) / min(seconds)


def mentions_per_paper(annotator: Annotator, papers: Sequence[Paper]) -> float:
    return len(find_mentions(annotator.batch(papers), annotator.method.compiled.labels).starts) / len(papers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--labels", type=int, default=300_000)
    parser.add_argument("--papers", type=int, default=5000)
    options = parser.parse_args()
    vocabulary = generated(phrases_of(read_papers(options.data / "corpus/arxiv.jsonl.gz")), options.labels)
    papers = list(islice(read_papers(options.data / "corpus/acm.jsonl.gz"), options.papers))
    cso = Annotator("cso")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["SEMANNO_CACHE"] = cache
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            seconds, peak = process.submit(compile_alone, vocabulary).result()
        count = sum(len(concept.labels) for concept in vocabulary.concepts)
        print(
            f"{count:,} labels of {len(vocabulary):,} concepts: compiled in {seconds:.0f} s and {peak:.2f} GB"
        )
        speeds = []
        for each in (cso, Annotator(vocabulary)):
            speeds.append(papers_per_second(each, papers))
            mentions = mentions_per_paper(each, papers[:500])
            print(f"{each.vocabulary.name}: {speeds[-1]:,.0f} papers/s, {mentions:.1f} mentions a paper")
        print(f"Speed against CSO's: {speeds[1] / speeds[0]:.2f}")


if __name__ == "__main__":
    main()
