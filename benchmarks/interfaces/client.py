"""A real server on loopback, and its client."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

import msgspec
import requests

from semanno.web.api import LARGEST_BATCH


class Client(requests.Session):
    def __init__(self, address: str) -> None:
        super().__init__()
        self.address, self.trust_env = address, False
        self.hooks["response"].append(lambda response, **_: response.raise_for_status())

    def fetch(self, path: str, **parameters: str) -> bytes:
        return self.get(self.address + path, params=parameters).content

    def submit(self, path: str, file: Path | None = None, **fields: str) -> requests.Response:
        """As a browser: it waits on the progress page for the one that follows."""
        files = file and {"files": (file.name, file.read_bytes())}
        page = self.post(urljoin(self.address, path), fields, files=files)
        while page.url.endswith("/progress"):
            time.sleep(0.05)
            page = self.get(page.url)
        return page

    def in_batches(self, path: str, file: Path) -> bytes:
        lines, answers = file.read_bytes().splitlines(), []
        for first in range(0, len(lines), LARGEST_BATCH):
            batch = b"[%b]" % b",".join(lines[first : first + LARGEST_BATCH])
            answer = self.post(self.address + path, batch, headers={"Content-Type": "application/json"})
            answers += msgspec.json.decode(answer.content, type=list[msgspec.Raw])
        return b"\n".join([*answers, b""])


@contextmanager
def serving(method: str, log: Path) -> Iterator[Client]:
    """Of the workspace in SEMANNO_WORKSPACE."""
    arguments = [sys.executable, "-m", "semanno", "serve", "--port", "0", "--method", method]
    with log.open("wb") as out, subprocess.Popen(arguments, stderr=out) as server:
        try:
            while not (found := re.search(rb"Serving on (\S+) ", log.read_bytes())):
                if server.poll() is not None:
                    sys.exit(log.read_text(encoding="utf-8"))
                time.sleep(0.05)
            with Client(found[1].decode()) as client:
                yield client
        finally:
            server.terminate()
