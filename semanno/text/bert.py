"""A BERT sentence model in torch: read from safetensors, and written as a folder that `--encoder` takes.

The transformers package would do this, but it pins another major version of tokenizers.
"""

import logging
import shutil
import warnings
from pathlib import Path
from typing import Literal

import msgspec

from semanno.errors import SemannoError, needs_extra
from semanno.text.model import TOKENIZER_FILE, WEIGHTS_FILE, Model

with needs_extra("adapt", "Adapting or converting a model"):
    import onnxscript  # noqa: F401  torch would miss it only on export, after all the training.
    import torch
    from onnxruntime.quantization import quantize_dynamic
    from safetensors import SafetensorError
    from safetensors.torch import load_file, save
    from torch import Tensor, nn
    from torch.nn import functional

CONFIG_FILE = "config.json"
TENSORS_FILE = "model.safetensors"


class Config(msgspec.Struct):
    model_type: Literal["bert"]
    num_hidden_layers: int
    num_attention_heads: int
    hidden_act: Literal["gelu"] = "gelu"
    layer_norm_eps: float = 1e-12


class Bert(nn.Module):
    def __init__(self, source: Model) -> None:
        super().__init__()
        self.source = source
        try:
            self._config = msgspec.json.decode(source.file(CONFIG_FILE).read_bytes(), type=Config)
            tensors = load_file(source.file(TENSORS_FILE))
        except (msgspec.DecodeError, SafetensorError) as error:
            raise SemannoError(
                f"{source} is not a model of BERT's design, as the MiniLMs are: {error}"
            ) from error
        weights = {name: tensor for name, tensor in tensors.items() if tensor.is_floating_point()}
        self._places = {name.removeprefix("bert."): place for place, name in enumerate(weights)}
        self.weights = nn.ParameterList(tensor.float() for tensor in weights.values())

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        """A vector for each token."""
        states = (
            functional.embedding(input_ids, self._weight("embeddings.word_embeddings.weight"))
            + functional.embedding(
                attention_mask.cumsum(1) - 1, self._weight("embeddings.position_embeddings.weight")
            )
            + self._weight("embeddings.token_type_embeddings.weight")[0]
        )
        states = self._normed(states, "embeddings")
        blocked = (attention_mask[:, None, None, :] - 1) * 1e4
        for number in range(self._config.num_hidden_layers):
            layer = f"encoder.layer.{number}"
            attended = self._attended(states, blocked, f"{layer}.attention.self")
            states = self._added(states, attended, f"{layer}.attention.output")
            widened = functional.gelu(self._linear(states, f"{layer}.intermediate.dense"))
            states = self._added(states, widened, f"{layer}.output")
        return states

    def save(self, folder: Path) -> None:
        """With its safetensors, so that it can be adapted again."""
        (folder / WEIGHTS_FILE).parent.mkdir(parents=True)
        for name in (CONFIG_FILE, TOKENIZER_FILE):
            shutil.copyfile(self.source.file(name), folder / name)
        self.cpu().eval()
        (folder / TENSORS_FILE).write_bytes(
            save({name: self._weight(name).detach() for name in self._places})
        )
        whole = folder / "model.onnx"
        example = torch.zeros(2, 3, dtype=torch.int64), torch.ones(2, 3, dtype=torch.int64)
        shape = {0: "texts", 1: "tokens"}
        logging.disable(logging.WARNING)  # Both tools give advice that is meant for a model's author.
        try:
            with warnings.catch_warnings(action="ignore"):
                torch.onnx.export(
                    self, example, whole, dynamic_shapes=(shape, shape), external_data=False, verbose=False
                )
                quantize_dynamic(whole, folder / WEIGHTS_FILE, per_channel=True, reduce_range=True)
        finally:
            logging.disable(logging.NOTSET)
        whole.unlink()

    def _attended(self, states: Tensor, blocked: Tensor, name: str) -> Tensor:
        by_head = (*states.shape[:2], self._config.num_attention_heads, -1)
        query, key, value = (
            self._linear(states, f"{name}.{part}").view(by_head).transpose(1, 2)
            for part in ("query", "key", "value")
        )
        shares = (query @ key.transpose(2, 3) * query.shape[-1] ** -0.5 + blocked).softmax(-1)
        return (shares @ value).transpose(1, 2).flatten(2)

    def _added(self, states: Tensor, change: Tensor, name: str) -> Tensor:
        return self._normed(states + self._linear(change, f"{name}.dense"), name)

    def _linear(self, states: Tensor, name: str) -> Tensor:
        return functional.linear(states, self._weight(f"{name}.weight"), self._weight(f"{name}.bias"))

    def _normed(self, states: Tensor, name: str) -> Tensor:
        weight, bias = (self._weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return functional.layer_norm(states, weight.shape, weight, bias, self._config.layer_norm_eps)

    def _weight(self, name: str) -> Tensor:
        if name not in self._places:
            raise SemannoError(f"{self.source} is not a model of BERT's design: it has no {name}.")
        return self.weights[self._places[name]]
