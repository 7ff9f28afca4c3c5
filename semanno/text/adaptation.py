"""Continuing a sentence model's training on papers, which need no labels.

Each title is drawn towards its own abstract and away from the others in its batch.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from semanno.errors import SemannoError
from semanno.folders import drafted
from semanno.progress import tracked
from semanno.text.model import TOKENIZER_FILE, Model

if TYPE_CHECKING:
    from tokenizers import CompiledTokenizer
    from torch import Tensor

    from semanno.text.bert import Bert

DEFAULT_BASE = "sentence-transformers/all-MiniLM-L6-v2"

_MAX_TOKENS = 128
_SHARPNESS = 20
_WARM_UP_SHARE = 0.1


def adapt_model(
    pairs: Iterable[tuple[str, str]],
    folder: str | Path,
    *,
    base: str | Path = DEFAULT_BASE,
    epochs: int = 1,
    batch_size: int = 32,
    learning_rate: float = 2e-5,
    seed: int = 0,
) -> list[float]:
    """Trains on pairs of title and abstract, writes a new `folder`, and returns each epoch's mean loss."""
    with _saved(base, Path(folder)) as bert:
        examples = list(dict(pairs).items())  # One title twice in a batch would be both right and wrong.
        if len(examples) < 2:
            raise SemannoError("Adapting needs papers with both a title and an abstract: two at the least.")
        random.Random(seed).shuffle(examples)
        count = max(1, len(examples) // batch_size)
        return _train(bert, [examples[first::count] for first in range(count)], epochs, learning_rate)


def convert_model(base: str | Path, folder: str | Path) -> None:
    """Writes a model that comes only as safetensors into a new `folder`, as ONNX."""
    with _saved(base, Path(folder)):
        pass


@contextmanager
def _saved(base: str | Path, folder: Path) -> Iterator["Bert"]:
    if folder.exists():
        raise SemannoError(f"{folder} exists. Name a new folder for the model.")
    from semanno.text.bert import Bert

    with drafted(folder) as draft:
        draft.mkdir(parents=True)  # A folder that cannot be written is reported before the training.
        bert = Bert(Model.named(base))
        yield bert
        bert.save(draft)


def _train(
    bert: "Bert", batches: list[list[tuple[str, str]]], epochs: int, learning_rate: float
) -> list[float]:
    import torch

    from semanno.text.encoder import read_tokenizer

    tokenizer = read_tokenizer(bert.source.file(TOKENIZER_FILE), max_tokens=_MAX_TOKENS)
    bert.to(torch.accelerator.current_accelerator(check_available=True))
    optimizer = torch.optim.AdamW(bert.parameters(), learning_rate)
    steps = epochs * len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARM_UP_SHARE * steps), 1 - step / steps)
    )
    losses = [0.0] * epochs
    for epoch in range(epochs):
        for batch in tracked(batches, f"Training, epoch {epoch + 1} of {epochs}", unit="batches"):
            titles, abstracts = (_vectors(bert, tokenizer, texts) for texts in zip(*batch, strict=True))
            loss = -(_SHARPNESS * titles @ abstracts.T).log_softmax(1).diagonal().mean()
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
            schedule.step()
            losses[epoch] += loss.item() / len(batches)
    return losses


def _vectors(bert: "Bert", tokenizer: "CompiledTokenizer", texts: Sequence[str]) -> "Tensor":
    import torch
    from torch.nn.utils.rnn import pad_sequence

    tokens = [torch.tensor(tokenizer.encode(text).ids, device=bert.weights[0].device) for text in texts]
    mask = pad_sequence([torch.ones_like(each) for each in tokens], batch_first=True)
    states = bert(pad_sequence(tokens, batch_first=True), mask)
    return torch.nn.functional.normalize((states * mask[..., None]).sum(1))
