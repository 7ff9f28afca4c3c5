import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from semanno.text.arrays import best_first, distinct, stable_order
from semanno.text.phrases import PhraseTrie


@given(st.lists(st.integers(0, 5) | st.integers(0, 2**62)))
def test_stable_order_is_a_stable_argsort(keys):
    keys = np.array(keys, dtype=np.int64)
    assert stable_order(keys).tolist() == np.argsort(keys, kind="stable").tolist()


@given(st.lists(st.integers(0, 9)))
def test_distinct_agrees_with_numpy(keys):
    keys = np.array(keys, dtype=np.int64)
    _, first, places = np.unique(keys, return_index=True, return_inverse=True)
    assert [part.tolist() for part in distinct(keys)] == [first.tolist(), places.tolist()]


@given(st.lists(st.tuples(st.integers(0, 3), st.floats(0, 9, width=32).map(abs))), st.integers(1, 4))
def test_best_first_keeps_the_best_of_each_group(rows, count):
    ranked = sorted(range(len(rows)), key=lambda i: (rows[i][0], -rows[i][1]))
    expected = [i for group in range(4) for i in [i for i in ranked if rows[i][0] == group][:count]]
    groups, values = np.array([g for g, _ in rows], dtype=int), np.array([v for _, v in rows])
    assert best_first(groups, values, count=count).tolist() == expected


WORDS = st.lists(st.integers(1, 3), min_size=1, max_size=4).map(tuple)


@given(st.lists(WORDS, min_size=1, unique=True), st.lists(st.integers(0, 3), max_size=30))
def test_the_trie_finds_every_phrase_wherever_it_stands(phrases, text):
    trie, states = PhraseTrie.build(phrases, word_count=4)
    found = {
        (start, phrases[states.index(state)])
        for starts, _, reached in trie.walk(np.array([*text, 0]))
        for start, state in zip(starts.tolist(), reached.tolist(), strict=True)
        if state in states
    }
    assert found == {(i, p) for p in phrases for i in range(len(text)) if tuple(text[i : i + len(p)]) == p}
