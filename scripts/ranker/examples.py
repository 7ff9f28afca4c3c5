"""The labelled papers that the ranker learns from, as candidates with features and targets."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from semanno.annotate import Annotator
from semanno.annotate.features import features_of
from semanno.papers import Paper, read_papers
from semanno.text.arrays import Numbers, Values
from semanno.vocabulary import Vocabulary, load_vocabulary

OTHER_VOCABULARIES = {
    "edam": ("vocab.owl.gz", "http://edamontology.org/topic_0003"),
    "gcmd": ("vocab.derived.ttl.gz", None),
}
_PAPERS_PER_VOCABULARY = 2500
# Invented, model-written texts on cooking, sport and the like, where no topic of CSO is right.
_OFF_TOPIC = Path(__file__).with_name("off_topic.txt")
# 240 papers of the corpus, by id. A language model judged each one's 45 best candidates.
_MODEL_LABELLED = Path(__file__).with_name("model_labelled.jsonl")

Topics = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Examples:
    vocabulary: str
    papers: Numbers
    names: list[str]
    features: Values
    targets: Values
    weight: float

    def without(self, papers: Numbers) -> "Examples":
        kept = ~np.isin(self.papers, papers)
        return Examples(
            self.vocabulary,
            self.papers[kept],
            self.names,
            self.features[kept],
            self.targets[kept],
            self.weight,
        )


def other_vocabulary(data: Path, name: str) -> Vocabulary:
    file, root = OTHER_VOCABULARIES[name]
    return load_vocabulary(data / "vocabularies" / name / file, root=root)


def other_examples(data: Path, name: str) -> Examples:
    papers = list(read_papers(data / "vocabularies" / name / "train.jsonl.gz"))
    papers = papers[:: len(papers) // _PAPERS_PER_VOCABULARY]
    vocabulary = other_vocabulary(data, name)
    return _examples(name, vocabulary, papers, _marked(vocabulary, [paper.topics for paper in papers]), 1)


def gold_examples(data: Path) -> list[Examples]:
    """The gold papers of CSO: whole, without keywords, and as titles alone."""
    cso, file = load_vocabulary("cso"), data / "cso/dev.jsonl"
    papers = list(read_papers(file))
    raters = zip(*(record["raters"] for record in _records(file)), strict=True)
    targets = _soft_targets(cso, [paper.topics for paper in papers], list(raters))
    return [
        _examples("cso", cso, papers, targets, 0.8),
        _examples("cso", cso, [replace(paper, keywords=()) for paper in papers], targets, 0.2),
        _examples("cso", cso, _titles(papers), targets, 0.15),
    ]


def model_made_examples(data: Path) -> list[Examples]:
    """Papers of the fields that the gold ones lack, and texts of no field. Each counts for little."""
    cso = load_vocabulary("cso")
    labels = {record["id"]: record for record in _records(_MODEL_LABELLED)}
    papers = [paper for paper in read_papers(data / "corpus") if paper.id in labels]
    relevant = [labels[paper.id]["relevant"] for paper in papers]
    arguable = [labels[paper.id]["relevant"] + labels[paper.id]["arguable"] for paper in papers]
    targets = _soft_targets(cso, relevant, [relevant, arguable])

    texts = (line.split(" | ") for line in _OFF_TOPIC.read_text(encoding="utf-8").splitlines())
    off_topic = [Paper(title=title, abstract=abstract) for title, abstract in texts]
    return [
        _examples("cso", cso, papers, targets, 0.06),
        _examples("cso", cso, _titles(papers), targets, 0.015),
        _examples("cso", cso, off_topic, np.zeros((len(off_topic), len(cso))), 0.5),
    ]


def _records(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def _titles(papers: Sequence[Paper]) -> list[Paper]:
    return [Paper(title=paper.title) for paper in papers]


def _soft_targets(vocabulary: Vocabulary, right: Topics, by_rater: Sequence[Topics]) -> Values:
    """A topic that one rater chose, or that is just above a right one, is not wholly wrong."""
    marks = _marked(vocabulary, right)
    votes = np.mean([_marked(vocabulary, topics) for topics in by_rater], axis=0)
    return (marks + votes + (marks + marks @ vocabulary.parents > 0)) / 3


def _marked(vocabulary: Vocabulary, topics: Topics) -> Values:
    marks = np.zeros((len(topics), len(vocabulary)), dtype=np.float32)
    for row, names in zip(marks, topics, strict=True):
        row[[number for number in map(vocabulary.lookup, names) if number is not None]] = 1
    return marks


def _examples(
    name: str, vocabulary: Vocabulary, papers: list[Paper], targets: Values, weight: float
) -> Examples:
    annotator = Annotator(vocabulary)
    candidates = annotator.method.candidates(annotator.batch(papers), at_least=0)
    features = {name: values for name, values in features_of(candidates).items() if name != "learnt term"}
    table = np.stack(list(features.values()), axis=1).astype(np.float64)
    return Examples(
        name,
        candidates.papers,
        list(features),
        table,
        targets[candidates.papers, candidates.concepts],
        weight,
    )
