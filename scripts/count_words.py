"""Make semanno/text/common_words.tsv: the share of abstracts in which each common word stands.

Usage: python scripts/count_words.py DATA_FOLDER
"""

import sys
from collections import Counter
from functools import cache
from itertools import islice
from pathlib import Path

from semanno.papers import read_papers
from semanno.text.common_words import COMMON_WORDS_FILE
from semanno.text.spelling import normal_form
from semanno.text.tokens import tokenize

PAPERS = 50_000
LEAST_SHARE = 0.004


def main(data: Path) -> None:
    normal = cache(normal_form)
    counts = Counter[str]()
    for paper in islice(read_papers(data / "corpus/arxiv.jsonl.gz"), PAPERS):
        words = tokenize(f"{paper.title} {paper.abstract}").words
        counts.update({normal(word)[0] for word in words if word.isalpha()})
    common = sorted((-count, form) for form, count in counts.items() if count >= LEAST_SHARE * PAPERS)
    lines = [f"{form}\t{-count / PAPERS:.3f}\n" for count, form in common]
    COMMON_WORDS_FILE.write_text("".join(lines), encoding="utf-8", newline="\n")
    print(f"{COMMON_WORDS_FILE.name}: {len(lines):,} words")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
