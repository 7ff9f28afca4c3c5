"""The title and the authors below it."""

import re
from itertools import pairwise, takewhile

from semanno.papers.names import people, person
from semanno.papers.paper import Author
from semanno.papers.readers.pdf.layout import SAME_SIZE, blocks_of, follows
from semanno.papers.readers.pdf.lines import Line
from semanno.papers.readers.pdf.sections import ABSTRACT

_MASTHEAD = re.compile(
    r"(?i)^(?:(?:international )?journal of|proceedings of|research article"
    r"|original (?:article|paper|research)|open access|arxiv:|sciencedirect|contents lists|available online)"
)
_AFFILIATION = re.compile(
    r"(?i)@|\b(?:univ\w*|institut\w*|dep(?:t|artment)|school|college|faculty|lab(?:s|orator\w+)?|research"
    r"|cent(?:er|re)|inc|corporation|academy|received|google|microsoft|sciences?|engineering|technology)\b"
)
_NAME_MARKS = re.compile(
    r"(?:\d|\[[^\]]{0,30}\]|\([^)]{0,10}\)|[^\w\s,;:.'’&@()\[\]-])+"
    r"|\b(?:Senior |Student |Life )?(?:Member|Fellow),? IEEE"
)


def has_title(page: list[Line]) -> bool:
    """Whether something above the abstract is set larger than its heading."""
    heading = next((line for line in page if ABSTRACT.match(line.text)), None)
    return heading is not None and any(line.y > heading.y and line.size > heading.size for line in page)


def title_lines(page: list[Line], stated: str) -> list[Line]:
    """The block that the metadata names, or else the largest one that is not the journal's masthead."""
    blocks = [block for block in blocks_of(page) if len(block) < 8]
    following = {line: after.text for line, after in pairwise(page)}
    body_size = sorted(line.size for line in page)[len(page) // 2]

    def rank(block: list[Line]) -> tuple[bool, bool, float, float]:
        text = " ".join(line.text for line in block)
        is_masthead = _MASTHEAD.match(text) or "journal homepage" in following.get(block[-1], "")
        is_stated = _letters(text) == _letters(stated) and block[0].size > body_size
        return (
            len(_letters(text)) > 5 and not is_masthead and not ABSTRACT.fullmatch(text),
            is_stated,
            block[0].size,
            block[0].y,
        )

    return max(blocks, key=rank, default=page[:1])


def authors_in(below_title: list[Line], stated: str) -> list[Author | None]:
    """Names in the size of the first one, up to the abstract. Affiliations may stand between them."""
    shown: list[Author | None] = []
    size, lines = None, takewhile(lambda line: not ABSTRACT.match(line.text), below_title[:40])
    previous, list_ended = None, False
    for line in lines:
        names = _names_in(line.text)
        is_new_block = previous is None or not follows(line, previous, within=1.8)
        if names and abs(line.size - (size or line.size)) < SAME_SIZE and (is_new_block or not list_ended):
            size, list_ended = size or line.size, False
            shown += map(person, names)
        elif size and len(line.text) > 3:
            list_ended = True
        previous = line
    page_letters = _letters(" ".join(line.text for line in below_title[:40]))
    listed = [author for author in people(stated) if author and _letters(author.name) in page_letters]
    return shown if len(shown) >= len(listed) else list(listed)


def _names_in(text: str) -> list[str]:
    """Empty unless the line has nothing but names."""
    if _AFFILIATION.search(_NAME_MARKS.sub("", text)):
        return []
    parts = re.split(r"[,;·•&]|\b(?:and|AND)\b", _NAME_MARKS.sub(",", text))
    names = [part.strip() for part in parts if len(part.strip()) > 1]
    is_name = (
        2 <= len(words) <= 5 and words[0][0].isupper() and words[-1][0].isupper()
        for words in map(str.split, names)
    )
    return names if all(is_name) and ":" not in text else []


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", text).casefold()
