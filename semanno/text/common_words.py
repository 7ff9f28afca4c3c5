"""The words that papers use most."""

from pathlib import Path

# The share of 50,000 arXiv abstracts (CC0) that use each common word; made by scripts/count_words.py.
COMMON_WORDS_FILE = Path(__file__).with_name("common_words.tsv")


def common_word_shares() -> dict[str, float]:
    """About 3,000 normal forms, each with the share of papers that use it."""
    rows = (line.split("\t") for line in COMMON_WORDS_FILE.read_text(encoding="utf-8").splitlines())
    return {form: float(share) for form, share in rows}
