"""RDF in dblp's schema or semanno's own model, in any syntax.

Triples come in any order, so those that matter are put on disk first and gathered there.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from semanno.papers.building import build_paper
from semanno.papers.identifiers import dblp_pid_in, identifiers_in
from semanno.papers.kinds import kind_of
from semanno.papers.names import dblp_person, person, with_orcid
from semanno.papers.paper import Author, Paper
from semanno.papers.problems import InputError
from semanno.papers.quads import quads_in
from semanno.papers.scratch import scratch_database
from semanno.papers.source import Results, Source

_PROPERTIES = {
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#": "type",
    "http://www.w3.org/2000/01/rdf-schema#": "seeAlso",
    "http://www.w3.org/2002/07/owl#": "sameAs",
    "http://purl.org/dc/terms/": "identifier title abstract issued creator",
    "http://purl.org/ontology/bibo/": "doi",
    "http://rdfs.org/sioc/ns#": "has_container topic",
    "http://xmlns.com/foaf/0.1/": "name",
    "https://schema.org/": "keywords",
    "https://w3id.org/semanno/terms#": "dblpName scopusAuthorId",
    "https://dblp.org/rdf/schema#": "title doi yearOfPublication publishedIn bibtexType authoredBy "
    "hasSignature signatureOrdinal signatureCreator signatureDblpName signatureOrcid "
    "primaryCreatorName orcid",
}
_NAMES = {namespace + name: name for namespace, names in _PROPERTIES.items() for name in names.split()}
_PAPER_TYPES = {
    "Publication",
    "Post",
    "AcademicArticle",
    "Article",
    "Inproceedings",
    "Incollection",
    "Informal",
}
_TYPES = {*_PAPER_TYPES, "EditorSignature", "AmbiguousCreator"}

_Description = defaultdict[str, list[str]]


def read(source: Source) -> Results:
    schema = "CREATE TABLE said (subject, name, value); CREATE TABLE papers (subject UNIQUE)"
    with scratch_database(schema) as database:
        failure = None
        try:
            database.executemany("INSERT INTO said VALUES (?, ?, ?)", _statements(source))
        except (SyntaxError, MemoryError) as error:
            reason = getattr(error, "msg", error)
            failure = InputError(f"The RDF is broken: {reason}. The rest of the file was not read.")
        database.execute("CREATE INDEX by_subject ON said (subject)")
        database.execute("INSERT OR IGNORE INTO papers SELECT subject FROM said WHERE name = 'paper'")
        subjects = (row[0] for row in database.execute("SELECT subject FROM papers ORDER BY rowid"))
        yield from source.convert(enumerate(subjects, 1), partial(_paper, database), "record")
        if failure:
            raise failure


def _statements(source: Source) -> Iterator[tuple[str, str, str]]:
    for quad in quads_in(source):
        name = _NAMES.get(quad.predicate.value)
        if name is None or (value := getattr(quad.object, "value", None)) is None:
            continue
        if name == "type":
            value = _local_name(value)
            if value not in _TYPES:
                continue
            name = "paper" if value in _PAPER_TYPES else name
        yield quad.subject.value, name, value


def _described(database: sqlite3.Connection, subject: str) -> _Description:
    description: _Description = defaultdict(list)
    for name, value in database.execute("SELECT name, value FROM said WHERE subject = ?", (subject,)):
        description[name].append(value)
    return description


def _paper(database: sqlite3.Connection, subject: str) -> Paper:
    said = _described(database, subject)
    identifiers = identifiers_in(subject, *said["sameAs"], *said["seeAlso"])
    from_dblp = "dblp" in identifiers_in(subject)
    containers = [title for venue in said["has_container"] for title in _described(database, venue)["title"]]
    return build_paper(
        "dblp" if from_dblp else "rdf",
        own_id=identifiers["dblp"] if from_dblp else _first(said["identifier"]),
        title=_first(said["title"]),
        abstract=_first(said["abstract"]),
        keywords=said["keywords"],
        authors=_authors(database, said),
        year=_first(said["yearOfPublication"] + said["issued"]),
        venue=_first(said["publishedIn"] + containers),
        doi=_first(said["doi"]),
        kind=next(filter(None, map(kind_of, map(_local_name, said["bibtexType"]))), None),
        identifiers=identifiers,
        topics=dict.fromkeys(said["topic"]),
    )


def _authors(database: sqlite3.Connection, paper: _Description) -> list[Author | None]:
    signatures = [_described(database, node) for node in dict.fromkeys(paper["hasSignature"])]
    if not signatures:
        creators = dict.fromkeys(paper["creator"] + paper["authoredBy"])
        signatures = [defaultdict(list, signatureCreator=[creator]) for creator in creators]
    signatures.sort(key=lambda signature: _first(signature["signatureOrdinal"]).zfill(9))
    return [
        _author(database, signature) for signature in signatures if "EditorSignature" not in signature["type"]
    ]


def _author(database: sqlite3.Connection, signature: _Description) -> Author | None:
    creator = _first(signature["signatureCreator"])
    said = _described(database, creator)
    dblp_name = _first(signature["signatureDblpName"] + said["primaryCreatorName"] + said["dblpName"])
    # Other people's Dublin Core has a name in place of a person.
    name = _first(said["name"]) or dblp_name or ("" if ":" in creator or " " not in creator else creator)
    if "AmbiguousCreator" in said["type"]:
        return person(name)
    links = [creator, *said["sameAs"], *said["orcid"], *signature["signatureOrcid"]]
    author = dblp_person(name, next(filter(None, map(dblp_pid_in, links)), None))
    if author and said["name"]:
        author = replace(
            author, dblp_name=dblp_name or None, scopus_id=_first(said["scopusAuthorId"]) or None
        )
    return with_orcid(author, _first([link for link in links if "orcid.org" in link]))


def _first(values: list[str]) -> str:
    return values[0] if values else ""


def _local_name(iri: str) -> str:
    return iri.rpartition("#" if "#" in iri else "/")[2]
