"""The labelled papers that the ranker learns from, as candidates with features and targets."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from semanno.annotate import Annotator
from semanno.annotate.cso.assessor import UNUSED_FEATURES
from semanno.annotate.features import features_of
from semanno.annotate.methods.ranked import Ranked
from semanno.papers import Paper, read_papers
from semanno.text.arrays import Numbers, Values
from semanno.vocabulary import Vocabulary, load_vocabulary
from semanno.vocabulary.loading import PUBLISHED_CSO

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


class Unlearnt(Ranked):
    """The method as it is on every vocabulary but CSO."""

    assessor = None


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
    targets = _marked(vocabulary, [paper.topics for paper in papers])
    return _examples(name, Annotator(vocabulary), papers, targets, 1)


def gold_examples(data: Path, annotator: Annotator) -> list[Examples]:
    """The gold papers of CSO: whole, without keywords, and as titles alone."""
    file = data / "cso/dev.jsonl"
    papers = list(read_papers(file))
    raters = zip(*(record["raters"] for record in _records(file)), strict=True)
    targets = _soft_targets(annotator, [paper.topics for paper in papers], list(raters))
    return [
        _examples("cso", annotator, papers, targets, 0.8),
        _examples("cso", annotator, [replace(paper, keywords=()) for paper in papers], targets, 0.2),
        _examples("cso", annotator, _titles(papers), targets, 0.15),
    ]


def model_made_examples(data: Path, annotator: Annotator) -> list[Examples]:
    """Papers of the fields that the gold ones lack, and texts of no field. Each counts for little."""
    cso = annotator.vocabulary
    labels = {record["id"]: record for record in _records(_MODEL_LABELLED)}
    papers = [paper for paper in read_papers(data / "corpus") if paper.id in labels]
    relevant = [labels[paper.id]["relevant"] for paper in papers]
    arguable = [labels[paper.id]["relevant"] + labels[paper.id]["arguable"] for paper in papers]
    targets = _soft_targets(annotator, relevant, [relevant, arguable])

    texts = (line.split(" | ") for line in _OFF_TOPIC.read_text(encoding="utf-8").splitlines())
    off_topic = [Paper(title=title, abstract=abstract) for title, abstract in texts]
    return [
        _examples("cso", annotator, papers, targets, 0.06),
        _examples("cso", annotator, _titles(papers), targets, 0.015),
        _examples("cso", annotator, off_topic, np.zeros((len(off_topic), len(cso))), 0.5),
    ]


def unlearnt_cso_examples(data: Path) -> list[Examples]:
    """CSO as one vocabulary among others: as published, and without its model."""
    annotator = Annotator(PUBLISHED_CSO, method=Unlearnt)
    return gold_examples(data, annotator) + model_made_examples(data, annotator)


def _records(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def _titles(papers: Sequence[Paper]) -> list[Paper]:
    return [Paper(title=paper.title) for paper in papers]


def _soft_targets(annotator: Annotator, right: Topics, by_rater: Sequence[Topics]) -> Values:
    """A topic that one rater chose, or that is just above a right one, is not wholly wrong."""
    vocabulary, parents = annotator.vocabulary, annotator.method.compiled.links.parents
    marks = _marked(vocabulary, right)
    votes = np.mean([_marked(vocabulary, topics) for topics in by_rater], axis=0)
    targets = (marks + votes + (marks + marks @ parents > 0)) / 3
    # The raters were offered no topic of the supplement.
    return np.where(np.isin(vocabulary.iris, load_vocabulary(PUBLISHED_CSO).iris), targets, np.nan)


def _marked(vocabulary: Vocabulary, topics: Topics) -> Values:
    marks = np.zeros((len(topics), len(vocabulary)), dtype=np.float32)
    for row, names in zip(marks, topics, strict=True):
        row[[number for number in map(vocabulary.lookup, names) if number is not None]] = 1
    return marks


def _examples(
    name: str, annotator: Annotator, papers: list[Paper], targets: Values, weight: float
) -> Examples:
    """A candidate whose target is NaN is left out."""
    method = annotator.method
    assert isinstance(method, Ranked)
    candidates, impression = method.unassessed(annotator.batch(papers))
    if method.assessor and impression:
        # A text's length would tell the sets of examples apart, more than right from wrong.
        features, unused = (
            method.assessor.features(candidates, impression),
            {*UNUSED_FEATURES, "paper's length", "in supplement"},
        )
    else:
        features, unused = features_of(candidates), {"learnt term", "associated term"}
    features = {name: values for name, values in features.items() if name not in unused}
    table = np.stack(list(features.values()), axis=1).astype(np.float64)
    targets = targets[candidates.papers, candidates.concepts]
    known = ~np.isnan(targets)
    return Examples(name, candidates.papers[known], list(features), table[known], targets[known], weight)
