"""A paper's PDF, read from the layout of its first pages. Its metadata counts only where the page agrees."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from semanno.papers.building import build_paper, split_terms, year_in
from semanno.papers.identifiers import doi_in
from semanno.papers.names import people, person
from semanno.papers.paper import Author
from semanno.papers.pdf_lines import LINE_END_HYPHEN, Line, first_pages
from semanno.papers.problems import InputError
from semanno.papers.source import Results, Source

_PAGES = 3  # Repositories put a cover or two in front.
_SAME_SIZE = 0.6
_MAX_ABSTRACT_LINES = 70


def _heading(*names: str) -> re.Pattern[str]:
    """Also with s p a c e d letters. The text may follow on the same line."""
    spellings = "|".join(" ?".join(name.replace(" ", "")) for name in names)
    return re.compile(rf"(?=[A-Z]|\w \w )(?i:{spellings})(?:\s*[:.—–-]+\s*|\s*$|\s+(?=[A-Z]))")


_ABSTRACT = _heading("abstract", "summary")
_KEYWORDS = _heading("keywords", "key words and phrases", "additional key words and phrases", "index terms")
_GENERAL_TERMS = _heading("general terms")
_SECTION = re.compile(
    r"(?i:(?:[1I]\.?\s*)?(?:i ?ntroduction|background|statement of need)\s*$"
    r"|CCS concepts|ACM reference format|categories and subject descriptors|permission to make"
    r"|mathematics subject class|JEL (?:class|code)|citation:)"
    r"|(?:1|I)\.? +[A-Z][A-Za-z ]{3,40}$|©"
)
_HEADINGS = (_ABSTRACT, _KEYWORDS, _GENERAL_TERMS, _SECTION)
_FIRST_PARTS = ("background", "introduction")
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
_YEAR_LINES = (r"(?i)published", r"(?i)proceedings|conference|journal|\bvol\b|\bdoi\b", r"(?i)©|copyright")
_KEEP_HYPHEN = {
    "self",
    "well",
    "non",
    "cross",
    "high",
    "low",
    "large",
    "real",
    "long",
    "state",
    "two",
    "three",
}


def read(source: Source) -> Results:
    metadata, pages = first_pages(source.whole(), _PAGES)
    if not any(len(line.text.split()) > 2 for page in pages for line in page):
        raise InputError(
            "The PDF has no text: it is probably a scan. Run text recognition (OCR) on it first."
        )
    page = next((page for page in pages if any(_ABSTRACT.match(line.text) for line in page)), None)
    # A title page may stand before the abstract's, but "Summary" further in is just a section.
    front = next(page for page in pages if page)
    if page is None or (page is not front and _first_paragraph(front) and len(front) > 40):
        page = front
    everything = " ".join(line.text for page in pages for line in page)

    def joined(lines: list[Line]) -> str:
        return _dehyphenated(" ".join(line.text for line in lines), everything)

    title_page = page if _has_title(page) else front
    title = _title_lines(title_page, metadata.get("Title", ""))
    below_title = title_page[title_page.index(title[-1]) + 1 :]
    page = [line for line in page if line not in title]  # A title may start with "Abstract" too.
    abstract = joined(_section(page, _ABSTRACT) or _first_paragraph(below_title))
    margins = [line.text for line in takewhile(lambda line: line.text.lower() != "references", front)]
    yield build_paper(
        "pdf",
        title=joined(title).rstrip("*∗†‡⋆ "),
        abstract=abstract,
        keywords=_terms(joined(_section(page, _KEYWORDS, is_list=True)) or metadata.get("Keywords", "")),
        general_terms=_terms(joined(_section(page, _GENERAL_TERMS, is_list=True))),
        authors=_authors(below_title, metadata.get("Author", "")),
        year=_year(margins),
        doi=_doi(metadata, margins),
    )
    if not abstract:
        yield source.note("", "No abstract was found, so only the title was read.")


def _has_title(page: list[Line]) -> bool:
    """Whether something above the abstract is set larger than its heading."""
    heading = next((line for line in page if _ABSTRACT.match(line.text)), None)
    return heading is not None and any(line.y > heading.y and line.size > heading.size for line in page)


def _title_lines(page: list[Line], stated: str) -> list[Line]:
    """The block that the metadata names, or else the largest one that is not the journal's masthead."""
    blocks = [block for block in _blocks(page) if len(block) < 8]
    following = {line: after.text for line, after in pairwise(page)}
    body_size = sorted(line.size for line in page)[len(page) // 2]

    def rank(block: list[Line]) -> tuple[bool, bool, float, float]:
        text = " ".join(line.text for line in block)
        is_masthead = _MASTHEAD.match(text) or "journal homepage" in following.get(block[-1], "")
        is_stated = _letters(text) == _letters(stated) and block[0].size > body_size
        return (
            len(_letters(text)) > 5 and not is_masthead and not _ABSTRACT.fullmatch(text),
            is_stated,
            block[0].size,
            block[0].y,
        )

    return max(blocks, key=rank, default=page[:1])


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """Runs of lines of one size that follow each other closely."""
    block: list[Line] = []
    for line in lines:
        if block and not (_is_same_size(line, block[0]) and -2 < block[-1].y - line.y < 2.2 * line.size):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def _section(page: list[Line], heading: re.Pattern[str], *, is_list: bool = False) -> list[Line]:
    """The text under a heading, up to the next heading or another size of type."""
    start = next((number for number, line in enumerate(page) if heading.match(line.text)), None)
    if start is None:
        return []
    beside = heading.sub("", page[start].text, count=1)
    lines = [page[start]._replace(text=beside)] if beside else []
    for line in page[start + 1 : start + _MAX_ABSTRACT_LINES]:
        opens_structured_abstract = not (lines or is_list) and line.text.lower() in _FIRST_PARTS
        if not opens_structured_abstract and any(other.match(line.text) for other in _HEADINGS):
            break
        if lines and _ends_between(lines, line, is_list=is_list):
            break
        lines.append(line)
    # Elsevier lists one keyword a line.
    if is_list and not any(mark in line.text for line in lines for mark in ",;·•"):
        return [line._replace(text=f"{line.text};") for line in lines]
    return lines


def _ends_between(lines: list[Line], line: Line, *, is_list: bool) -> bool:
    last = lines[-1]
    gap = last.y - line.y
    if is_list:
        return last.text.endswith(".") or not -2 < gap < 1.6 * line.size or line.size > last.size + _SAME_SIZE
    # A formula or a footnote mark can give a short line another size in the middle of a sentence.
    ends_sentence = last.text.endswith((".", "?", "!"))
    if not _is_same_size(line, lines[min(1, len(lines) - 1)]):
        return ends_sentence or abs(gap) > 2 * last.size
    return ends_sentence and not -2 < gap < 3 * line.size


def _first_paragraph(lines: list[Line]) -> list[Line]:
    """Where no heading says which is the abstract."""
    for block in _blocks(lines):
        prose = [line for line in block if len(re.findall(r"\b[a-z]{2,}\b", line.text)) >= 5]
        if len(prose) >= 2 and len(prose) >= len(block) / 2:
            block = block[block.index(prose[0]) :][:_MAX_ABSTRACT_LINES]
            return list(
                takewhile(lambda line: not (_KEYWORDS.match(line.text) or _SECTION.match(line.text)), block)
            )
    return []


def _authors(below_title: list[Line], stated: str) -> list[Author | None]:
    """Names in the size of the first one, up to the abstract. Affiliations may stand between them."""
    shown: list[Author | None] = []
    size, lines = None, takewhile(lambda line: not _ABSTRACT.match(line.text), below_title[:40])
    previous, list_ended = None, False
    for line in lines:
        names = _names_in(line.text)
        is_new_block = previous is None or not -2 < previous.y - line.y < 1.8 * line.size
        if names and abs(line.size - (size or line.size)) < _SAME_SIZE and (is_new_block or not list_ended):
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


def _year(lines: list[str]) -> int | None:
    years = (year_in(line) for pattern in _YEAR_LINES for line in lines if re.search(pattern, line))
    return next(filter(None, years), None)


def _doi(metadata: dict[str, str], lines: list[str]) -> str | None:
    """A DOI at the end of a line may go on in the next, and ACM's template has a dummy."""
    text = re.sub(r"(10\.(?:\d{4,9}/(?:\S*[./-])?)?)\n(?=[\da-z]\S*\d\S*(?:\n|$))", r"\1", "\n".join(lines))
    places = (metadata.get("Subject", ""), *text.replace(f"{LINE_END_HYPHEN}\n", "-").splitlines())
    return next((doi for doi in map(doi_in, places) if doi and not re.search("nnnn|XXXX|1122445", doi)), None)


def _terms(text: str) -> list[str]:
    return split_terms(text.rstrip(".;"))


def _dehyphenated(text: str, everything: str) -> str:
    """A hyphen at a line's end stays if the paper has that word with a hyphen elsewhere."""

    def rejoined(match: re.Match[str]) -> str:
        start, end = match.groups()
        is_compound = f"{start}-{end}" in everything or "-" in start or not end[0].islower()
        if is_compound or (start.lower() in _KEEP_HYPHEN and len(end) > 3 and start + end not in everything):
            return f"{start}-{end}"
        return start + end

    return re.sub(rf"(?<![\w-])([\w-]++){LINE_END_HYPHEN} ?(\w+)", rejoined, text)


def _is_same_size(line: Line, other: Line) -> bool:
    return abs(line.size - other.size) < _SAME_SIZE


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", text).casefold()
