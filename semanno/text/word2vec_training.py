"""Training word2vec on a corpus, with its frequent phrases as words of their own."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from semanno.errors import SemannoError, needs_extra
from semanno.progress import tracked
from semanno.text.tokens import tokenize

if TYPE_CHECKING:
    from gensim.models import KeyedVectors
    from gensim.models.phrases import FrozenPhrases

_PHRASE_ROUNDS = 2  # The second joins pairs into phrases of three and four words.
_PHRASE_THRESHOLD = 10


@dataclass(frozen=True)
class PhraseVectors:
    vectors: "KeyedVectors"
    """The most frequent first. A phrase has its words joined by "_"."""
    phrases: Sequence["FrozenPhrases"]

    def terms(self, text: str) -> list[str]:
        """The words and phrases of a text, as training saw them. Rare ones have no vector."""
        return _joined(_words(text), self.phrases)

    def write(self, out: BinaryIO, *, binary: bool = False) -> None:
        """In word2vec's text or binary format."""
        out.write(f"{len(self.vectors)} {self.vectors.vector_size}\n".encode())
        for term, vector in zip(self.vectors.index_to_key, self.vectors.vectors, strict=True):
            numbers = vector.astype("<f4").tobytes() if binary else " ".join(map(str, vector)).encode()
            out.write(b"%b %b\n" % (term.encode(), numbers))


def train_word2vec(
    texts: Iterable[str],
    *,
    dimensions: int = 128,
    window: int = 10,
    min_count: int = 5,
    epochs: int = 5,
    seed: int = 0,
    workers: int = 1,
) -> PhraseVectors:
    """Skip-gram vectors. `texts` are read once, and wait on disk. With one worker a seed fixes the result."""
    with needs_extra("word2vec", "Training word2vec"):
        from gensim.models import Word2Vec
        from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, Phrases

    with tempfile.TemporaryDirectory() as folder:
        corpus = _Corpus(Path(folder, "0"), map(_words, texts), "Reading")
        phrases = []
        for number in range(1, _PHRASE_ROUNDS + 1):
            found = Phrases(corpus, min_count, _PHRASE_THRESHOLD, connector_words=ENGLISH_CONNECTOR_WORDS)
            phrases.append(found.freeze())
            joined = (phrases[-1][words] for words in corpus)
            corpus = _Corpus(Path(folder, str(number)), joined, "Joining phrases")
        model = Word2Vec(
            vector_size=dimensions, window=window, min_count=min_count, sg=1, seed=seed, workers=workers
        )
        model.build_vocab(corpus)
        if not len(model.wv):
            raise SemannoError(f"No word occurs {min_count} times. Give more texts, or a lower least count.")
        model.train(corpus, total_examples=model.corpus_count, epochs=epochs)
    return PhraseVectors(model.wv, phrases)


class _Corpus:
    """Lists of words in a file, to be read many times."""

    def __init__(self, path: Path, texts: Iterable[list[str]], task: str) -> None:
        self._path = path
        with path.open("w", encoding="utf-8") as file:
            file.writelines(" ".join(words) + "\n" for words in tracked(texts, task, unit="texts"))

    def __iter__(self) -> Iterator[list[str]]:
        with self._path.open(encoding="utf-8") as file:
            yield from map(str.split, tracked(file, "Learning words", unit="texts"))


def _words(text: str) -> list[str]:
    return [word for word in tokenize(text.lower()).words if word[0].isalnum()]


def _joined(words: list[str], phrases: Sequence["FrozenPhrases"]) -> list[str]:
    for each in phrases:
        words = each[words]
    return words
