"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from semanno.papers.building import DETAILS, build_paper, first_year, split_terms
from semanno.papers.decoding import Text
from semanno.papers.identifiers import identifiers_in
from semanno.papers.latex import from_bibtex
from semanno.papers.names import group, named, person
from semanno.papers.paper import Author, Paper
from semanno.papers.problems import InputError
from semanno.papers.source import MAX_RECORD_SIZE, Results, Source

# What it would log is reported as a problem.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_NO_KEY = re.compile(r"(@(?!string|comment|preamble)[a-z]+\s*\{)(?=\s*[\w-]+\s*=)", re.IGNORECASE)
_LOOSE_FIELD = re.compile(r"^[^%\n]{0,80}\btitle\s*=\s*[{\"]", re.IGNORECASE | re.MULTILINE)
_VALUE_MARK = re.compile(r'\\.|[{}"#]')
_NAME_MARK = re.compile(r"[{}]|(?<=\s)(?:and|AND)(?=\s)")
_NEXT_FIELD = re.compile(r"[}\"]\s++([\w-]++)\s*=\s*[{\"\d]")
_NOT_IN_LINKS = str.maketrans("", "", "{}\\")
_BRACED_END = re.compile(r"(?:(.*?)\s)?\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}", re.DOTALL)
_NAME_PART = re.compile(r"(?<![\w-])([\w-]++)=([^,]*)")
_MAX_MACRO = 10_000
_VENUES = ("journal", "journaltitle", "booktitle", "eventtitle", "school", "institution")
_INHERITED = ("year", "date", *_VENUES, *DETAILS)


def read(source: Source) -> Results:
    text = Text(source)
    yield from text.notes()
    blocks = parse_string(_NO_KEY.sub(r"\1,", text.whole()), parse_stack=[]).blocks
    # bibtexparser sets aside entries that repeat a key or a field, which are whole all the same.
    blocks = [getattr(block, "ignore_error_block", None) or block for block in blocks]
    entries = _Entries(blocks)
    for previous, block in zip([None, *blocks], blocks, strict=False):
        line = (block.start_line or 0) + 1
        if isinstance(block, model.String):
            entries.define(block)
        elif isinstance(block, model.Entry):
            yield from source.convert([(line, block)], entries.paper)
        elif isinstance(block, model.ParsingFailedBlock):
            reason = getattr(block.error, "abort_reason", block.error)
            yield source.skip(
                f"line {line}", f"The entry is broken; check its braces and commas. {str(reason).strip()}"
            )
        elif _is_loose_entry(block) and not isinstance(previous, model.ParsingFailedBlock):
            yield source.skip(
                f"line {line}", "These fields are in no entry. Is an @ missing, or a } too many?"
            )


def _is_loose_entry(block: model.Block) -> bool:
    return isinstance(block, model.ImplicitComment) and bool(_LOOSE_FIELD.search(block.comment))


class _Entries:
    """What entries draw on: the file's @string macros, and each other by `crossref`."""

    def __init__(self, blocks: list[model.Block]) -> None:
        self._by_key = {block.key.lower(): block for block in blocks if isinstance(block, model.Entry)}
        self._macros: dict[str, str] = {}
        self._shared: dict[str, dict[str, str]] = {}

    def define(self, macro: model.String) -> None:
        self._macros[macro.key.lower()] = self._value(macro.value)[:_MAX_MACRO]

    def paper(self, entry: model.Entry) -> Paper:
        fields = self._fields(entry)
        inherited = self._inherited(fields["crossref"].lower()) if "crossref" in fields else {}
        return _paper(entry, inherited | fields)

    def _inherited(self, key: str) -> dict[str, str]:
        if key not in self._shared and (parent := self._by_key.get(key)):
            fields = self._fields(parent)
            fields.setdefault("booktitle", fields.get("title", ""))
            self._shared[key] = {name: fields[name] for name in _INHERITED if name in fields}
        return self._shared.get(key, {})

    def _fields(self, entry: model.Entry) -> dict[str, str]:
        return {field.key.lower(): self._value(field.value) for field in reversed(entry.fields)}

    def _value(self, raw: str) -> str:
        if "#" not in raw:
            return self._piece(raw)
        pieces = [self._piece(piece.strip()) for piece in _concatenated(raw)]
        return "".join(pieces) if sum(map(len, pieces)) < MAX_RECORD_SIZE else raw

    def _piece(self, raw: str) -> str:
        return raw[1:-1] if raw[:1] in ("{", '"') else self._macros.get(raw.lower(), raw)


