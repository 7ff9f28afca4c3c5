"""EndNote's tagged format (.enw), which Google Scholar and ACM offer. It is RIS under other tags."""

from semanno.papers.paper import Paper
from semanno.papers.readers import ris
from semanno.papers.source import Results, Source
from semanno.papers.tagged import Tags, read_tagged

_RIS_TAGS = {
    "0": "TY", "T": "TI", "X": "AB", "K": "KW", "A": "AU", "E": "ED", "D": "PY", "8": "DA", "J": "JO",
    "B": "T2", "S": "T3", "R": "DO", "U": "UR", "M": "AN", "F": "ID", "V": "VL", "N": "IS", "P": "SP",
    "7": "ET", "I": "PB", "C": "CY", "@": "SN",
}  # fmt: skip


def read(source: Source) -> Results:
    return read_tagged(source, _paper, tag=r"%(\S)(?!\S)", start="0")


def _paper(tags: Tags) -> Paper:
    fields = [(_RIS_TAGS[tag], value) for tag, value in tags.fields if tag in _RIS_TAGS]
    return ris.paper(Tags(fields), source="endnote")
