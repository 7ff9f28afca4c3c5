"""Which reader a file needs, judged by how it starts."""

import re
from collections.abc import Callable
from importlib import import_module
from pathlib import PurePath

from semanno.papers.problems import InputError
from semanno.papers.source import Results, Source

_PROLOG = rb"(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE(?:[^>\[]|\[.*?\])*+>\s*)*+"
_NEAR_TOP = rb"(?:[^\n]*+\n){0,30}?"

# A module of `readers`, and a pattern for the file's start. The first match wins.
FORMATS = (
    ("rdf", rb'\[?\s*\{\s*"@(?:id|graph|context)"'),
    ("json", rb'\{\s*["}]|\[\s*[{\]]'),
    ("pdf", rb"[^\n]{0,1024}?%PDF-\d"),
    ("sheet", rb"PK\x03\x04|\xd0\xcf\x11\xe0"),
    ("rdf", _PROLOG + rb"<(?:\w+:)?RDF\b"),
    ("pubmed_xml", _PROLOG + rb"<Pubmed"),
    ("arxiv_atom", _PROLOG + rb"<feed\b"),
    ("html", rb"(?i)<!DOCTYPE html|" + _PROLOG + rb"<(?:html|head|meta|body|title|h1)\b"),
    ("dblp_xml", _PROLOG + rb'(?:<dblp|<\w+[^>]*+>.{0,2000}?<\w+ [^<>]{0,200}\bkey="[\w-]+/)'),
    (
        "rdf",
        rb"(?:#[^\n]*+\s*)*+(?:@prefix\s|@base\s|(?i:PREFIX\s+[\w-]*:|BASE)\s*<|(?:<\w+:[^>\s]*>|_:\S+)\s+(?:<|a\s))",
    ),
    ("ris", _NEAR_TOP + rb"TY[ \xc2\xa0]{1,4}- "),
    ("medline", _NEAR_TOP + rb"PMID- "),
    ("endnote", rb"%0 [A-Z]"),
    ("wos", rb"(?:FN [^\n]*\n+VR [^\n]*\n+\s*)?PT [A-Z] *\n"),
    ("bibtex", rb"(?:[^\n]*+\n)*?[ \t]*@[A-Za-z]+[ \t]*[{(]"),
)
# The name matters only where the content matches nothing, as when the first record is broken.
_SUFFIXES = {
    ".jsonl": "json",
    ".ndjson": "json",
    ".json": "json",
    ".csv": "sheet",
    ".tsv": "sheet",
    ".bib": "bibtex",
}
_NOT_TEXT = re.compile(rb"<[?!]|[^\n]*\0|(?:[^\0]{0,500}+\0){8}")
_PUBMED_LIST = re.compile(rb"(?s)1[.:] (?>.*?PMID:\s\d).*?\n\n2[.:] ")
_TEXT_SUFFIX = re.compile(r"|\.(txt|text|md|abs|abstract|\d.*|.*\s.*)")


def reader_for(source: Source) -> Callable[[Source], Results]:
    read: Callable[[Source], Results] = import_module(f"semanno.papers.readers.{format_of(source)}").read
    return read


def format_of(source: Source) -> str:
    if not source.opening:
        raise InputError("The file is empty.")
    for name, pattern in FORMATS:
        if re.match(pattern, source.opening, re.DOTALL):
            return name
    if _PUBMED_LIST.match(source.opening):
        raise InputError("This is PubMed's list for reading. Save the papers in the format “PubMed” or CSV.")
    suffix = PurePath(source.name.lower().removesuffix(".gz")).suffix
    if not _NOT_TEXT.match(source.opening):
        if re.search(rb'^\{\s*".*\}\s*$', source.opening, re.MULTILINE):
            return "json"
        if suffix in _SUFFIXES:
            return _SUFFIXES[suffix]
        if import_module("semanno.papers.readers.sheet").is_sheet(source):
            return "sheet"
        if _TEXT_SUFFIX.fullmatch(suffix):
            return "text"
    raise InputError(
        "The format is not one that semanno reads. Export the papers as BibTeX, RIS, CSV or JSON; "
        "name a file of plain text .txt, and pack files as zip or gzip."
    )