def _concatenated(raw: str) -> Iterator[str]:
    """The parts between the # signs that stand outside braces and quotes."""
    start, depth, quoted = 0, 0, False
    for mark in _VALUE_MARK.finditer(raw):
        depth += (mark[0] == "{") - (mark[0] == "}")
        quoted ^= mark[0] == '"' and not depth
        if mark[0] == "#" and not depth and not quoted:
            yield raw[start : mark.start()]
            start = mark.end()
    yield raw[start:]


def _paper(entry: model.Entry, fields: dict[str, str]) -> Paper:
    def text(*names: str) -> str:
        for name in names:
            if value := fields.get(name):
                return from_bibtex(value)
        return ""

    def verbatim(name: str) -> str:
        return fields.get(name, "").replace("\\url", "").translate(_NOT_IN_LINKS)

    for name, value in fields.items():
        if "=" in value and (swallowed := _NEXT_FIELD.search(value)) and name not in ("abstract", "note"):
            raise InputError(f"A comma is missing between the fields {name} and {swallowed[1]}.")
    # Scopus has its index terms under "keywords".
    indexed = "author_keywords" in fields or fields.get("source") == "Scopus"
    url = verbatim("url")
    archive = (fields.get("archiveprefix") or fields.get("eprinttype") or "arxiv").lower()
    eprint = fields.get("eprint") or fields.get("arxivid", "")
    links = (entry.key, fields.get("biburl"), url, fields.get("journal"), fields.get("unique-id"))
    return build_paper(
        "bibtex",
        own_id=entry.key,
        title=": ".join(filter(None, (text("title"), text("subtitle")))),
        abstract=text("abstract"),
        keywords=split_terms(text("author_keywords") if indexed else text("keywords", "keyword")),
        index_keywords=split_terms(text("keywords" if indexed else "keywords-plus")),
        general_terms=split_terms(text("general_terms", "generalterms", "terms")),
        authors=map(_author, _names(fields.get("author", ""))),
        year=first_year((fields.get("year"), fields.get("date"))),
        venue=text(*_VENUES),
        doi=verbatim("doi") or (url if "doi.org/" in url else None),
        kind=entry.entry_type,
        identifiers={
            "pubmed": eprint if archive in ("pmid", "pubmed") else fields.get("pmid"),
            **identifiers_in(*links, f"arXiv:{eprint}" if archive == "arxiv" else None),
        },
        details={name: from_bibtex(fields[name]) for name in DETAILS if name in fields} | {"url": url},
    )


def _names(field: str) -> Iterator[str]:
    start, depth = 0, 0
    for mark in _NAME_MARK.finditer(field):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if len(mark[0]) > 1 and not depth:
            yield field[start : mark.start()].strip()
            start = mark.end()
    yield field[start:].strip()


def _author(name: str) -> Author | None:
    """Braces keep words together: all of a corporate name, or the family name in "Ana {Ruiz Gil}"."""
    if "family=" in name:  # BibLaTeX's "family=Berg, given=Wil, prefix=van der"
        parts = dict(_NAME_PART.findall(from_bibtex(name)))
        family = f"{parts.get('prefix', '')} {parts.get('family', '')}"
        return named(parts.get("given"), family, parts.get("suffix"))
    if name.endswith("}") and (braced := _BRACED_END.fullmatch(name)):
        given, family = from_bibtex(braced[1] or ""), from_bibtex(braced[2])
        if "," not in given:
            return person(f"{family}, {given}") if given else group(family)
    return person(from_bibtex(name))
