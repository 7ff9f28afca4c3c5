"""Where a sentence model's files come from: Hugging Face, once, or a local folder."""

import hashlib
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from semanno.errors import SemannoError

NAME = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
TOKENIZER_FILE = "tokenizer.json"
WEIGHTS_FILE = "onnx/model_quantized.onnx"
_OTHER_WEIGHTS_FILES = ("onnx/model_quint8_avx2.onnx", "onnx/model.onnx")


@dataclass(frozen=True)
class Model:
    folder: Path | None = None
    name: str = NAME
    """On Hugging Face, unless there is a folder."""

    @classmethod
    def chosen(cls, folder: str | Path | None = None) -> "Model":
        """The model in `folder`, else the one in `$SEMANNO_MODEL`, else the one to download."""
        folder = folder or os.environ.get("SEMANNO_MODEL")
        return cls(Path(folder) if folder else None)

    @classmethod
    def named(cls, name: str | Path) -> "Model":
        """The model in this folder, or else with this name on Hugging Face."""
        return cls(Path(name).resolve()) if Path(name).is_dir() else cls(name=str(name))

    def __str__(self) -> str:
        return str(self.folder or self.name)

    @cached_property
    def id(self) -> str:
        """Differs whenever the vectors may. That of the default model needs no download."""
        short_name = "local" if self.folder else self.name.rpartition("/")[2]
        revision = REVISION[:12] if self == Model() else digest_of(self.file(TOKENIZER_FILE), self.weights)
        return f"{short_name}@{revision}"

    @cached_property
    def weights(self) -> Path:
        """The ONNX file, in 8 bits if there is one."""
        if self == Model():
            return self.file(WEIGHTS_FILE)
        return self.file(WEIGHTS_FILE, *_OTHER_WEIGHTS_FILES)

    def file(self, *names: str) -> Path:
        """The first of these that the model has."""
        if self.folder is None:
            return self._downloaded(names)
        for name in names:
            for path in (self.folder / name, self.folder / Path(name).name):
                if path.is_file():
                    return path
        raise SemannoError(f"The model folder {self.folder} has no {names[0]}. {_how_to_get(names[0])}")

    def _downloaded(self, names: tuple[str, ...]) -> Path:
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        revision = REVISION if self.name == NAME else None
        for name in names:  # `hf_hub_download` sends a request even for a file that it has.
            if isinstance(cached := try_to_load_from_cache(self.name, name, revision=revision), str):
                return Path(cached)
        for name in names:
            try:
                return Path(hf_hub_download(self.name, name, revision=revision))
            except Exception as error:  # The client's errors for a failed transfer share no base class.
                failure = error
        if self.name == NAME:
            raise SemannoError(
                f"The first run needs the model {NAME} (23 MB), and it could not be downloaded "
                f"({type(failure).__name__}). Connect to the internet and run the command again, "
                f"or work offline: {_HOW_TO_COPY}"
            ) from failure
        raise SemannoError(
            f"{self.name} is no folder here, and its {names[-1]} could not be downloaded from Hugging Face "
            f"({type(failure).__name__}). Check the name and the connection."
            + (f" {_HOW_TO_CONVERT}" if WEIGHTS_FILE in names else "")
        ) from failure


def digest_of(*files: Path) -> str:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()[:12]


_HOW_TO_COPY = (
    f"Copy {TOKENIZER_FILE} and {WEIGHTS_FILE} from https://huggingface.co/{NAME}/tree/{REVISION} "
    "into a folder, and give it as --model FOLDER or in SEMANNO_MODEL."
)
_HOW_TO_CONVERT = "For a model without an ONNX file, run: semanno embeddings convert MODEL -o FOLDER"


def _how_to_get(name: str) -> str:
    if name in (TOKENIZER_FILE, WEIGHTS_FILE):
        return f"The default model: {_HOW_TO_COPY} {_HOW_TO_CONVERT}"
    return "Give a sentence-transformers model, or a folder that `semanno embeddings adapt` wrote."
