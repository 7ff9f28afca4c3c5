"""A paper and its authors, as every reader gives them."""

from msgspec import Struct

from semanno.errors import SemannoError


class Author(Struct, frozen=True, gc=False):
    name: str
    """In display order: "Wil van der Aalst"."""
    given: str | None = None
    family: str | None = None
    orcid: str | None = None
    """Bare: "0000-0002-1825-0097"."""
    scopus_id: str | None = None
    dblp_pid: str | None = None
    dblp_name: str | None = None
    """Set only where dblp's name, homonym number included ("Wei Wang 0001"), stands for one person."""


class Paper(Struct, frozen=True, kw_only=True, gc=False):
    id: str = ""
    """The source's own id, or else one that the reader derives from the record."""
    title: str = ""
    abstract: str | None = None
    keywords: tuple[str, ...] = ()
    """The authors' own."""
    authors: tuple[Author, ...] = ()
    year: int | None = None
    venue: str | None = None
    doi: str | None = None
    """Bare: "10.1000/182"."""
    index_keywords: tuple[str, ...] = ()
    general_terms: tuple[str, ...] = ()
    kind: str | None = None
    """As BibTeX names it: "article", "inproceedings", "book" and so on."""
    identifiers: dict[str, str] = {}
    """Ids that hold beyond one file, by scheme: dblp (the key), arxiv, pubmed, openalex, scopus, wos."""
    source: str = ""
    """The format that it was read from."""
    topics: tuple[str, ...] = ()
    """In labelled data, the right topics as IRIs or labels."""
    categories: tuple[str, ...] = ()
    """In labelled data, the right categories."""
    details: dict[str, str] = {}
    """The rest of a citation under BibTeX's names (volume, pages, ...), kept to be written back."""

    def __post_init__(self) -> None:
        if isinstance(self.keywords, str) or (self.authors and isinstance(self.authors[0], str)):
            raise SemannoError('Write keywords=("one", "two") and authors=(Author("Ann Smith"),).')
