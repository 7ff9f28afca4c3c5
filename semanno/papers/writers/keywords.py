"""What the writers for reference managers share."""

from collections.abc import Iterable, Sequence

from semanno.papers.paper import Author, Paper

Labelled = Iterable[tuple[Paper, Sequence[str]]]
"""Papers, each with the labels of its topics."""


def keywords_with(paper: Paper, labels: Sequence[str]) -> list[str]:
    """The paper's own keywords, then the topics that are not among them."""
    unique: dict[str, str] = {}
    for term in (*paper.keywords, *labels):
        unique.setdefault(term.casefold(), term)
    return list(unique.values())


def family_first(author: Author) -> str | None:
    """None for a name that has no parts."""
    if not (author.given and author.family):
        return None
    suffix = author.name.removeprefix(f"{author.given} {author.family}")
    return f"{author.family}, {author.given}" + (f",{suffix}" if suffix and suffix != author.name else "")
