"""JSON Lines."""

import msgspec

from semanno.papers.decoding import Text
from semanno.papers.paper import Paper
from semanno.papers.problems import InputError
from semanno.papers.records import Record, paper_of
from semanno.papers.source import Results, Source

_decode = msgspec.json.Decoder(Record).decode


def read(source: Source) -> Results:
    lines = enumerate(Text(source, is_json=True).lines(), 1)
    return source.convert(((number, line) for number, line in lines if line.strip()), _paper)


def _paper(line: str) -> Paper:
    try:
        return paper_of(_decode(line))
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InputError(f"{error}.") from error
