"""The values of a JSON text one by one, so that an array of any length fits in memory."""

import json
import re
from collections.abc import Iterator
from typing import Any

from semanno.papers.problems import InputError
from semanno.papers.source import MAX_DOCUMENT_SIZE

# pandas writes NaN for a missing value, and hand-made files have raw tabs in their strings.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)
_VALUE_START = re.compile(r"[^\s,\[\]]")
_TOO_MUCH = "The JSON is nested too deeply, or has a number with too many digits."


def parse_line(line: str) -> Any:
    try:
        return _DECODER.decode(line.strip().removesuffix(","))
    except json.JSONDecodeError as error:
        raise InputError(_broken(error)) from error
    except (RecursionError, ValueError) as error:
        raise InputError(_TOO_MUCH) from error


def values(chunks: Iterator[str]) -> Iterator[tuple[int, Any]]:
    """Top-level values and the elements of top-level arrays, each with its line."""
    text, position, line, open_arrays = "", 0, 1, 0
    ended = False
    while True:
        found = _VALUE_START.search(text, position)
        start = found.start() if found else len(text)
        line += text.count("\n", position, start)
        open_arrays += text.count("[", position, start) - text.count("]", position, start)
        position = start
        try:
            value, position = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            if ended and not found:
                break
            cut_off = error.pos > len(text) - 16 or error.msg.startswith("Unterminated")
            if ended or not cut_off:
                line += text.count("\n", start, error.pos)
                raise InputError(
                    f"Line {line}: {_broken(error)} The rest of the file was not read."
                ) from error
            text, ended = _doubled(text[start:], chunks)
            position = 0
        except (RecursionError, ValueError) as error:
            raise InputError(f"Line {line}: {_TOO_MUCH}") from error
        else:
            yield line, value
            line += text.count("\n", start, position)
    if open_arrays > 0:
        raise InputError("The file ends before its list does, so it was probably cut short.")


def _doubled(text: str, chunks: Iterator[str]) -> tuple[str, bool]:
    """Doubling keeps the work on a large value linear. Also says whether the file has ended."""
    if len(text) > MAX_DOCUMENT_SIZE:
        raise InputError(f"One JSON value may have {MAX_DOCUMENT_SIZE >> 20} MB at most. Use JSON Lines.")
    parts, added = [text], 0
    for chunk in chunks:
        parts.append(chunk)
        added += len(chunk)
        if added > max(len(text), 1 << 19) or len(text) + added > MAX_DOCUMENT_SIZE:
            return "".join(parts), False
    return "".join(parts), True


def _broken(error: json.JSONDecodeError) -> str:
    return f"The JSON is broken at column {error.colno}: {error.msg.removesuffix(' at').lower()}."
