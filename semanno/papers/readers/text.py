"""Plain text: one paper, whose title, abstract and keywords are told apart by layout and headings."""

import re

from semanno.papers.building import build_paper, split_terms
from semanno.papers.decoding import Text
from semanno.papers.names import people
from semanno.papers.paper import Paper
from semanno.papers.problems import InputError
from semanno.papers.source import MAX_RECORD_SIZE, Results, Source

_MAX_TITLE = 300
_HEADING = re.compile(
    r"^[ \t#*]*+(title|abstract|key ?words|index terms|general terms|authors?|doi|year)"
    r"[ \t*]*+(?:[:—–][ \t*]*|\.\s|-\s|$)",
    re.IGNORECASE | re.MULTILINE,
)
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_FIELD_END = re.compile(r"\n[ \t]*\n|(?<![,;])\n(?=[A-Z][^;\n]*(?:\n|$))")
_SENTENCE_END = re.compile(r"[a-z]{3}\. [A-Z]")
_BROKEN_WORD = re.compile(r"(?<=\w-)\n[ \t]*(?=\w)(?!(?:and|or|to)\b)")


def read(source: Source) -> Results:
    text = Text(source)
    yield from text.notes()
    yield paper_from_text(text.whole(MAX_RECORD_SIZE))


def paper_from_text(text: str) -> Paper:
    """A title, an abstract, or a title with the abstract below it. A "Keywords:" line is understood."""
    text = _BROKEN_WORD.sub("", text.replace("\r\n", "\n")).strip()
    if not text:
        raise InputError("The text is empty.")
    start, *sections = _HEADING.split(text)
    fields: dict[str, str] = {}
    body = [start]
    for heading, content in zip(sections[::2], sections[1::2], strict=True):
        field = heading.lower().replace(" ", "").replace("indexterms", "keywords").rstrip("s")
        if field == "abstract" or field in fields:
            fields.setdefault(field, "")
            body.append(content)
        else:
            fields[field], rest = _split_at(_FIELD_END, content.strip())
            body.append(rest)
    title = fields.get("title")
    if title is None:
        title, body[0] = _title_and_rest(start.strip(), stands_apart="abstract" in fields)
    return build_paper(
        "text",
        title=title,
        abstract="\n".join(body),
        keywords=split_terms(fields.get("keyword", "").rstrip(".")),
        general_terms=split_terms(fields.get("generalterm", "").rstrip(".")),
        authors=people(fields.get("author", "")),
        year=fields.get("year"),
        doi=fields.get("doi"),
    )


def _split_at(mark: re.Pattern[str], text: str) -> tuple[str, str]:
    end = mark.search(text)
    return (text[: end.start()], text[end.end() :]) if end else (text, "")


def _title_and_rest(text: str, *, stands_apart: bool) -> tuple[str, str]:
    """The title is the first line if no sentence runs on from it, else a first paragraph that is short."""
    paragraph, rest = _split_at(_BLANK_LINE, text)
    if stands_apart and len(paragraph) <= _MAX_TITLE:
        return paragraph.lstrip("# "), rest
    line, _, others = text.partition("\n")
    runs_on = re.search(r"([,;]|\b(?:a|an|and|as|by|for|from|in|of|on|the|to|with))\s*$", line)
    if others[:1].isupper() and not runs_on and _is_title(line) and "." in others:
        return line.lstrip("# "), others
    return (paragraph.lstrip("# "), rest) if _is_title(paragraph) else ("", text)


def _is_title(text: str) -> bool:
    return len(text) <= _MAX_TITLE and not _SENTENCE_END.search(text)
