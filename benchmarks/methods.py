"""Every method and encoder on the dev files, as the rows of one table.

python -m benchmarks.methods DATA_FOLDER [--encoder E]... [--papers N]

The shipped ranker was trained on CSO's dev papers, so its figure there is left out: benchmarks.quality
cross-validates it. Speed is on the corpus with CSO, start-up excluded and caches still cold.
"""

import argparse
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from scripts.ranker.examples import OTHER_VOCABULARIES, other_vocabulary
from semanno.annotate import Annotator
from semanno.evaluation.topics import evaluate
from semanno.papers import Paper, read_papers
from semanno.text.encoding import STATIC
from semanno.text.model import NAME

METHODS = ("ranked", "cso", "cco")
SHARE_FOR_ENCODERS = 0.1


def quality(data: Path, method: str, encoder: str) -> Iterator[str]:
    if method == "ranked":
        yield "–"
    else:
        published = Annotator("cso-published", method=method, encoder=encoder)
        result = evaluate(published, read_papers(data / "cso/dev.jsonl"))
        yield f"{100 * result.measures['F1 with super-topics'].value:.1f}"
    for name in OTHER_VOCABULARIES:
        annotator = Annotator(other_vocabulary(data, name), method=method, encoder=encoder)
        result = evaluate(annotator, read_papers(data / "vocabularies" / name / "dev.jsonl.gz"))
        yield f"{result.measures['F1@5'].value:.3f}"


def papers_per_second(annotator: Annotator, papers: Sequence[Paper]) -> float:
    annotator.annotate("A first paper loads the models")
    started = time.perf_counter()
    return sum(1 for _ in annotator.stream(papers)) / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--encoder", action="append", help=f"Default: {STATIC} and {NAME}")
    parser.add_argument("--method", action="append", choices=METHODS, help="Default: all")
    parser.add_argument("--papers", type=int, default=2000, help="To time; a tenth of them with an encoder")
    options = parser.parse_args()
    papers = list(islice(read_papers(options.data / "corpus/arxiv.jsonl.gz"), options.papers))
    columns = ["Method", "Encoder", "cso F1", *(f"{name} F1@5" for name in OTHER_VOCABULARIES), "Papers/s"]
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for encoder in options.encoder or (STATIC, NAME):
        timed = papers if encoder == STATIC else papers[: max(1, int(len(papers) * SHARE_FOR_ENCODERS))]
        for method in options.method or METHODS:
            speed = papers_per_second(Annotator(method=method, encoder=encoder), timed)
            cells = [method, Path(encoder).name, *quality(options.data, method, encoder), f"{speed:,.0f}"]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
