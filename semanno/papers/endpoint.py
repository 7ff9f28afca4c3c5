"""Papers from a remote SPARQL endpoint. For the command line and Python only: HTTP callers never get here."""

import re
import time
from collections.abc import Iterator
from http.client import HTTPException
from itertools import groupby, islice
from urllib.error import HTTPError

from semanno.papers.building import build_paper
from semanno.papers.identifiers import dblp_pid_in, identifiers_in
from semanno.papers.names import dblp_person, with_orcid
from semanno.papers.paper import Paper
from semanno.papers.problems import InputError, Problem, ProblemHandler
from semanno.papers.reading import only_papers
from semanno.papers.source import Results
from semanno.papers.sparql_client import select

PAGE_SIZE = 2000
TIMEOUT = 60
_PAUSES = (1, 4)
"""Seconds before each new try at a page."""

# In the order of sorting, which keeps a paper's rows together and its authors in order.
VARIABLES = (
    *("paper", "ordinal", "author", "person", "orcid", "keyword"),
    *("title", "abstract", "year", "venue", "doi", "kind"),
)
_PROLOGUE = re.compile(r"(?:\s+|#[^\n]*|(?:PREFIX\s+[^\s:]*:|BASE)\s*<[^>]*>)*+", re.IGNORECASE)
_DBLP_QUERY = """PREFIX dblp: <https://dblp.org/rdf/schema#>
SELECT ?paper ?title ?year ?venue ?doi ?kind ?ordinal ?author ?person ?orcid WHERE {
  %s
  ?paper dblp:title ?title .
  OPTIONAL { ?paper dblp:yearOfPublication ?year }
  OPTIONAL { ?paper dblp:publishedIn ?venue }
  OPTIONAL { ?paper dblp:doi ?doi }
  OPTIONAL { ?paper dblp:bibtexType ?kind }
  OPTIONAL {
    ?paper dblp:hasSignature ?signature .
    ?signature a dblp:AuthorSignature ; dblp:signatureOrdinal ?ordinal ; dblp:signatureDblpName ?author .
    OPTIONAL { ?signature dblp:signatureCreator ?person
               FILTER NOT EXISTS { ?person a dblp:AmbiguousCreator } }
    OPTIONAL { ?signature dblp:signatureOrcid ?orcid }
  }
}"""

_Row = dict[str, str]


def dblp_query(where: str = "") -> str:
    """The ready query for dblp's schema. `where` narrows `?paper`: "?paper dblp:publishedIn 'ISWC' ."."""
    return _DBLP_QUERY % where


def read_endpoint(
    url: str,
    query: str | None = None,
    *,
    limit: int | None = None,
    page_size: int = PAGE_SIZE,
    timeout: int = TIMEOUT,
    on_problem: ProblemHandler | None = None,
) -> Iterator[Paper]:
    """Lazily, in pages. `query` selects `?paper` and other `VARIABLES`; the default is `dblp_query()`."""
    if not re.match(r"https?://[^/\s]+", url):
        raise InputError(f"{url} is not the http or https address of a SPARQL endpoint.")
    rows = _rows(url, _sorted(query or dblp_query()), page_size, timeout)
    return islice(only_papers(_results(url, rows), on_problem), limit)


def _sorted(query: str) -> str:
    """Pages are only the same from request to request if the order is fixed."""
    used = [name for name in VARIABLES if re.search(rf"[?$]{name}\b", query)]
    prologue = _PROLOGUE.match(query)
    start = prologue.end() if prologue else 0
    if "paper" not in used or query[start : start + 6].upper() != "SELECT":
        raise InputError(f"The query must SELECT ?paper, and may select ?{', ?'.join(VARIABLES[1:])}.")
    if re.search(r"(?i)\b(ORDER|LIMIT|OFFSET|VALUES)\b", query.rpartition("}")[2]):
        query = f"{query[:start]}SELECT * WHERE {{ {{ {query[start:]}\n}} }}"
    return f"{query}\nORDER BY ?{' ?'.join(used)}"


def _results(url: str, rows: Iterator[_Row]) -> Results:
    """A paper is given only once all its rows are in."""
    count = 0
    try:
        for subject, group in groupby(rows, lambda row: row.get("paper", "")):
            its_rows = list(group)
            count += 1
            try:
                yield _paper(subject, its_rows)
            except InputError as error:
                yield Problem(url, subject, str(error))
    except InputError as error:
        yield Problem(url, f"after record {count}" if count else "", str(error))
    else:
        if not count:
            yield Problem(url, "", "The query found no papers.", skipped=False)


def _rows(url: str, query: str, page_size: int, timeout: int) -> Iterator[_Row]:
    """Only an empty page is the last: a short one may have been capped by the server."""
    offset, before = 0, None
    while page := _page(url, f"{query}\nLIMIT {page_size} OFFSET {offset}", timeout):
        if page == before and (page[0] != page[-1] or len(page) != page_size):
            raise InputError("The endpoint gives the same rows again, so it cannot be read in pages.")
        yield from page
        offset, before = offset + len(page), page


def _page(url: str, query: str, timeout: int) -> list[_Row]:
    from SPARQLWrapper.SPARQLExceptions import EndPointInternalError, SPARQLWrapperException

    pauses = iter(_PAUSES)
    while True:
        try:
            rows = select(url, query, timeout)
            return [{name: term.value for name, term in row.items()} for row in rows]
        except (SPARQLWrapperException, OSError, HTTPException, ValueError) as error:
            if isinstance(error, HTTPError):
                may_pass = error.code == 429 or error.code >= 500
            else:
                may_pass = isinstance(error, EndPointInternalError | OSError | HTTPException)
            if not may_pass or (pause := next(pauses, None)) is None:
                raise InputError(f"{_reason(error, timeout)} The rest was not read.") from error
            time.sleep(pause)


def _reason(error: Exception, timeout: int) -> str:
    if isinstance(getattr(error, "reason", error), TimeoutError):
        return f"The endpoint gave no answer in {timeout} s. Narrow the query, or raise --endpoint-timeout."
    return f"The request failed ({' '.join(str(error).split())[:400]})."


def _paper(subject: str, rows: list[_Row]) -> Paper:
    fields = {name: value for row in reversed(rows) for name, value in row.items()}
    signatures = {(row.get("ordinal", "").zfill(9), row["author"]): row for row in rows if "author" in row}
    identifiers = identifiers_in(subject)
    return build_paper(
        "dblp" if "dblp" in identifiers else "sparql",
        own_id=identifiers.get("dblp", subject),
        title=fields.get("title"),
        abstract=fields.get("abstract"),
        keywords=[row["keyword"] for row in rows if "keyword" in row],
        authors=[
            with_orcid(dblp_person(name, dblp_pid_in(row.get("person", ""))), row.get("orcid"))
            for (_, name), row in sorted(signatures.items())
        ],
        year=fields.get("year"),
        venue=fields.get("venue"),
        doi=fields.get("doi"),
        kind=fields.get("kind", "").rpartition("#")[2],
        identifiers=identifiers,
    )
