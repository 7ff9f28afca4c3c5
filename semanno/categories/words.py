"""Words and pairs of neighbouring words as terms."""

import numpy as np

from semanno.categories.reading import Layout, Reading, Strings
from semanno.text.arrays import Numbers
from semanno.text.spelling import normal_form
from semanno.text.stop_words import FUNCTION_WORDS, PAPER_WORDS
from semanno.text.tokens import tokenize

_STOP_FORMS = frozenset(normal_form(word)[0] for word in FUNCTION_WORDS | PAPER_WORDS)
_REMEMBERED_SPELLINGS = 150_000


class _Forms(dict[str, str]):
    """Each spelling's normal form, or "" for a stop word, a number or a mark."""

    def __missing__(self, spelling: str) -> str:
        if len(self) >= _REMEMBERED_SPELLINGS:
            self.clear()
        form = normal_form(spelling)[0].replace(" ", "")
        is_word = any(map(str.isalpha, form)) and not (len(form) == 1 and form.isascii())
        self[spelling] = term = form if is_word and form not in _STOP_FORMS else ""
        return term


_forms = _Forms()


def word_forms(text: str) -> tuple[Strings, Numbers, Numbers]:
    """Each token's form, start and end."""
    tokens = tokenize(text)
    forms = np.fromiter(map(_forms.__getitem__, tokens.words), dtype=object, count=len(tokens.words))
    return forms, tokens.starts, tokens.ends


def words_and_pairs(layout: Layout) -> Reading:
    """The words come first, in the order of the text."""
    forms, starts, ends = word_forms(layout.text)
    is_word = forms.astype(bool)
    words, pairs = np.flatnonzero(is_word), np.flatnonzero(is_word[:-1] & is_word[1:])
    terms = np.concatenate([forms[words], forms[pairs] + " " + forms[pairs + 1]])
    return layout.reading(terms, starts[np.append(words, pairs)], ends[np.append(words, pairs + 1)])
