"""The year and the DOI, from what publishers print in the margins."""

import re

from semanno.papers.building import year_in
from semanno.papers.identifiers import doi_in
from semanno.papers.readers.pdf.lines import LINE_END_HYPHEN

_YEAR_LINES = (r"(?i)published", r"(?i)proceedings|conference|journal|\bvol\b|\bdoi\b", r"(?i)©|copyright")


def year_of(lines: list[str]) -> int | None:
    years = (year_in(line) for pattern in _YEAR_LINES for line in lines if re.search(pattern, line))
    return next(filter(None, years), None)


def doi_of(metadata: dict[str, str], lines: list[str]) -> str | None:
    """A DOI at the end of a line may go on in the next, and ACM's template has a dummy."""
    text = re.sub(r"(10\.(?:\d{4,9}/(?:\S*[./-])?)?)\n(?=[\da-z]\S*\d\S*(?:\n|$))", r"\1", "\n".join(lines))
    places = (metadata.get("Subject", ""), *text.replace(f"{LINE_END_HYPHEN}\n", "-").splitlines())
    return next((doi for doi in map(doi_in, places) if doi and not re.search("nnnn|XXXX|1122445", doi)), None)
