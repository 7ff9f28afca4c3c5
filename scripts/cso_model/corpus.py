"""The papers that the CSO model learns from, and what is known of them."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from enum import Enum
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from scipy.sparse import csr_array

from semanno.papers import Paper, read_papers
from semanno.text.arrays import Values
from semanno.vocabulary import Vocabulary
from semanno.vocabulary.concept import label_key
from semanno.vocabulary.supplement import fields, sound_ancestors

HERE = Path(__file__).parent
FILES = ("corpus/arxiv.jsonl.gz", "corpus/acm.jsonl.gz", "keywords/acm-earlier.jsonl.gz")

# By words in the names of ACM's venues.
_VENUE_FIELDS = {
    "human computer interaction": ("CHI '", "CHI EA", "UIST", "HCI", "Hum.-Comput.", "CSCW", "AVI", "IUI"),
    "information retrieval": ("SIGIR", "ICTIR", "CHIIR", "Inf. Retr.", "RecSys", "IIiX"),
    "database systems": ("SIGMOD", "PODS"),
    "digital libraries": ("JCDL",),
    "multimedia": ("MM '", "MULTIMEDIA"),
    "social networks": ("ASONAM",),
    "natural language processing": ("Asian",),
}
# A venue does not say that a paper is in no other field.
_UNSAID_WEIGHT = 0.25


class Part(Enum):
    """By a hash of the paper's id."""

    HELD_OUT = range(1)
    """A tenth, that nothing is trained or tuned on."""
    SECOND = range(1, 4)
    """The network learns from these how far to trust what was learnt from the first part."""
    FIRST = range(4, 10)


def part_of(paper: Paper) -> Part:
    digit = hashlib.sha256(paper.id.encode()).digest()[0] % 10
    return next(part for part in Part if digit in part.value)


def corpus(data: Path) -> dict[Part, list[Paper]]:
    """Without the papers of CSO's gold standard."""
    gold = {label_key(paper.title) for paper in read_papers(data / "cso/dev.jsonl")}
    parts: dict[Part, list[Paper]] = {part: [] for part in Part}
    for file in FILES:
        for paper in read_papers(data / file):
            if label_key(paper.title) not in gold:
                parts[part_of(paper)].append(paper)
    return parts


def off_topic() -> dict[Part, list[Paper]]:
    """Invented, model-written texts on cooking, history, medicine and the like."""
    parts: dict[Part, list[Paper]] = {part: [] for part in Part}
    for line in (HERE / "off_topic.txt").read_text(encoding="utf-8").splitlines():
        title, abstract = line.split(" | ")
        paper = Paper(id=title, title=title, abstract=abstract)
        parts[part_of(paper)].append(paper)
    return parts


def judgements() -> dict[str, dict[str, list[str]]]:
    """By paper: the `main`, `applying` and `wrong` topics, as a language model judged them."""
    records = map(json.loads, (HERE / "model_labelled.jsonl").read_text(encoding="utf-8").splitlines())
    return {record.pop("id"): record for record in records}


def named_subjects() -> dict[str, list[str]]:
    """By paper: its main topics, as a language model named them. They are papers whose words say little."""
    records = map(json.loads, (HERE / "model_named.jsonl").read_text(encoding="utf-8").splitlines())
    return {record["id"]: record["main"] for record in records}


def titles(papers: Iterable[Paper]) -> list[Paper]:
    return [replace(paper, abstract=None, keywords=()) for paper in papers]


def without_keywords(papers: Iterable[Paper]) -> list[Paper]:
    return [replace(paper, keywords=()) for paper in papers]


def marked(vocabulary: Vocabulary, names: Sequence[Iterable[str]]) -> csr_array:
    """Papers by concepts."""
    cells = {
        (row, number) for row, each in enumerate(names) for name in each for number in vocabulary.named(name)
    }
    rows, columns = np.array(sorted(cells), dtype=np.intp).reshape(-1, 2).T
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=(len(names), len(vocabulary)))


def field_targets(
    vocabulary: Vocabulary, papers: Sequence[Paper], keywords: csr_array
) -> tuple[Values, Values]:
    """Papers by fields: whether each is in each, and how much that counts."""
    arxiv = fields(vocabulary)
    names = [
        [
            vocabulary.iris[field]
            for field, codes in arxiv.items()
            if not set(codes).isdisjoint(paper.categories)
        ]
        + [name for name, venues in _VENUE_FIELDS.items() if any(v in (paper.venue or "") for v in venues)]
        for paper in papers
    ]
    said = marked(vocabulary, names) + keywords
    targets = (said + said @ sound_ancestors(vocabulary))[:, list(arxiv)].toarray() > 0
    is_categorised = np.array([bool(paper.categories) for paper in papers])
    # A conference takes papers from the edge of its field too, so its word counts for little.
    by_keywords_alone = ~np.isin(list(arxiv), [vocabulary.find(name) for name in _VENUE_FIELDS])
    weights = np.where((targets & by_keywords_alone) | is_categorised[:, None], 1, _UNSAID_WEIGHT)
    return targets.astype(np.float32), weights.astype(np.float32)
