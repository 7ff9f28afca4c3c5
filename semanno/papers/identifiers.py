"""DOIs and other ids that hold beyond one file."""

import re
from urllib.parse import unquote

_DOI = re.compile(r"10\.\d{4,9}(?:\.\d+)*/\S+")
_ARXIV = r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(?!\d)"
_LINK = re.compile(
    rf"(?:arxiv\.org/(?:abs|pdf)/|ar[xX]iv[:.] ?){_ARXIV}"
    r"|(?:dblp[\w.-]{0,40}/rec/(?:bib\w*/|html/|xml/)?|^DBLP:|^dblp:)([\w-]+/[\w/-]+)"
    r"|(?:pubmed\.ncbi\.nlm\.nih\.gov/|nlm\.nih\.gov/pubmed/|^pubmed:|PMID: ?)(\d+)"
    r"|(?:openalex\.org/|^openalex:)(W\d+)"
    r"|\b(2-s2\.0-\d+)"
    r"|\b(?:WOS|ISI):([0-9A-Z]{15})"
)
# Part of every link, and far quicker to look for.
_HINT = re.compile(r"xiv|Xiv|blp|DBLP|bmed|PMID|x\.org/W|x:W|2-s2|WOS|ISI")
_SCHEMES = ("arxiv", "dblp", "pubmed", "openalex", "scopus", "wos")


def doi_in(text: str) -> str | None:
    """The bare DOI in a field, a link or a line of text."""
    match = _DOI.search(unquote(text) if "%" in text else text)
    if match is None or not (doi := match[0].rstrip(".,;")).isprintable():
        return None
    return doi[:-1] if doi[-1] == ")" and "(" not in doi else doi


def identifiers_in(*texts: str | None) -> dict[str, str]:
    """By scheme, from links and prefixed ids such as "arXiv:1706.03762v5"."""
    found: dict[str, str] = {}
    for text in texts:
        if text and _HINT.search(text) and (match := _LINK.search(text)) and match.lastindex:
            found.setdefault(_SCHEMES[match.lastindex - 1], match[match.lastindex])
    return found


def dblp_pid_in(iri: str) -> str | None:
    return iri.partition("dblp.org/pid/")[2] or None
