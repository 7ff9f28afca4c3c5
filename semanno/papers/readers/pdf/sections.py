"""The abstract and the keywords, by their headings."""

import re
from itertools import pairwise

from semanno.papers.readers.pdf.layout import SAME_SIZE, blocks_of, follows, is_same_size
from semanno.papers.readers.pdf.lines import Line

_MAX_ABSTRACT_LINES = 70


def _heading(*names: str) -> re.Pattern[str]:
    """Also with s p a c e d letters. The text may follow on the same line."""
    spellings = "|".join(" ?".join(name.replace(" ", "")) for name in names)
    return re.compile(rf"(?=[A-Z]|\w \w )(?i:{spellings})(?:\s*[:.—–-]+\s*|\s*$|\s+(?=[A-Z]))")


ABSTRACT = _heading("abstract", "summary")
KEYWORDS = _heading("keywords", "key words and phrases", "additional key words and phrases", "index terms")
GENERAL_TERMS = _heading("general terms")
_SECTION = re.compile(
    r"(?i:(?:[1I]\.?\s*)?(?:i ?ntroduction|background|statement of need)\s*$"
    r"|CCS concepts|ACM reference format|categories and subject descriptors|permission to make"
    r"|mathematics subject class|JEL (?:class|code)|citation:)"
    r"|(?:1|I)\.? +[A-Z][A-Za-z ]{3,40}$|©"
)
_HEADINGS = (ABSTRACT, KEYWORDS, GENERAL_TERMS, _SECTION)
_FIRST_PARTS = ("background", "introduction")
_LEFT_OPEN = re.compile(r"(?:,|\b(?:a|an|and|as|by|called|for|from|in|named|of|on|or|the|to|with))$")
_SENTENCE_WORD = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|[Tt]h(?:is|ese|at|ey)|It|which|is|are|was|were|has|have|can|may|will)\b"
)
_LIST_MARKS = ",;·•"
_SENTENCE_ENDS = (".", "?", "!")


def section(page: list[Line], heading: re.Pattern[str], *, is_list: bool = False) -> list[Line]:
    """The text under a heading, up to the next heading or another size of type."""
    running = _running_text(page)
    starts = (line for line in page if heading.match(line.text) and line not in running)
    if (first := next(starts, None)) is None:
        return []
    beside, start = heading.sub("", first.text, count=1), page.index(first)
    lines = [first._replace(text=beside)] if beside else []
    for line in page[start + 1 : start + _MAX_ABSTRACT_LINES]:
        opens_structured_abstract = not (lines or is_list) and line.text.lower() in _FIRST_PARTS
        if not opens_structured_abstract and _is_heading(line, running):
            break
        if lines and _ends_between(lines, line, is_list=is_list):
            break
        lines.append(line)
    # Elsevier lists one keyword a line.
    if is_list and not any(mark in line.text for line in lines for mark in _LIST_MARKS):
        return [line._replace(text=f"{line.text};") for line in lines]
    return lines


def first_paragraph(lines: list[Line]) -> list[Line]:
    """Where no heading says which is the abstract."""
    for block in blocks_of(lines):
        prose = [line for line in block if _is_prose(line)]
        if len(prose) >= 2 and len(prose) >= len(block) / 2:
            block = block[block.index(prose[0]) :][:_MAX_ABSTRACT_LINES]
            running = _running_text(block)
            ends = (place for place, line in enumerate(block) if place and _is_heading(line, running))
            return block[: next(ends, None)]
    return []


def _is_heading(line: Line, running: set[Line]) -> bool:
    return line not in running and any(heading.match(line.text) for heading in _HEADINGS)


def _running_text(page: list[Line]) -> set[Line]:
    """The lines that start as headings do, but only go on with the paragraph above them."""
    return {
        line
        for before, line in pairwise(page)
        for heading in _HEADINGS
        if (mark := heading.match(line.text)) and _goes_on(before, line, mark)
    }


def _goes_on(before: Line, line: Line, mark: re.Match[str]) -> bool:
    if not (is_same_size(line, before) and follows(line, before, within=1.6) and _is_prose(before)):
        return False
    if _LEFT_OPEN.search(before.text):
        return True
    heading, rest = mark[0].rstrip(), line.text[mark.end() :]
    if mark.re is _SECTION or heading.endswith((":", "—", "–")) or heading.isupper():
        return False
    if _SENTENCE_WORD.search(rest):
        return True
    # An abstract may lack its full stop, so a list or a heading alone on its line still ends it.
    stands_out = _is_list(rest) if rest else not heading.endswith(".")
    return not (before.text.endswith(_SENTENCE_ENDS) or stands_out)


def _is_list(text: str) -> bool:
    return len(text.split()) < 4 or any(mark in text for mark in _LIST_MARKS)


def _is_prose(line: Line) -> bool:
    return len(re.findall(r"\b[a-z]{2,}\b", line.text)) >= 5


def _ends_between(lines: list[Line], line: Line, *, is_list: bool) -> bool:
    last = lines[-1]
    if is_list:
        return (
            last.text.endswith(".")
            or not follows(line, last, within=1.6)
            or line.size > last.size + SAME_SIZE
        )
    # A formula or a footnote mark can give a short line another size in the middle of a sentence.
    ends_sentence = last.text.endswith(_SENTENCE_ENDS)
    if not is_same_size(line, lines[min(1, len(lines) - 1)]):
        return ends_sentence or abs(last.y - line.y) > 2 * last.size
    return ends_sentence and not follows(line, last, within=3)
