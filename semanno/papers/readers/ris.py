"""RIS, with the tags that different databases use for the same field."""

from semanno.papers.building import build_paper, first_year, split_terms
from semanno.papers.identifiers import identifiers_in
from semanno.papers.names import group, person
from semanno.papers.paper import Author, Paper
from semanno.papers.source import Results, Source
from semanno.papers.tagged import Tags, read_tagged

# The standard has two spaces before the dash. With one, "US - based" is text, unless it is a usual tag.
_USUAL = (
    "A[1-4BDNU]|C[1-8Y]|D[ABO]|E[PR]|I[DS]|J[12AFO]|KW|L[1-4A]|M[1-3]|N[12]|P[BY]|S[NPT]|T[1-3IY]|UR|VL|Y[12]"
)
_TAG = rf"((?:{_USUAL})(?=[^\S\n][-–])|[A-Z][A-Z0-9](?=[^\S\n]{{2}}))[^\S\n]{{1,2}}[-–](?!\S)"


def read(source: Source) -> Results:
    return read_tagged(source, paper, tag=_TAG, start="TY", outside={"ER"})


def paper(tags: Tags, *, source: str = "ris") -> Paper:
    terms = [term for value in tags.all("KW") for line in value.split("\n") for term in line.split(";")]
    if len(terms) == 1 and source == "endnote":  # ACM has all in one line.
        terms = split_terms(terms[0])
    # Embase lists its thesaurus's terms as keywords.
    indexed = tags.first("DB").lower().startswith("embase")
    links = [
        link for link in tags.all("UR", "L2", "L3", "M3") if "doi.org/" in link or link.startswith("10.")
    ]
    return build_paper(
        source,
        own_id=tags.first("ID"),
        title=tags.first("TI", "T1", "CT", "BT"),
        abstract=" ".join(tags.all("AB")) or tags.first("N2"),
        keywords=() if indexed else terms,
        index_keywords=terms if indexed else (),
        authors=[_author(name) for value in tags.all("AU", "A1") for name in value.split("\n")],
        year=first_year(tags.all("PY", "Y1", "DA")),
        venue=tags.first("T2", "JF", "JO", "JA", "J2") or (tags.first("TI", "T1") and tags.first("BT")),
        doi=tags.first("DO", "DI") or " ".join(links),
        kind=tags.first("TY"),
        identifiers=identifiers_in(*tags.all("UR", "AN", "ID")),
        details={
            "editor": " and ".join(tags.all("A2", "ED")),
            "volume": tags.first("VL"),
            "number": tags.first("IS"),
            "pages": "-".join(filter(None, (tags.first("SP"), tags.first("EP")))),
            "edition": tags.first("ET"),
            "series": tags.first("T3"),
            "publisher": tags.first("PB"),
            "address": tags.first("CY"),
            "issn" if tags.first("TY") in ("JOUR", "Journal Article") else "isbn": tags.first("SN"),
            "url": tags.first("UR"),
        },
    )


def _author(name: str) -> Author | None:
    """By EndNote's convention a comma at the end keeps a name whole."""
    return group(name[:-1]) if name.endswith(",") and name.count(",") == 1 else person(name)
