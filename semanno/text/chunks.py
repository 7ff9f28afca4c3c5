"""Noun phrases by their parts of speech: any adjectives, then one or more nouns."""

import re
import sys
import threading
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from semanno.errors import SemannoError, needs_extra

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Span = tuple[int, int]

SPACY_MODEL = "en_core_web_sm"

_NOT_FOR_TAGGING = ("parser", "senter", "attribute_ruler", "lemmatizer", "ner")
_LETTER_OF_TAG = {"JJ": "a", "NN": "n", "HY": "-"}
_CHUNK = re.compile(r"(?:a-?)*n(?:-?n)*")
_TEXTS_TOGETHER = 32
_MOST_REMEMBERED_WORDS = 300_000
_PIECE = re.compile(r".{1,20000}(?:\s|$)|.{1,20000}", re.DOTALL)  # The tagger takes memory by the word.
_tagging = threading.Lock()


def noun_chunks(texts: Iterable[str]) -> Iterator[list[Span]]:
    """For each English text, lazily, the character offsets of its chunks. Threads may call it."""
    waiting = iter(texts)
    while some := list(islice(waiting, _TEXTS_TOGETHER)):
        yield from _chunks_of_some(some)


@cache
def tagger() -> "Language":
    """Call it early to learn at once that spaCy or its model is missing."""
    download = f"{sys.executable} -m spacy download {SPACY_MODEL}"
    with needs_extra("chunks", "Finding noun phrases", then=download):
        import spacy
        from thinc.api import use_ops
    if not spacy.util.is_package(SPACY_MODEL):
        raise SemannoError(f"Finding noun phrases needs spaCy's English model. Run: {download}")
    with use_ops("numpy", use_blis=False):  # Most of tagging is matrix products, and NumPy's are faster.
        return spacy.load(SPACY_MODEL, exclude=_NOT_FOR_TAGGING)


def _chunks_of_some(texts: list[str]) -> list[list[Span]]:
    pieces = [
        (piece[0], (n, piece.start())) for n, text in enumerate(texts) for piece in _PIECE.finditer(text)
    ]
    chunks: list[list[Span]] = [[] for _ in texts]
    with _tagging:
        if len(tagger().vocab.strings) > _MOST_REMEMBERED_WORDS:  # spaCy keeps every word that it meets.
            tagger.cache_clear()
        for tagged, (number, offset) in tagger().pipe(pieces, as_tuples=True, batch_size=_TEXTS_TOGETHER):
            chunks[number] += [(offset + start, offset + end) for start, end in _chunks_in(tagged)]
    return chunks


def _chunks_in(tagged: "Doc") -> Iterator[Span]:
    tags, starts, lengths = tagged.to_array(["TAG", "IDX", "LENGTH"]).T.tolist()
    letters = {tag: _LETTER_OF_TAG.get(tagged.vocab.strings[tag][:2], " ") for tag in set(tags)}
    for found in _CHUNK.finditer("".join(map(letters.__getitem__, tags))):
        last = found.end() - 1
        yield starts[found.start()], starts[last] + lengths[last]
