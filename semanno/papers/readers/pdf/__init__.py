"""A paper's PDF, read from the layout of its first pages. Its metadata counts only where the page agrees."""

from itertools import takewhile

from semanno.papers.building import build_paper, split_terms
from semanno.papers.problems import InputError
from semanno.papers.readers.pdf.hyphens import dehyphenated
from semanno.papers.readers.pdf.imprint import doi_of, year_of
from semanno.papers.readers.pdf.lines import Line, first_pages
from semanno.papers.readers.pdf.sections import ABSTRACT, GENERAL_TERMS, KEYWORDS, first_paragraph, section
from semanno.papers.readers.pdf.title import authors_in, has_title, title_lines
from semanno.papers.source import Results, Source

_PAGES = 3  # Repositories put a cover or two in front.


def read(source: Source) -> Results:
    metadata, pages = first_pages(source.whole(), _PAGES)
    if not any(len(line.text.split()) > 2 for page in pages for line in page):
        raise InputError(
            "The PDF has no text: it is probably a scan. Run text recognition (OCR) on it first."
        )
    page = next((page for page in pages if any(ABSTRACT.match(line.text) for line in page)), None)
    # A title page may stand before the abstract's, but "Summary" further in is just a section.
    front = next(page for page in pages if page)
    if page is None or (page is not front and first_paragraph(front) and len(front) > 40):
        page = front
    everything = " ".join(line.text for page in pages for line in page)

    def joined(lines: list[Line]) -> str:
        return dehyphenated(" ".join(line.text for line in lines), everything)

    title_page = page if has_title(page) else front
    title = title_lines(title_page, metadata.get("Title", ""))
    below_title = title_page[title_page.index(title[-1]) + 1 :]
    page = [line for line in page if line not in title]  # A title may start with "Abstract" too.
    abstract = joined(section(page, ABSTRACT) or first_paragraph(below_title))
    margins = [line.text for line in takewhile(lambda line: line.text.lower() != "references", front)]
    yield build_paper(
        "pdf",
        title=joined(title).rstrip("*∗†‡⋆ "),
        abstract=abstract,
        keywords=_terms(joined(section(page, KEYWORDS, is_list=True)) or metadata.get("Keywords", "")),
        general_terms=_terms(joined(section(page, GENERAL_TERMS, is_list=True))),
        authors=authors_in(below_title, metadata.get("Author", "")),
        year=year_of(margins),
        doi=doi_of(metadata, margins),
    )
    if not abstract:
        yield source.note("", "No abstract was found, so only the title was read.")


def _terms(text: str) -> list[str]:
    return split_terms(text.rstrip(".;"))
