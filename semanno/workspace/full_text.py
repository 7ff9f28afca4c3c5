"""The full-text index: SQLite's FTS5, with no copy of the text."""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from semanno.errors import SemannoError
from semanno.workspace.catalogue import Catalogue, decode_paper
from semanno.workspace.changes import Changes

COLUMNS = ("title", "keywords", "authors", "venue", "abstract")
MOST_WORDS = 64

_TABLE = (
    f"CREATE VIRTUAL TABLE search USING fts5({', '.join(COLUMNS)}, "
    "content='', columnsize=0, tokenize='porter unicode61 remove_diacritics 2')"
)
_INSERT = f"INSERT INTO search (search, rowid, {', '.join(COLUMNS)}) VALUES (?, ?, ?, ?, ?, ?, ?)"
# Chinese and Japanese show no word breaks, so each character is a token and a word is a phrase.
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")
_PHRASE_OR_WORD = re.compile(r'["“]([^"“”]*)["”]|([^\s"“”，、；]+)')
_TOKEN = re.compile(r"[^\W_]")
_UNSENDABLE = re.compile("[\x00\ud800-\udfff]")


def build(catalogue: Catalogue) -> None:
    catalogue.execute("DROP TABLE IF EXISTS search")
    catalogue.execute(_TABLE)
    catalogue.execute("INSERT INTO search (search, rank) VALUES ('hashsize', 33554432)")  # Fewer merges.
    _write(catalogue, None, catalogue.execute("SELECT number, content FROM paper ORDER BY number"))


def update(catalogue: Catalogue, changes: Changes) -> None:
    _write(catalogue, "delete", changes.earlier_texts())  # FTS5 forgets only the words that it is given.
    _write(catalogue, None, changes.new_texts())


def matching(catalogue: Catalogue, text: str, columns: Iterable[str]) -> NDArray[np.int64]:
    """The papers with all the words and "quoted phrases" of `text`. Nothing else in it is syntax."""
    found = ("".join(groups) for groups in _PHRASE_OR_WORD.findall(_UNSENDABLE.sub(" ", text)))
    phrases = [_spaced(each) for each in dict.fromkeys(found) if _TOKEN.search(each)]
    if sum(len(re.findall(r"[^\W_]+", phrase)) for phrase in phrases) > MOST_WORDS:
        raise SemannoError(f"A search may have up to {MOST_WORDS} words. Keep the most telling ones.")
    quoted = " ".join(f'"{phrase}"' for phrase in phrases) or '""'
    sql = "SELECT group_concat(rowid) FROM search WHERE search MATCH ?"
    numbers = catalogue.value(sql, f"{{{' '.join(columns)}}} : ({quoted})")
    return np.fromstring(numbers or "", dtype=np.int64, sep=",")


def _write(catalogue: Catalogue, command: str | None, papers: Iterable[tuple[int, str]]) -> None:
    rows = ((command, number, *_fields(content)) for number, content in papers)
    catalogue.execute_many(_INSERT, rows)


def _fields(content: str) -> Iterable[str]:
    paper = decode_paper(content)
    authors = "; ".join([author.name for author in paper.authors])
    fields = (paper.title, "; ".join(paper.keywords), authors, paper.venue or "", paper.abstract or "")
    return fields if content.isascii() else map(_spaced, fields)


def _spaced(text: str) -> str:
    return _UNSPACED.sub(r" \g<0> ", text)
