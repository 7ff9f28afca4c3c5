"""Where the sentence model's files come from: Hugging Face, once, or a local folder."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from semanno.errors import SemannoError

NAME = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
TOKENIZER_FILE = "tokenizer.json"
WEIGHTS_FILE = "onnx/model_quantized.onnx"


@dataclass(frozen=True)
class Model:
    folder: Path | None = None

    @classmethod
    def chosen(cls, folder: str | Path | None = None) -> "Model":
        """The model in `folder`, else the one in `$SEMANNO_MODEL`, else the one to download."""
        folder = folder or os.environ.get("SEMANNO_MODEL")
        return cls(Path(folder) if folder else None)

    @property
    def id(self) -> str:
        """Differs whenever the vectors may. It needs no download."""
        if self.folder is None:
            return f"{NAME.rpartition('/')[2]}@{REVISION[:12]}"
        content = self.file(TOKENIZER_FILE).read_bytes() + self.file(WEIGHTS_FILE).read_bytes()
        return f"local@{hashlib.sha256(content).hexdigest()[:12]}"

    def file(self, name: str) -> Path:
        if self.folder is None:
            return _downloaded(name)
        for path in (self.folder / name, self.folder / Path(name).name):
            if path.is_file():
                return path
        raise SemannoError(f"The model folder {self.folder} has no {name}. {_HOW_TO_COPY}")


_HOW_TO_COPY = (
    f"Copy {TOKENIZER_FILE} and {WEIGHTS_FILE} from https://huggingface.co/{NAME}/tree/{REVISION} "
    "into a folder, and give it as --model FOLDER or in SEMANNO_MODEL."
)


def _downloaded(name: str) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    # `hf_hub_download` sends a request even for a file that it has.
    if isinstance(cached := try_to_load_from_cache(NAME, name, revision=REVISION), str):
        return Path(cached)
    try:
        return Path(hf_hub_download(NAME, name, revision=REVISION))
    except Exception as error:  # The client's errors for a failed transfer share no base class.
        raise SemannoError(
            f"The first run needs the model {NAME} (23 MB), and it could not be downloaded "
            f"({type(error).__name__}). Connect to the internet and run the command again, "
            f"or work offline: {_HOW_TO_COPY}"
        ) from error
