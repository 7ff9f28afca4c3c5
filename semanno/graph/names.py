"""The last part of each minted IRI. It derives from the thing itself, never from a counter or the time."""

import hashlib
import re
import unicodedata
from functools import lru_cache

import msgspec

from semanno.papers import Author, Paper

PERSON_IDENTIFIERS = ("orcid", "dblp_pid", "dblp_name", "scopus_id")
"""The fields of `Author` that identify a person, the most trusted first."""

_ACCENTS = re.compile("[\u0300-\u036f]")
# Not \W, which would drop the vowels of Indian scripts, and make one title of "C++" and "C#".
_PUNCTUATION = re.compile(r"[\s!\"$-*,-/:-@\[-`{-~\u2010-\u2027]+")


def folded(words: str) -> str:
    """Without case, accents and punctuation."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", words)).casefold()
    return _PUNCTUATION.sub(" ", bare).strip()


def digest(content: str) -> str:
    return hashlib.blake2b(content.encode(errors="replace"), digest_size=8).hexdigest()


def paper_name(record: Paper) -> str:
    """Records that differ get different names, so a stream merges nothing and need remember nothing."""
    people = [author.name for author in record.authors]
    fields = (record.id, record.title, record.abstract, record.keywords, record.year, record.venue, people)
    return digest(msgspec.json.encode([fields, record.doi, sorted(record.identifiers.items())]).decode())


def person_identifiers(author: Author) -> dict[str, str]:
    return {kind: value for kind in PERSON_IDENTIFIERS if (value := getattr(author, kind))}


def person_name(author: Author) -> str:
    """From the most trusted identifier, or else from the name as written: "J. Smith" is not "Jo Smith"."""
    for kind, value in person_identifiers(author).items():
        return digest(f"{kind} {value}")
    return digest(f"name {folded(author.name)}")


@lru_cache(maxsize=1 << 12)
def venue_name(venue: str) -> str:
    return digest(folded(venue))


@lru_cache(maxsize=1 << 16)
def topic_name(scheme: str, concept: str) -> str:
    """Distinguishes the annotations of one paper."""
    return digest(f"{scheme} {concept}")
