"""RIS with topics as keywords."""

import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from semanno.papers.paper import Paper
from semanno.papers.writers.keywords import Labelled, family_first, keywords_with

_TYPES = {
    "article": "JOUR",
    "inproceedings": "CPAPER",
    "proceedings": "CONF",
    "book": "BOOK",
    "incollection": "CHAP",
    "phdthesis": "THES",
    "mastersthesis": "THES",
    "techreport": "RPRT",
    "unpublished": "UNPB",
}
_DETAIL_TAGS = {
    "volume": "VL",
    "number": "IS",
    "edition": "ET",
    "series": "T3",
    "publisher": "PB",
    "address": "CY",
    "isbn": "SN",
    "issn": "SN",
    "url": "UR",
}


def write_ris(papers: Labelled, out: BinaryIO) -> None:
    """In UTF-8, with the line ends that the format prescribes."""
    for paper, labels in papers:
        lines = (f"{tag}  - {' '.join(value.split())}\r\n" for tag, value in _fields(paper, labels) if value)
        out.write(f"{''.join(lines)}ER  - \r\n\r\n".encode())


def _fields(paper: Paper, labels: Sequence[str]) -> Iterator[tuple[str, str | None]]:
    yield "TY", _TYPES.get(paper.kind or ("article" if paper.venue else ""), "GEN")
    yield "ID", paper.id
    yield "TI", paper.title
    yield from (("AU", family_first(author) or f"{author.name},") for author in paper.authors)
    yield from (("A2", editor) for editor in paper.details.get("editor", "").split(" and "))
    yield "PY", str(paper.year or "")
    yield "T2", paper.venue
    yield from zip(("SP", "EP"), re.split(r"[-–]+", paper.details.get("pages", ""), maxsplit=1), strict=False)
    yield from ((tag, paper.details.get(name)) for name, tag in _DETAIL_TAGS.items())
    yield "DO", paper.doi
    yield "AB", paper.abstract
    yield from (("KW", keyword) for keyword in keywords_with(paper, labels))
