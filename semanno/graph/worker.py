"""The process that answers SPARQL queries. Oxigraph cannot cancel one, but a process can be killed.

It runs as a script and imports nothing of semanno, so it starts fast and stays small. It reads one JSON
request a line. It answers in frames: a kind, a length, and that many bytes.
"""

import io
import json
import os
import queue
import re
import secrets
import signal
import string
import struct
import sys
import threading
from functools import lru_cache
from typing import Any

from pyoxigraph import NamedNode, QueryResultsFormat, QueryTriples, RdfFormat, Store

FRAME = struct.Struct("!cI")
DATA, DONE, REFUSED, NO_FORMAT, NO_STORE, FAILED = (bytes([kind]) for kind in b"DOQASF")

_SERVICE = re.compile("service", re.IGNORECASE | re.ASCII)


def send(kind: bytes, content: bytes) -> None:
    sys.stdout.buffer.write(FRAME.pack(kind, len(content)) + content)
    sys.stdout.buffer.flush()


class Frames(io.RawIOBase):
    def writable(self) -> bool:
        return True

    def write(self, content: Any) -> int:
        send(DATA, bytes(content))
        return len(content)


@lru_cache(maxsize=1)
def store_at(path: str) -> Store:
    return Store.read_only(path)


def refuse_service(query: str, **options: Any) -> None:
    """Oxigraph cannot switch SERVICE off, and the keyword needs no space around it.

    With another word in its place, strings, variables and IRIs still parse, but the keyword does not.
    """
    if not _SERVICE.search(query):
        return
    word = [secrets.choice(string.ascii_lowercase) for _ in "service"]

    def disguised(match: re.Match[str]) -> str:
        return "".join(new.upper() if old.isupper() else new for old, new in zip(match[0], word, strict=True))

    try:
        Store().query(_SERVICE.sub(disguised, query), **options)
    except SyntaxError as error:
        raise SyntaxError(
            f"it uses SERVICE, which is refused because semanno sends no requests, or has an {error}"
        ) from None


def answer(request: dict[str, Any]) -> tuple[bytes, str]:
    try:
        store = store_at(request["store"])
    except (OSError, RuntimeError) as error:
        return NO_STORE, str(error)
    try:
        options = {"base_iri": request["base"], "prefixes": request["prefixes"]}
        refuse_service(request["text"], **options)
        if request["default_graphs"] or request["named_graphs"]:
            options["default_graph"] = [NamedNode(iri) for iri in request["default_graphs"]]
            options["named_graphs"] = [NamedNode(iri) for iri in request["named_graphs"]]
        results = store.query(request["text"], **options)
    except (SyntaxError, ValueError) as error:
        return REFUSED, str(error)
    is_graph = isinstance(results, QueryTriples)
    media_type = request["graph_type" if is_graph else "table_type"]
    if media_type is None:
        return NO_FORMAT, "CONSTRUCT and DESCRIBE give RDF" if is_graph else "SELECT and ASK give a table"
    with io.BufferedWriter(Frames(), 1 << 16) as out:
        if isinstance(results, QueryTriples):
            results.serialize(out, RdfFormat.from_media_type(media_type))
        else:
            results.serialize(out, QueryResultsFormat.from_media_type(media_type))
    return DONE, media_type


def listen(requests: "queue.SimpleQueue[bytes]") -> None:
    """The input ends when the parent does, however it does, and no query may outlive it."""
    for line in sys.stdin.buffer:
        requests.put(line)
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=listen, args=[requests], daemon=True).start()
    while True:
        try:
            kind, message = answer(json.loads(requests.get()))
        except (OSError, RuntimeError) as error:
            kind, message = FAILED, str(error)
        send(kind, message.encode(errors="replace"))


if __name__ == "__main__":
    main()
