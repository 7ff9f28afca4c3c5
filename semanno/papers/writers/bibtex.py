"""BibTeX with topics as keywords."""

import re
from collections import Counter
from typing import BinaryIO

from semanno.papers.paper import Author, Paper
from semanno.papers.writers.keywords import Labelled, family_first, keywords_with

_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "%&#_$"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
)
_VENUE_FIELDS = {"phdthesis": "school", "mastersthesis": "school", "techreport": "institution"}
_IN_BOOK = ("inproceedings", "incollection", "proceedings", "book")
_DASH_PAIR = re.compile("-(?=-)")
_NOT_IN_KEY = re.compile(r"""[\s,{}()"#%'=\\~@]+""")
# Styles lower a title's letters unless they are in braces.
_HAS_OWN_CAPITALS = re.compile(r"(?<![\w\\])\w+?[A-Z]\w*")


def write_bibtex(papers: Labelled, out: BinaryIO) -> None:
    """In UTF-8. A paper's id is its citation key, made unique where it has to be."""
    uses: Counter[str] = Counter()
    for paper, labels in papers:
        key = stem = _NOT_IN_KEY.sub("_", paper.id) or "paper"
        while uses[key.lower()]:
            uses[stem.lower()] += 1
            key = f"{stem}-{uses[stem.lower()]}"
        uses[key.lower()] += 1
        kind = paper.kind or ("article" if paper.venue else "misc")
        fields = _fields(paper, kind, keywords_with(paper, labels))
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
        out.write(f"@{kind}{{{key},\n{lines}}}\n\n".encode())


def _fields(paper: Paper, kind: str, keywords: list[str]) -> dict[str, str]:
    arxiv = paper.identifiers.get("arxiv")
    # Reference managers split at commas, so a list with commas inside its terms needs another mark.
    separator = "; " if any("," in keyword for keyword in keywords) else ", "
    text = {
        "booktitle" if kind in _IN_BOOK else _VENUE_FIELDS.get(kind, "journal"): paper.venue,
        "year": str(paper.year or ""),
        **paper.details,
        "abstract": paper.abstract,
        "keywords": separator.join(keywords) + (";" if separator == "; " and len(keywords) == 1 else ""),
        "keywords-plus": "; ".join(paper.index_keywords),
        "general_terms": "; ".join(paper.general_terms),
    }
    links = {
        "doi": paper.doi,
        "url": paper.details.get("url"),
        "eprint": arxiv,
        "archiveprefix": arxiv and "arXiv",
        "pmid": paper.identifiers.get("pubmed"),
        "biburl": "dblp" in paper.identifiers and f"https://dblp.org/rec/{paper.identifiers['dblp']}.bib",
    }
    return {
        "title": _HAS_OWN_CAPITALS.sub(r"{\g<0>}", _escaped(paper.title)),
        "author": " and ".join(map(_name, paper.authors)),
        **{name: _escaped(value) for name, value in text.items() if value},
        **{name: re.sub(r"[{}\\\s]", "", link) for name, link in links.items() if link},
        "pages": re.sub(r"(?:\s*[-–](?:\{\})?)+\s*", "--", _escaped(paper.details.get("pages", ""))),
    }


def _name(author: Author) -> str:
    name = family_first(author)
    if name is None or " and " in name:
        return f"{{{_escaped(author.name)}}}"
    family, given, *suffix = name.split(", ")
    return _escaped(", ".join((family, *suffix, given)))


def _escaped(text: str) -> str:
    return _DASH_PAIR.sub("-{}", " ".join(text.split()).translate(_ESCAPES))
