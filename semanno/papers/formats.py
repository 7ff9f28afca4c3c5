"""Which reader a file needs, judged by how it starts."""

import re
from collections.abc import Callable
from importlib import import_module

from semanno.papers.problems import InputError
from semanno.papers.source import Results, Source

# A module of `readers`, and a pattern for the file's start. The first match wins.
FORMATS = {
    "json": rb'\{\s*["}]|\[\s*[{\]]',
    "text": rb"",
}


def reader_for(source: Source) -> Callable[[Source], Results]:
    if not source.opening:
        raise InputError("The file is empty.")
    name = next(name for name, pattern in FORMATS.items() if re.match(pattern, source.opening))
    read: Callable[[Source], Results] = import_module(f"semanno.papers.readers.{name}").read
    return read
