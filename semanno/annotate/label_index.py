"""A vocabulary's labels, arranged for finding them in text."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from semanno.annotate.wordings import Wording
from semanno.progress import tracked
from semanno.text.arrays import Flags, Numbers
from semanno.text.lexicon import Lexicon
from semanno.text.phrases import PhraseTrie


@dataclass(frozen=True)
class LabelIndex:
    """What a phrase may mean. Its senses are `first_sense[key]` up to `first_sense[key + 1]`."""

    trie: PhraseTrie
    first_sense: Numbers
    concepts: Numbers
    is_exact: Flags
    """Whether the label is in the same number, singular or plural, as the text."""
    is_acronym: Flags
    least_case: Numbers

    @staticmethod
    def key(states: Numbers, plural: Flags) -> Numbers:
        return states * 2 + plural

    @classmethod
    def build(cls, wordings: Sequence[Wording], lexicon: Lexicon) -> "LabelIndex":
        words = lexicon.look_up([word for wording in wordings for word in wording.words])
        ends = np.cumsum([len(wording.words) for wording in wordings])
        numbers = words.numbers.tolist()
        phrases = (numbers[end - len(w.words) : end] for w, end in zip(wordings, ends.tolist(), strict=True))
        trie, states = PhraseTrie.build(phrases, len(lexicon.forms))
        written: dict[int, list[Wording]] = defaultdict(list)
        for key, wording in zip(
            cls.key(np.array(states), words.plural[ends - 1]).tolist(), wordings, strict=True
        ):
            written[key].append(wording)

        all_keys = sorted({key ^ other_number for key in written for other_number in (0, 1)})
        senses = (
            (key, wording.concept, wording in same_number, wording.is_acronym, wording.least_case)
            for key in tracked(all_keys, "Indexing labels", unit="phrases")
            for same_number in [set(written.get(key, ()))]
            for wording in _meant(written.get(key, []), written.get(key ^ 1, []), is_plural=bool(key & 1))
        )
        keys, concepts, exact, acronym, case = np.fromiter(senses, dtype=(np.int32, 5)).T
        first_sense = np.searchsorted(keys, np.arange(2 * trie.state_count + 1)).astype(np.int32)
        return cls(trie, first_sense, concepts, exact.astype(bool), acronym.astype(bool), case)


def _meant(same_number: list[Wording], other_number: list[Wording], *, is_plural: bool) -> Iterable[Wording]:
    """The closest wordings of a phrase, one a concept: "semantics" and "semantic" may each be a label."""
    other_number = [w for w in other_number if is_plural or not w.is_acronym]  # "SINS" is no plural of "sin".
    closest = (
        [w for w in same_number if not w.is_derived]
        or [w for w in other_number if not w.is_derived]
        or same_number
        or other_number
    )
    return {w.concept: w for w in sorted(closest, key=lambda w: -w.least_case)}.values()
