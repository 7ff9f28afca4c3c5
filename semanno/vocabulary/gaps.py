"""The terms that a corpus often uses and a vocabulary lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from semanno.papers import Paper
from semanno.text.spelling import normal_form
from semanno.text.stop_words import FUNCTION_WORDS, PAPER_WORDS
from semanno.text.tokens import split_texts, tokenize
from semanno.vocabulary.vocabulary import Vocabulary

Forms = tuple[str, ...]

_LONGEST = 4
_LEAST_ALONE = 0.3
"""The share of a term's uses that must begin a phrase, and end one: "real world" seldom ends any."""
_REPORTING_WORDS = """
    art best better case certain challenge challenging comprehensive crucial current effective effectiveness
    empirical experiment experimental extensive following future general good great higher improve
    improvement key like literature lower need number performance potential powerful practical prior
    promising range remain research simple strong superior variety wide year
"""
_BREAKS = FUNCTION_WORDS | {normal_form(word)[0] for word in (*PAPER_WORDS, *_REPORTING_WORDS.split())}


class MissingTerm(Struct, frozen=True):
    term: str
    papers: int
    example: str
    """The title of a paper that uses it."""


def missing_terms(
    vocabulary: Vocabulary, papers: Iterable[Paper], *, top: int = 50, min_papers: int = 3
) -> list[MissingTerm]:
    """Terms of two to four words that are no label in any spelling, those in most papers first."""
    texts = [label.text for each in vocabulary.concepts for label in each.labels + each.unmatched]
    known = {tuple(map(_form, words)) for words in split_texts(texts)}
    counts, uses, beginnings, ends = (Counter[Forms]() for _ in range(4))
    spellings = defaultdict[Forms, Counter[str]](Counter)
    examples: dict[Forms, str] = {}
    for paper in papers:
        seen = set()
        for term, written, begins, is_end in _terms(paper, known):
            seen.add(term)
            uses[term] += 1
            beginnings[term] += begins
            ends[term] += is_end
            if counts[term] + 1 >= min_papers:  # Most terms never get so far.
                spellings[term][written] += 1
                examples.setdefault(term, paper.title)
        counts.update(seen)
    found = [
        MissingTerm(written.most_common(1)[0][0], counts[term], examples[term])
        for term, written in spellings.items()
        if min(beginnings[term], ends[term]) >= _LEAST_ALONE * uses[term]
    ]
    return sorted(found, key=lambda each: (-each.papers, each.term))[:top]


def _terms(paper: Paper, known: set[Forms]) -> Iterator[tuple[Forms, str, bool, bool]]:
    """Each with its spelling, and whether it begins and ends its phrase. None lies within a label."""
    text = " . ".join([paper.title, paper.abstract or "", *paper.keywords])
    tokens = tokenize(text)
    forms, is_joined = tuple(map(_form, tokens.words)), [*tokens.follows_hyphen.tolist(), False]
    for is_content, group in groupby(range(len(forms)), lambda place: _is_content(tokens.words[place])):
        first, last = (places := list(group))[0], places[-1] + 1
        if not is_content:
            continue
        spans = [(i, j) for i in places for j in range(i + 2, min(i + _LONGEST, last) + 1)]
        labels = {span for span in spans if forms[span[0] : span[1]] in known}
        for start, end in spans:
            around = ((i, j) for i in range(end - _LONGEST, start + 1) for j in range(end, i + _LONGEST + 1))
            is_cut = is_joined[start] or is_joined[end]
            if not is_cut and not forms[end - 1].endswith("ed") and labels.isdisjoint(around):
                written = " ".join(text[tokens.starts[start] : tokens.ends[end - 1]].split())
                yield forms[start:end], written, start == first, end == last


@lru_cache(maxsize=1 << 16)
def _form(word: str) -> str:
    return normal_form(word)[0]


@lru_cache(maxsize=1 << 16)
def _is_content(word: str) -> bool:
    is_adverb = word.endswith("ly") and not word.endswith(("aly", "ply", "mbly", "mily"))
    is_word = len(word) > 1 and not word.isdigit()
    return is_word and not is_adverb and _BREAKS.isdisjoint((word.lower(), _form(word)))
