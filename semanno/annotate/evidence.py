"""The words behind each topic."""

import numpy as np

from semanno.annotate.batch import FIRST_KEYWORD, Batch
from semanno.annotate.candidates import Candidates
from semanno.annotate.hints import PROMISE, Kind
from semanno.annotate.results import Evidence
from semanno.text.arrays import Numbers, best_first, split_by, stable_order

_HINTS_SHOWN = 3
_FIELD_NAMES = np.array(["title", "abstract", "keywords"], dtype=object)
_NO_INDEX = np.array(None)


def evidence_of(chosen: Numbers, candidates: Candidates) -> list[list[Evidence]]:
    """For each chosen candidate, in the order of the text: its mentions, or else its strongest hints."""
    topic_of = np.full(len(candidates), -1)
    topic_of[chosen] = np.arange(len(chosen))
    topics, starts, ends = map(
        np.concatenate, zip(_mentions(topic_of, candidates), _hints(topic_of, candidates), strict=True)
    )
    order = _without_overlaps(topics, starts, ends)
    return split_by(_quoted(starts[order], ends[order], candidates.batch), topics[order], len(chosen))


def _mentions(topic_of: Numbers, candidates: Candidates) -> tuple[Numbers, Numbers, Numbers]:
    named = candidates.named
    topics = topic_of[candidates.of_named[named.of_mention]]
    return topics[topics >= 0], named.mentions.starts[topics >= 0], named.mentions.ends[topics >= 0]


def _hints(topic_of: Numbers, candidates: Candidates) -> tuple[Numbers, Numbers, Numbers]:
    hints = candidates.hints
    topics = np.where(candidates.is_named(), -1, topic_of)[candidates.of_hint]
    topics, useful = topics[topics >= 0], candidates.kept_hints[topics >= 0]
    starts, ends = hints.starts[useful], hints.ends[useful]
    # A term's share of papers is a small number, but a better reason than a distant link of the hierarchy.
    scales = np.where(hints.kinds[useful] == Kind.ASSOCIATED_TERM, PROMISE[Kind.ASSOCIATED_TERM], 1)
    best = best_first(topics, hints.weights[useful] * scales, count=_HINTS_SHOWN)
    return topics[best], starts[best], ends[best]


def _without_overlaps(topics: Numbers, starts: Numbers, ends: Numbers) -> Numbers:
    """The spans by topic and place, less those that begin inside an earlier or longer one of their topic."""
    shift = topics * (ends.max(initial=0) + 1)
    longest_first = stable_order(ends.max(initial=0) - ends)
    order = longest_first[stable_order((shift + starts)[longest_first])]
    reached = np.maximum.accumulate(np.append(0, (shift + ends)[order]))[:-1]
    return order[(shift + starts)[order] >= reached]


def _quoted(first_tokens: Numbers, end_tokens: Numbers, batch: Batch) -> list[Evidence]:
    starts, ends = batch.tokens.starts[first_tokens], batch.tokens.ends[end_tokens - 1]
    fields = batch.token_field[first_tokens]
    offsets, roles = batch.field_offset[fields], batch.field_role[fields]
    text = batch.text
    return list(
        map(
            Evidence,
            _FIELD_NAMES[np.minimum(roles, FIRST_KEYWORD)].tolist(),
            (starts - offsets).tolist(),
            (ends - offsets).tolist(),
            [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)],
            np.where(roles >= FIRST_KEYWORD, roles - FIRST_KEYWORD, _NO_INDEX).tolist(),
        )
    )
