"""JSON and JSON Lines. Each record's keys tell whose form it has."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import msgspec

from semanno.papers.columns import COMMON_HEADERS, plain
from semanno.papers.decoding import Text
from semanno.papers.json_values import parse_line, values
from semanno.papers.paper import Paper
from semanno.papers.problems import InputError
from semanno.papers.readers import arxiv_snapshot, csl, openalex
from semanno.papers.records import Record, paper_from_record, paper_of
from semanno.papers.source import Results, Source

# Keys that give a form away, and what reads it. The first match wins.
FORMS: tuple[tuple[frozenset[str], Callable[[dict[str, Any]], Paper]], ...] = (
    (
        frozenset({"authorships", "abstract_inverted_index", "display_name", "publication_year"}),
        openalex.paper,
    ),
    (frozenset({"authors_parsed", "journal-ref"}), arxiv_snapshot.paper),
    (frozenset({"issued", "container-title", "citation-key", "reference-count"}), csl.paper),
)
_ENVELOPES = ("message", "items", "results", "papers", "data", "records")


class _OwnRecord(Record, forbid_unknown_fields=True, gc=False):
    """A line with any other key takes the slower way."""


_decode_own = msgspec.json.Decoder(_OwnRecord).decode


def read(source: Source) -> Results:
    text = Text(source, declared=json.detect_encoding(source.head))
    if _is_json_lines(source.opening):
        yield from _read_lines(source, text)
    else:
        for line, value in values(text.chunks()):
            yield from _read_value(source, line, value)


def _is_json_lines(opening: bytes) -> bool:
    """Any of the first lines will do, as the very first may be broken."""
    lines = opening.split(b"\n", 20)[:20]
    return opening[:1] != b"[" and any(line[:1] == b"{" and line.rstrip()[-1:] == b"}" for line in lines)


def _read_lines(source: Source, text: Text) -> Results:
    for number, line in enumerate(text.lines(), 1):
        if not source.columns:
            try:
                yield paper_of(_decode_own(line))
                continue
            except (msgspec.DecodeError, InputError, UnicodeError, RecursionError):
                pass  # The slower way reads other forms, and says what is wrong.
        if line.strip():
            try:
                yield from _read_value(source, number, parse_line(line))
            except InputError as error:
                yield source.skip(f"line {number}", str(error))


def _read_value(source: Source, line: int, value: Any) -> Results:
    records = records_in(value)
    unit = "line" if records == [value] else f"line {line}, record"
    numbered = [(line, value)] if unit == "line" else enumerate(records, 1)
    return source.convert(numbered, lambda record: _paper(record, source.columns), unit)


def records_in(value: Any) -> list[Any]:
    """The records in an API's answer."""
    while isinstance(value, dict) and "title" not in value and "DOI" not in value:
        key = next((key for key in _ENVELOPES if isinstance(value.get(key), dict | list)), None)
        if key is None:
            break
        value = value[key]
    return value if isinstance(value, list) else [value]


def _paper(record: Any, columns: Mapping[str, str]) -> Paper:
    if not isinstance(record, dict):
        raise InputError('The record is not a JSON object, such as {"title": "…"}.')
    convert = None if columns else _form_of(record)
    if convert is None:
        return _paper_by_key_names(record, columns)
    try:
        return convert(record)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise InputError(f"The record is not a paper: {error}.") from error


def _form_of(record: dict[str, Any]) -> Callable[[dict[str, Any]], Paper] | None:
    # Users' own records borrow single keys, but no other form has these beside a plain list of authors.
    if "year" in record or (
        "authors" in record and "journal-ref" not in record and "authors_parsed" not in record
    ):
        return None
    is_csl = ("type" in record and ("DOI" in record or isinstance(record.get("author"), list))) or (
        "DOI" in record and isinstance(record.get("title"), list)  # Crossref, with only some fields selected
    )
    for keys, convert in FORMS:
        if not record.keys().isdisjoint(keys):
            return convert
    return csl.paper if is_csl else None


def _paper_by_key_names(record: dict[str, Any], columns: Mapping[str, str]) -> Paper:
    fields = {field: record[key] for field, key in _keys(tuple(record), tuple(columns.items()))}
    if not fields.keys() & {"title", "abstract", "keywords"}:
        raise InputError(
            f"The record has no title, abstract or keywords. "
            f"Its keys are: {', '.join(record)[:300] or 'none'}. "
            "Name the right one, as in --column title=KEY."
        )
    return paper_from_record(fields)


@lru_cache(maxsize=256)
def _keys(keys: tuple[str, ...], named: tuple[tuple[str, str], ...]) -> list[tuple[str, str]]:
    """Each field with its key: the one that the user named, its own name, or else a usual header."""
    by_plain = {plain(key): key for key in keys}
    headers = {field: plain(header) for field, header in named}

    def candidates(field: str) -> Iterator[str]:
        names = (headers.get(field), plain(field), *COMMON_HEADERS.get(field, ()))
        return (by_plain[name] for name in names if name in by_plain)

    return [(field, key) for field in Record.__struct_fields__ if (key := next(candidates(field), None))]
