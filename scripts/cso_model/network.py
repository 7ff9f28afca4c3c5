"""The network that judges candidates, trained on authors' keywords and on model-labelled papers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array, vstack
from torch.nn import functional

from scripts.cso_model import corpus
from scripts.cso_model.words import batches_of, naming
from semanno.annotate import Annotator
from semanno.annotate.candidates import Candidates
from semanno.annotate.cso.assessor import UNUSED_FEATURES, Assessor
from semanno.annotate.cso.model import CsoModel, Layer
from semanno.annotate.features import Features
from semanno.annotate.methods.ranked import Ranked
from semanno.papers import Paper
from semanno.text.arrays import Values

MAIN, APPLIES, KEYWORD = range(3)
_HIDDEN = 32
_STEPS = 20_000
_BATCH = 4096
_UNSEEN_WEIGHT = 0.3
_LEAST_CHANCE = 0.15


class Examples(NamedTuple):
    """A row for each candidate. `targets` and `weights` have a column for each of the network's outputs."""

    names: list[str]
    features: Values
    targets: Values
    weights: Values


def described(
    annotator: Annotator, model: CsoModel, papers: Sequence[Paper]
) -> Iterator[tuple[int, Candidates, Features]]:
    """Each batch's first paper, its candidates and their features."""
    method, first = Ranked(annotator.vocabulary, annotator.method.compiled), 0
    method.assessor = assessor = Assessor(model, method.vocabulary, method.compiled)
    for batch in batches_of(annotator, papers):
        candidates, impression = method.unassessed(batch)
        assert impression
        yield first, candidates, assessor.features(candidates, impression)
        first += batch.size


def examples(
    annotator: Annotator, model: CsoModel, papers: Sequence[Paper], off_topic: Sequence[Paper]
) -> Examples:
    """Each paper counts whole and as its title, with the same right topics."""
    vocabulary, parts = annotator.vocabulary, []

    def add(
        views: Sequence[Sequence[Paper]], right: dict[int, csr_array], seen: csr_array | None = None
    ) -> None:
        for view in views:
            for first, candidates, features in described(annotator, model, view):
                cells = first + candidates.papers, candidates.concepts
                targets, weights = np.zeros((2, len(candidates), 3), np.float32)
                for output, marks in right.items():
                    targets[:, output] = marks[cells]
                    weights[:, output] = (
                        1 if seen is None else np.where(seen[cells], 1, _UNSEEN_WEIGHT * (output == MAIN))
                    )
                if seen is not None:  # A candidate that was not shown is rarely right.
                    weights[:, APPLIES] = weights[:, APPLIES].clip(_UNSEEN_WEIGHT)
                useful = {
                    name: values
                    for name, values in features.items()
                    if name not in {"constant", *UNUSED_FEATURES}
                }
                parts.append((list(useful), np.array(list(useful.values()), np.float32).T, targets, weights))

    keyworded = [paper for paper in papers if paper.keywords]
    add(
        [corpus.without_keywords(keyworded), corpus.titles(keyworded)],
        {KEYWORD: naming(annotator, keyworded).as_keyword},
    )

    judgements = corpus.judgements()
    judged = [paper for paper in papers if paper.id in judgements]
    main, applying, wrong = (
        corpus.marked(vocabulary, [judgements[paper.id][kind] for paper in judged])
        for kind in ("main", "applying", "wrong")
    )
    views = [judged, corpus.without_keywords(judged), corpus.titles(judged)]
    add(views, {MAIN: main, APPLIES: main.maximum(applying)}, seen=main + applying + wrong)

    nothing = csr_array((len(off_topic), len(vocabulary)), dtype=np.float32)
    add([off_topic, corpus.titles(off_topic)], {MAIN: nothing, APPLIES: nothing})
    names, *columns = zip(*parts, strict=True)
    return Examples(names[0], *map(np.concatenate, columns))


def main_chances(annotator: Annotator, model: CsoModel, papers: Sequence[Paper]) -> csr_array:
    """Papers by concepts: the chance of being a main topic, where it is worth learning from."""
    parts = []
    for _, candidates, features in described(annotator, model, papers):
        chances = model.verdicts(features).main
        likely = chances > _LEAST_CHANCE
        cells = candidates.papers[likely], candidates.concepts[likely]
        parts.append(csr_array((chances[likely], cells), shape=(candidates.batch.size, len(model.iris))))
    return csr_array(vstack(parts), dtype=np.float32)


def with_network(model: CsoModel, examples: Examples) -> CsoModel:
    torch.manual_seed(0)
    mean, spread = examples.features.mean(axis=0), examples.features.std(axis=0).clip(0.1)
    features, targets, weights = map(torch.from_numpy, ((examples.features - mean) / spread, *examples[2:]))
    hidden, output = torch.nn.Linear(len(mean), _HIDDEN), torch.nn.Linear(_HIDDEN, 3)
    torch.nn.init.constant_(output.bias, -3)
    optimiser = torch.optim.AdamW([*hidden.parameters(), *output.parameters()], 0.01, weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, _STEPS)
    sources = [rows for each in (KEYWORD, MAIN) if len(rows := weights[:, each].nonzero()[:, 0])]
    for _ in range(_STEPS):
        rows = torch.cat([each[torch.randint(len(each), [_BATCH // 2])] for each in sources])
        functional.binary_cross_entropy_with_logits(
            output(hidden(features[rows]).relu()), targets[rows], weights[rows]
        ).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()

    with torch.no_grad():
        into_hidden = hidden.weight.numpy().T / spread[:, None]
        first = np.vstack([into_hidden, hidden.bias.numpy() - mean @ into_hidden])
        second = torch.vstack([output.weight.T, output.bias]).numpy()
    return replace(model, features=examples.names, hidden=Layer(first), output=Layer(second))
