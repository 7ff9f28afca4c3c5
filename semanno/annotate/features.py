"""What speaks for each candidate, as numbers. None names a concept, so one ranker serves any vocabulary."""

import numpy as np
from scipy.sparse import csr_array

from semanno.annotate.batch import FIRST_KEYWORD, TITLE
from semanno.annotate.candidates import Candidates
from semanno.annotate.compiled import TRAITS
from semanno.annotate.hints import Kind
from semanno.text.arrays import (
    Flags,
    Numbers,
    Values,
    find_sorted,
    group_max,
    paired_dots,
    row_entries,
    spread,
)

Features = dict[str, Values | Numbers | Flags]


def features_of(candidates: Candidates) -> Features:
    features: Features = {"constant": np.ones(len(candidates), dtype=np.float32)}
    for group in (_wording, _support, _meaning, label_coverage, _traits):
        features |= group(candidates)
    return features | _family(candidates, features)


def _wording(candidates: Candidates) -> Features:
    """How and where the paper names it."""
    batch, labels, named = candidates.batch, candidates.compiled.labels, candidates.named
    mentions, owners = named.mentions, candidates.of_named[named.of_mention]
    roles = batch.role_of(mentions.starts)
    depth = mentions.starts - batch.field_start[batch.token_field[mentions.starts]]
    of_mentions: Features = {
        "named": np.ones(len(owners)),
        "strength": named.strengths[named.of_mention],
        "in title": roles == TITLE,
        "in keyword": roles >= FIRST_KEYWORD,
        "whole keyword": mentions.fills_keyword(batch),
        "not nested": ~named.is_nested,
        "same number": labels.is_exact[mentions.senses],
        "acronym": labels.is_acronym[mentions.senses],
        "mention words": np.log(np.minimum(mentions.ends - mentions.starts, 4)),
        "early": 50 / (50 + depth),
    }
    return {name: group_max(owners, values, len(candidates)) for name, values in of_mentions.items()}


def _support(candidates: Candidates) -> Features:
    """What else in the paper points to it."""
    hints, kept = candidates.hints, candidates.kept_hints
    cells = hints.kinds[kept].astype(np.intp) * len(candidates) + candidates.of_hint
    sums = np.bincount(cells, hints.weights[kept], minlength=len(Kind) * len(candidates)).astype(np.float32)
    names = (kind.name.lower().replace("_", " ") for kind in Kind)
    return dict(zip(names, np.log1p(sums).reshape(len(Kind), -1), strict=True))


def _family(candidates: Candidates, features: Features) -> Features:
    """How present its parents and its children are in the paper."""
    parent_links, size = candidates.compiled.links.parents, len(candidates.compiled.vectors)
    children, links = row_entries(parent_links, candidates.concepts)
    wanted = candidates.papers[children] * size + parent_links.indices[links]
    found, parents = find_sorted(candidates.papers * size + candidates.concepts, wanted)
    children = children[found]
    in_words = features["label words repeated"] * features["label covered"] + features["named"]
    presence = in_words * np.maximum(features["near text"], 0)
    return {
        "children present": np.log1p(np.bincount(parents, presence[children], len(candidates))),
        "parents present": np.log1p(np.bincount(children, presence[parents], len(candidates))),
    }


def _meaning(candidates: Candidates) -> Features:
    """How near its vector is to the paper's words, and to the other concepts that the paper names."""
    batch, named, vectors = candidates.batch, candidates.named, candidates.compiled.vectors
    papers, concepts = candidates.papers, candidates.concepts
    to_text = candidates.nearness
    best = group_max(papers, to_text, batch.size)[papers]

    centres = (
        csr_array((named.weights, (named.papers, named.concepts)), shape=(batch.size, len(vectors))) @ vectors
    )
    own = group_max(candidates.of_named, named.weights, len(candidates))
    to_all = paired_dots(centres, papers, vectors, concepts)
    others_length = np.sqrt(np.maximum(np.vecdot(centres, centres)[papers] - 2 * own * to_all + own**2, 0))
    return {
        "near text": to_text,
        "near text, relative": to_text / np.maximum(best, 0.1),
        "near other topics": (to_all - own) / (others_length + 0.3),
        "paper's length": np.log1p(np.bincount(batch.terms.papers, minlength=batch.size).clip(max=150))[
            papers
        ],
        "paper's mentions": np.log1p(np.bincount(named.papers, named.weights, batch.size).clip(max=30))[
            papers
        ],
    }


def label_coverage(candidates: Candidates) -> Features:
    """How much of its best label the paper has, in any order and word form."""
    batch, compiled = candidates.batch, candidates.compiled
    terms, stem_count = batch.terms, len(batch.lexicon.stems)
    keys, of_term = np.unique(
        terms.papers * stem_count + batch.lexicon.stems[terms.words], return_inverse=True
    )
    counts = np.log1p(np.bincount(of_term, terms.counts))

    owners, labels = spread(
        compiled.first_part[candidates.concepts], compiled.first_part[candidates.concepts + 1]
    )
    label, entry = row_entries(compiled.part_stems, labels)
    found, places = find_sorted(
        keys, candidates.papers[owners[label]] * stem_count + compiled.part_stems.indices[entry]
    )
    shares = compiled.part_stems.data[entry[found]]
    covered = group_max(owners, np.bincount(label[found], shares, len(labels)), len(candidates))
    repeated = group_max(
        owners, np.bincount(label[found], shares * counts[places], len(labels)), len(candidates)
    )
    return {"label covered": covered, "label all covered": covered > 0.99, "label words repeated": repeated}


def _traits(candidates: Candidates) -> Features:
    return dict(zip(TRAITS, candidates.compiled.traits[candidates.concepts].T, strict=True))
