"""A file from the web."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException
from pathlib import Path
from string import punctuation
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

from semanno.errors import SemannoError
from semanno.progress import tracked

MAX_DOWNLOAD_SIZE = 2 << 30
_MEGABYTE = 1 << 20
_ACCEPT = (
    "text/turtle, application/rdf+xml;q=0.9, application/n-triples;q=0.8, application/ld+json;q=0.7, "
    "*/*;q=0.1"
)


@contextmanager
def downloaded(url: str, *, timeout: float) -> Iterator[Path]:
    """A temporary copy. `timeout` is the longest silence, in seconds."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "download")
        with network_errors(f"Could not download {url}."):
            _save(url, path, timeout)
        yield path


@contextmanager
def network_errors(failure: str) -> Iterator[None]:
    try:
        yield
    except HTTPError as error:
        error.close()
        raise SemannoError(
            f"{failure} The server answered {error.code} {error.reason}. Check the address."
        ) from error
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "reason", error)
        advice = "Check the address and your connection, or load a copy from a file."
        raise SemannoError(f"{failure} The connection failed ({cause}). {advice}") from error


def _save(url: str, path: Path, timeout: float) -> None:
    request = Request(quote(url, safe=punctuation), headers={"Accept": _ACCEPT, "User-Agent": "semanno"})
    with urlopen(request, timeout=timeout) as response, path.open("wb") as file:
        announced = int(response.headers.get("Content-Length", 0))
        blocks = iter(lambda: response.read(_MEGABYTE), b"")
        for block in tracked(blocks, "Downloading", unit="MB", total=-(-announced // _MEGABYTE) or None):
            file.write(block)
            if max(announced, file.tell()) > MAX_DOWNLOAD_SIZE:
                raise SemannoError(
                    f"{url} is larger than the limit of {MAX_DOWNLOAD_SIZE >> 30} GB. Load a part of it."
                )
        if file.tell() < announced:
            raise ConnectionError(f"cut short after {file.tell():,} of {announced:,} bytes")
