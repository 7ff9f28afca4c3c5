"""Finding many phrases in many texts at once.

The trie is one sorted array of edges, so it is memory-mapped rather than built at start-up, and all
positions of a batch take each step together.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from semanno.text.arrays import Flags, Numbers, find_sorted

_WORD_BITS = 32


@dataclass(frozen=True)
class PhraseTrie:
    """A phrase of one word is the state with that word's number; longer ones follow from `word_count`."""

    edges: Numbers
    targets: Numbers
    continues: Flags
    """For each state, whether any edge leaves it."""

    @classmethod
    def build(cls, phrases: Iterable[Sequence[int]], word_count: int) -> tuple["PhraseTrie", list[int]]:
        """The trie, and the state in which each phrase ends."""
        edges: dict[int, int] = {}
        finals = []
        for state, *rest in phrases:
            for word in rest:
                state = edges.setdefault(state << _WORD_BITS | word, word_count + len(edges))
            finals.append(state)
        keys = np.array(list(edges), dtype=np.int64)
        order = np.argsort(keys)
        continues = np.zeros(word_count + len(edges), dtype=bool)
        continues[keys >> _WORD_BITS] = True
        return cls(keys[order], order + word_count, continues), finals

    @property
    def state_count(self) -> int:
        return len(self.continues)

    def phrases(self, states: Numbers) -> Iterator[list[int]]:
        """The words that lead to each of `states`."""
        edge_into = dict(zip(self.targets.tolist(), self.edges.tolist(), strict=True))
        for state in states.tolist():
            words = []
            while state in edge_into:
                state, word = divmod(edge_into[state], 1 << _WORD_BITS)
                words.append(word)
            yield [state, *reversed(words)]

    def walk(self, words: Numbers) -> Iterable[tuple[Numbers, int, Numbers]]:
        """For each length from 1: where the beginning of a phrase stands, the length, and its state.

        The last of `words` must be in no phrase.
        """
        states: Numbers = words.astype(np.int64)
        starts, length = np.arange(len(words)), 1
        while len(starts):
            yield starts, length, states
            going = np.flatnonzero(self.continues[states])
            found, states = self.step(states[going], words[starts[going] + length])
            starts, length = starts[going[found]], length + 1

    def step(self, states: Numbers, words: Numbers) -> tuple[Numbers, Numbers]:
        """Which of `states` go on with their word, and the states that they reach."""
        found, edges = find_sorted(self.edges, states << _WORD_BITS | words)
        return found, self.targets[edges]
