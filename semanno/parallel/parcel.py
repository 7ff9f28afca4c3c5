"""A function on its way to other processes, with the files that it needs."""

import io
import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import cloudpickle

from semanno.folders import Carried
from semanno.parallel.pool import Work


@dataclass(frozen=True)
class Parcel:
    pickled: bytes
    files: dict[str, bytes]
    """By their paths inside the folder that it is opened in."""

    @classmethod
    def of(cls, work: Work) -> Self:
        """For a machine that shares no disk with this one."""
        packer = _Packer(pickled := io.BytesIO())
        packer.dump(work)
        files = {
            (name / file.relative_to(path)).as_posix(): file.read_bytes()
            for path, name in packer.names.items()
            for file in (path.rglob("*") if path.is_dir() else [path])
            if file.is_file()
        }
        return cls(pickled.getvalue(), files)

    def opened_in(self, folder: Path) -> Work:
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)

        class Unpacker(pickle.Unpickler):
            def persistent_load(self, name: str) -> Path:
                return folder / name

        work: Work = Unpacker(io.BytesIO(self.pickled)).load()
        return work


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.names: dict[Path, Path] = {}

    def persistent_id(self, value: object) -> str | None:
        if not isinstance(value, Carried):
            return None
        return self.names.setdefault(value.path, Path(str(len(self.names)), value.path.name)).as_posix()
