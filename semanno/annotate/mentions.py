"""Where papers use a vocabulary's labels."""

from dataclasses import dataclass

import numpy as np

from semanno.annotate.batch import FIRST_KEYWORD, Batch
from semanno.annotate.label_index import LabelIndex
from semanno.text.arrays import Flags, Numbers, best_first, spread, starts_run
from semanno.text.chinese import word_edges
from semanno.text.lexicon import CAPITALISED, CAPITALS


@dataclass(frozen=True)
class Mentions:
    """Tokens `starts` up to `ends`, each with one sense of the label index; in the order of the text."""

    starts: Numbers
    ends: Numbers
    senses: Numbers

    @classmethod
    def in_order(cls, *parts: "Mentions") -> "Mentions":
        """All of `parts`, the longer first where two start together."""
        columns = zip(*((part.starts, part.ends, part.senses) for part in parts), strict=True)
        joined = cls(*map(np.concatenate, columns))
        return joined[best_first(joined.starts, joined.ends - joined.starts)]

    def __getitem__(self, chosen: Numbers | Flags) -> "Mentions":
        return Mentions(self.starts[chosen], self.ends[chosen], self.senses[chosen])

    def is_nested(self) -> Flags:
        """Whether each lies within a longer one, as "networks" does in "neural networks"."""
        is_new_span = starts_run(self.starts) | starts_run(self.ends)
        ends = self.ends[is_new_span]
        reached_before = np.maximum.accumulate(np.append(0, ends))[:-1]
        return (ends <= reached_before)[np.cumsum(is_new_span) - 1]

    def fills_keyword(self, batch: Batch) -> Flags:
        fields = batch.token_field[self.starts]
        is_whole = (self.starts == batch.field_start[fields]) & (
            self.ends + 1 == batch.field_start[fields + 1]
        )
        return is_whole & (batch.field_role[fields] >= FIRST_KEYWORD)


def find_mentions(batch: Batch, labels: LabelIndex) -> Mentions:
    walk = labels.trie.walk(batch.words.numbers)
    return Mentions.in_order(
        *(mentions_of(starts, starts + length, states, batch, labels) for starts, length, states in walk)
    )


def across_sentences(batch: Batch, labels: LabelIndex) -> Mentions:
    """Labels that the last word of a sentence would make with the first of the next."""
    stops = np.flatnonzero(batch.words.is_stop[1:-1]) + 1
    stops = stops[batch.paper_of(stops - 1) == batch.paper_of(stops + 1)]
    found, states = labels.trie.step(batch.words.numbers[stops - 1], batch.words.numbers[stops + 1])
    return mentions_of(stops[found] - 1, stops[found] + 2, states, batch, labels)


def mentions_of(
    starts: Numbers, ends: Numbers, states: Numbers, batch: Batch, labels: LabelIndex
) -> Mentions:
    """Each span with every sense of its state in the trie, if it has any."""
    keys = labels.key(states, batch.words.plural[ends - 1])
    first, end = labels.first_sense[keys], labels.first_sense[keys + 1]
    is_label = np.flatnonzero(end > first)
    phrases, senses = spread(first[is_label], end[is_label])
    return Mentions(starts[is_label[phrases]], ends[is_label[phrases]], senses)


def without_lookalikes(mentions: Mentions, batch: Batch, labels: LabelIndex) -> Mentions:
    return mentions[~is_lookalike(mentions, batch, labels)]


def is_lookalike(mentions: Mentions, batch: Batch, labels: LabelIndex) -> Flags:
    """Whether each only has a label's letters: "saw" for SAW, or characters of other Chinese words."""
    lacks_its_case = _apparent_case(mentions, batch) < labels.least_case[mentions.senses]
    return lacks_its_case | _cuts_chinese_word(mentions, batch)


def _cuts_chinese_word(mentions: Mentions, batch: Batch) -> Flags:
    """Longer labels are trusted over the segmenter, which does not know every term."""
    cuts = batch.tokens.is_ideograph[mentions.starts] & (mentions.ends - mentions.starts <= 2)
    doubtful = mentions[cuts]
    if fields := set(batch.token_field[doubtful.starts].tolist()):
        bounds = [batch.field_offset[field : field + 2].tolist() for field in fields]
        edges = [start + edge for start, end in bounds for edge in word_edges(batch.text[start : end - 1])]
        starts, ends = batch.tokens.starts[doubtful.starts], batch.tokens.ends[doubtful.ends - 1]
        # A character that is left over as a word, as in 北极海|冰, shows that the segmenter was guessing.
        cuts[cuts] = sum(np.isin(at, edges) for at in (starts, starts + 1, ends)) < 2 + (ends - starts == 1)
    return cuts


def _apparent_case(mentions: Mentions, batch: Batch) -> Numbers:
    """Each mention's letter case, allowing for fields that are typed all in one case."""
    fields = batch.token_field[mentions.starts]
    case = batch.words.case[mentions.starts]
    case[batch.is_shouted[fields] | batch.is_lower_case[fields]] = CAPITALISED
    case[mentions.fills_keyword(batch)] = CAPITALS
    return case
