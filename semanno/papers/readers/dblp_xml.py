"""dblp's XML: the whole dump, a part of it, or a person's page."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from semanno.papers.building import build_paper
from semanno.papers.cleaning import clean_text
from semanno.papers.identifiers import identifiers_in
from semanno.papers.names import dblp_person, with_orcid
from semanno.papers.paper import Author, Paper
from semanno.papers.problems import InputError
from semanno.papers.scratch import scratch_database
from semanno.papers.source import Results, Source
from semanno.papers.xml import Element, elements, text_of, with_characters, xml_chunks

_RECORDS = (
    *("article", "inproceedings", "proceedings", "book", "incollection"),
    *("phdthesis", "mastersthesis", "www", "data"),
)
_FIELDS = {"abstract", "year", "journal", "booktitle", "school"}
_PERSON_START = re.compile(r"<(?:www|person) ")
_PERSON = re.compile(r"<(www|person) ([^<>]*+)>((?:[^<]++|<(?!/?(?:www|person)\b))*+)</\1>")
_PID = re.compile(r"""key=["']homepages/([^"']+)""")
_NAME = re.compile(r"<author[^<>]*+>([^<]++)")
_MAX_PERSON = 1 << 18

_Identify = Callable[[str, str | None], Author | None]


def read(source: Source) -> Results:
    """Person records can stand after their papers, so a quick first pass puts them on disk."""
    schema = "CREATE TABLE people (name TEXT PRIMARY KEY, pid TEXT) WITHOUT ROWID"
    with source.rewindable() as stream, scratch_database(schema) as database:
        source = replace(source, stream=stream)
        known = database.executemany("INSERT OR REPLACE INTO people VALUES (?, ?)", _people(source)).rowcount
        stream.seek(0)

        @lru_cache(maxsize=1 << 15)
        def identify(name: str, pid: str | None) -> Author | None:
            name = clean_text(name)
            row = known > 0 and database.execute("SELECT pid FROM people WHERE name = ?", (name,)).fetchone()
            return dblp_person(name, row[0] if row else pid)

        records = (
            (line, record)
            for line, record in elements(source, _RECORDS)
            if not record.get("key", "").startswith("homepages/")
        )
        yield from source.convert(records, partial(_paper, identify))


def _people(source: Source) -> Iterator[tuple[str, str | None]]:
    """Each name with its pid, which is None on a disambiguation page: that is not one person."""
    rest = ""
    try:
        for chunk in xml_chunks(source):
            text, end = rest + chunk, 0
            if not ("<www " in text or "<person " in text):
                rest = text[-8:]
                continue
            for record in _PERSON.finditer(text):
                end = record.end()
                if pid := _PID.search(record[2]):
                    for name in _NAME.findall(with_characters(record[3])):
                        yield clean_text(name), None if "disambiguation" in record[2] else pid[1]
            unfinished = _PERSON_START.search(text, end)
            rest = text[unfinished.start() :][-_MAX_PERSON:] if unfinished else text[-8:]
    except InputError:
        return  # The second pass meets the same damage, after the papers before it.


def _paper(identify: _Identify, record: Element) -> Paper:
    authors, links = [], []
    fields: dict[str, str] = {}
    for child in record:
        tag = child.tag
        if tag == "author":
            attributes: dict[Any, Any] = dict(child.items())
            author = identify(child.text or "", attributes.get("pid"))
            authors.append(with_orcid(author, attributes["orcid"]) if "orcid" in attributes else author)
        elif tag in _FIELDS:
            fields[tag] = child.text or ""
        elif tag == "title":
            fields[tag] = text_of(child)
        elif tag == "ee":
            links.append(child.text or "")
    key, dois = record.get("key"), [link for link in links if "doi." in link]
    venue = fields.get("journal") or fields.get("booktitle") or fields.get("school")
    return build_paper(
        "dblp",
        own_id=key,
        title=fields.get("title"),
        abstract=fields.get("abstract"),
        authors=authors,
        year=fields.get("year"),
        venue=venue,
        doi=dois[0] if dois else None,
        kind=record.tag,
        identifiers={"dblp": key, **identifiers_in(*links)} if venue == "CoRR" else {"dblp": key},
    )
