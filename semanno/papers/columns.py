"""What the headers of a sheet mean."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from semanno.papers.problems import InputError

Headers = Mapping[str, Sequence[str]]


def _headers(**names: str) -> Headers:
    return {field: tuple(words.split()) for field, words in names.items()}


# For each field its headers as `plain` gives them, the best first.
COMMON_HEADERS = _headers(
    id="id paperid submissionid key citationkey citekey eid utuniquewosid pmid",
    title="documenttitle articletitle papertitle submissiontitle titleofpaper titleofthepaper title titles "
    "itemtitle primarytitle papername titel titre titulo titolo",
    abstract="abstract abstracts abstractnote paperabstract abstracttext summary description zusammenfassung "
    "resume resumen resumo text",
    keywords="authorkeywords keywords keyword keyphrases manualtags tags schlagworter motscles palabrasclave",
    authors="authorfullnames authors author authornames authorname creators autoren auteurs autores",
    year="publicationyear year pubyear yearpublished yearofpublication earlyaccessdate publicationdate "
    "date published jahr annee ano",
    venue="sourcetitle publicationtitle venue journal journalbook journalname "
    "booktitle conference conferencename",
    doi="doi itemdoi doilink doiurl",
    index_keywords="indexkeywords indexedkeywords keywordsplus ieeeterms inspeccontrolledterms "
    "inspecnoncontrolledterms meshterms automatictags",
    general_terms="generalterms",
    kind="documenttype itemtype documentidentifier contenttype publicationtype",
    topics="topics",
    categories="categories category",
    groups="groupauthors",
    scopus_ids="authorsid",
    orcids="orcids",
    pubmed="pubmedid pmid",
    accession="eid utuniquewosid",
    url="url link",
    volume="volume",
    number="issue",
    pages="pages",
    first_page="pagestart startpage",
    last_page="pageend endpage",
    publisher="publisher",
)
WOS_TAGS = _headers(
    id="ut",
    title="ti",
    abstract="ab",
    keywords="de",
    authors="af au",
    groups="ca",
    year="py ea",
    venue="so",
    doi="di",
    index_keywords="id",
    kind="dt",
    orcids="oi",
    pubmed="pm",
    accession="ut",
    volume="vl",
    number="is",
    first_page="bp",
    last_page="ep",
    publisher="pu",
)
# A header that only one database's export has.
_EXPORTS = {
    "ti": "wos",
    "utuniquewosid": "wos",
    "eid": "scopus",
    "authorsid": "scopus",
    "ieeeterms": "ieee",
    "abstractnote": "zotero",
    "nihmsid": "pubmed",
    "itemdoi": "springer",
}


@lru_cache(maxsize=1024)
def plain(header: str) -> str:
    """Without case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", header).casefold())


def export_of(header: Sequence[str]) -> str:
    return next((_EXPORTS[name] for name in map(plain, header) if name in _EXPORTS), "sheet")


def known_columns(header: Sequence[str], named: Mapping[str, str]) -> dict[str, list[int]]:
    """Each field that the header has with its columns, the best first. What the user `named` wins."""
    names = [plain(cell) if len(cell) < 200 else "" for cell in header]
    places: dict[str, list[int]] = {}
    for index, name in enumerate(names):
        places.setdefault(name, []).append(index)
    chosen = {
        field: [index for index, cell in enumerate(header) if cell.strip() == name]
        or places.get(plain(name), [])
        for field, name in named.items()
    }
    taken = {index for indexes in chosen.values() for index in indexes}
    found = {
        field: [index for name in aliases for index in places.get(name, ()) if index not in taken]
        for field, aliases in (WOS_TAGS if "ti" in places else COMMON_HEADERS).items()
    }
    return {field: indexes for field, indexes in (found | chosen).items() if indexes}


def checked_columns(header: Sequence[str], named: Mapping[str, str]) -> dict[str, list[int]]:
    """As `known_columns`, but a title column that is missing or ambiguous is an error."""
    check_fields(named)
    columns = known_columns(header, named)
    listing = f"The headers are: {', '.join(cell.strip()[:60] for cell in header[:100] if cell.strip())}."
    for field, name in named.items():
        if field not in columns:
            raise InputError(f"There is no column “{name}”. {listing}")
    titles = [plain(header[index]) for index in columns.get("title", ())]
    if titles and titles.count(titles[0]) > 1:
        raise InputError(f"More than one column is headed as the title. {listing} Rename all but one.")
    known = {index for indexes in columns.values() for index in indexes}
    all_known = all(index in known for index, cell in enumerate(header) if cell.strip())
    if not titles and not ("abstract" in columns and (all_known or "abstract" in named)):
        raise InputError(
            f"It is unclear which column has the titles. {listing} Name it with --column title=HEADER."
        )
    return columns


def check_fields(named: Mapping[str, str]) -> None:
    for field in named.keys() - COMMON_HEADERS.keys():
        raise InputError(f"“{field}” is not a field. The fields are: {', '.join(COMMON_HEADERS)}.")
