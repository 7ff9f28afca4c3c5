"""What a classifier learns from: categories, and papers that an expert has put in them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec import Struct, structs

from semanno.errors import SemannoError
from semanno.papers import Paper
from semanno.text.arrays import Flags
from semanno.vocabulary.concept import label_key, one_line

MAX_CATEGORIES = 1000

_ARXIV_LABELS = re.compile(r"[a-z-]+(\.[\w-]+)?( [a-z-]+(\.[\w-]+)?)+")


class Category(Struct, frozen=True):
    label: str
    description: str = ""


def category_key(label: str) -> str:
    """What "Access control" shares with the folder "access_control"."""
    return label_key(one_line(unicodedata.normalize("NFKC", label).replace("_", " "))).rstrip(". ")


@dataclass(frozen=True)
class Examples:
    categories: list[Category]
    papers: list[Paper]
    """Each with at least one of `categories`, and no two with the same text."""
    unlabelled: list[str]
    """The ids of the papers that were left out for having no category."""

    @classmethod
    def of(cls, items: Iterable[Paper | Category]) -> "Examples":
        """Labels that differ only in case or spacing are one, and a repeated paper has all its categories."""
        given = list(items)
        papers = [item for item in given if isinstance(item, Paper)]
        declared = [item for item in given if isinstance(item, Category)]
        known = {category_key(label) for paper in papers for label in paper.categories}
        known |= {category_key(category.label) for category in declared}
        labels = [[part for cell in paper.categories for part in _parts(cell, known)] for paper in papers]
        categories = _categories(declared, Counter(label for some in labels for label in some))
        by_text: dict[object, tuple[Paper, set[str]]] = {}
        for paper, some in zip(papers, labels, strict=True):
            if some:
                text = (paper.title, paper.abstract, paper.keywords)
                by_text.setdefault(text, (paper, set()))[1].update(map(category_key, some))
        merged = [
            structs.replace(paper, categories=tuple(categories[key].label for key in sorted(keys)))
            for paper, keys in by_text.values()
        ]
        unlabelled = [paper.id for paper, some in zip(papers, labels, strict=True) if not some]
        return cls(list(categories.values()), merged, unlabelled)

    @property
    def labels(self) -> list[str]:
        return [category.label for category in self.categories]

    @cached_property
    def truth(self) -> Flags:
        """Papers by categories."""
        numbers = {label: number for number, label in enumerate(self.labels)}
        truth = np.zeros((len(self.papers), len(numbers)), dtype=bool)
        for row, paper in zip(truth, self.papers, strict=True):
            row[[numbers[label] for label in paper.categories]] = True
        return truth

    @property
    def is_multi_label(self) -> bool:
        return any(len(paper.categories) > 1 for paper in self.papers)


def _parts(cell: str, known: Container[str]) -> list[str]:
    """Commas part labels only if each part is a label elsewhere: "Security, privacy and trust" is one."""
    parts = cell.split(",")
    if "." in cell and _ARXIV_LABELS.fullmatch(cell):
        parts = cell.split()
    elif not all(category_key(part) in known for part in parts):
        parts = [cell]
    return [one_line(part) for part in parts if category_key(part)]


def _categories(declared: Sequence[Category], used: Counter[str]) -> dict[str, Category]:
    """By key and in its order, each in its declared or else its commonest spelling."""
    categories: dict[str, Category] = {}
    for category in (*declared, *(Category(label) for label, _ in used.most_common())):
        if not (key := category_key(category.label)):
            raise SemannoError("A category has no name.")
        first = categories.get(key)
        if first is None or (category.description and not first.description):
            categories[key] = Category(one_line(category.label), one_line(category.description))
    if len(categories) < 2:
        found = f"only {next(iter(categories.values())).label!r}" if categories else "none"
        raise SemannoError(
            f"A classifier needs two categories or more, and the input has {found}. Give a folder with a "
            "folder for each category, papers with a `categories` column (for another header, add "
            "--column categories=HEADER), or the categories' names and descriptions."
        )
    if len(categories) > MAX_CATEGORIES:
        raise SemannoError(
            f"The input has {len(categories):,} categories, and the limit is {MAX_CATEGORIES:,}. "
            "Check the column, or make them a vocabulary."
        )
    return dict(sorted(categories.items()))
