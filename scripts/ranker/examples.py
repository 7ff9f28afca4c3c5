"""The labelled papers that the ranker learns from, as candidates with features and targets."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from semanno.annotate.batch import Batch
from semanno.annotate.candidates import Candidates
from semanno.annotate.compiled import compiled_vocabulary
from semanno.annotate.features import features_of
from semanno.papers import Paper, read_papers
from semanno.text.arrays import Numbers, Values
from semanno.text.model import Model
from semanno.vocabulary import Vocabulary, load_vocabulary

OTHER_VOCABULARIES = {
    "edam": ("vocab.owl.gz", "http://edamontology.org/topic_0003"),
    "gcmd": ("vocab.derived.ttl.gz", None),
}
_PAPERS_PER_VOCABULARY = 2500
# Invented, model-written texts on cooking, sport and the like, where no topic of CSO is right.
_OFF_TOPIC = Path(__file__).with_name("off_topic.txt")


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


def cso_examples(data: Path) -> list[Examples]:
    """The gold papers whole, without keywords and as titles alone; then the off-topic texts."""
    cso, file = load_vocabulary("cso"), data / "cso/dev.jsonl"
    papers = list(read_papers(file))
    raters = [json.loads(line)["raters"] for line in file.read_text(encoding="utf-8").splitlines()]
    gold = _marked(cso, [paper.topics for paper in papers])
    votes = np.mean([_marked(cso, topics) for topics in zip(*raters, strict=True)], axis=0)
    # A topic that one rater chose, or that is just above a gold one, is not wholly wrong.
    targets = (gold + votes + (gold + gold @ cso.parents > 0)) / 3

    texts = (line.split(" | ") for line in _OFF_TOPIC.read_text(encoding="utf-8").splitlines())
    off_topic = [Paper(title=title, abstract=abstract) for title, abstract in texts]
    nothing = np.zeros((len(off_topic), len(cso)))
    return [
        _examples("cso", cso, papers, targets, 0.8),
        _examples("cso", cso, [replace(paper, keywords=()) for paper in papers], targets, 0.2),
        _examples("cso", cso, [Paper(title=paper.title) for paper in papers], targets, 0.15),
        _examples("cso", cso, off_topic, nothing, 0.3),
    ]


def _marked(vocabulary: Vocabulary, topics: Sequence[Sequence[str]]) -> Values:
    marks = np.zeros((len(topics), len(vocabulary)), dtype=np.float32)
    for row, names in zip(marks, topics, strict=True):
        row[[number for number in map(vocabulary.lookup, names) if number is not None]] = 1
    return marks


def _examples(
    name: str, vocabulary: Vocabulary, papers: list[Paper], targets: Values, weight: float
) -> Examples:
    compiled = compiled_vocabulary(vocabulary, Model())
    candidates = Candidates(Batch(papers, compiled.lexicon), compiled)
    features = features_of(candidates)
    table = np.stack(list(features.values()), axis=1).astype(np.float64)
    return Examples(
        name,
        candidates.papers,
        list(features),
        table,
        targets[candidates.papers, candidates.concepts],
        weight,
    )
