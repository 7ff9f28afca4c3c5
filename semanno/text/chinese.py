"""Where Chinese words begin and end, which the script does not show."""


def word_edges(text: str) -> list[int]:
    """The offsets between words. A short label must start and end at one: 发展中国家 does not name 中国."""
    import rjieba  # Its dictionary takes a while to load, and most runs never need it.

    return [0, *(end for _, _, end in rjieba.tokenize(text))]
