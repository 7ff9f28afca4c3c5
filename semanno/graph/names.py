"""The last part of each minted IRI. It derives from the thing itself, never from a counter or the time."""

import hashlib
import re
import unicodedata
from functools import lru_cache

import msgspec

from semanno.papers import Author, Paper

PERSON_IDENTIFIERS = ("orcid", "dblp_pid", "dblp_name", "scopus_id")
"""The fields of `Author` that identify a person, the most trusted first."""

_BLANK_DIGEST = hashlib.blake2b(digest_size=8)  # Copying it is faster than making another.
_ACCENTS = re.compile("[\u0300-\u036f]")
# Not \W, which would drop the vowels of Indian scripts, and make one title of "C++" and "C#".
_PUNCTUATION = re.compile(r"[\s!\"$-*,-/:-@\[-`{-~\u2010-\u2027]+")
_ASCII_FOLDED = "".join(_PUNCTUATION.sub(" ", chr(code)) for code in range(128)).lower().encode().ljust(256)


def folded(words: str) -> str:
    """Without case, accents and punctuation. Minted IRIs depend on it, so its result must never change."""
    if words.isascii():
        return b" ".join(words.encode().translate(_ASCII_FOLDED).split()).decode()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", words)).casefold()
    return _PUNCTUATION.sub(" ", bare).strip()


def digest(content: str | bytes) -> str:
    state = _BLANK_DIGEST.copy()
    state.update(content.encode("utf-8", "replace") if isinstance(content, str) else content)
    return state.hexdigest()


def paper_name(record: Paper) -> str:
    """Records that differ get different names, so a stream merges nothing and need remember nothing."""
    people = [author.name for author in record.authors]
    fields = (record.id, record.title, record.abstract, record.keywords, record.year, record.venue, people)
    return digest(msgspec.json.encode([fields, record.doi, sorted(record.identifiers.items())]))


def person_identifiers(author: Author) -> dict[str, str]:
    return {kind: value for kind in PERSON_IDENTIFIERS if (value := getattr(author, kind))}


def is_identified(author: Author) -> bool:
    """Whether there are any `person_identifiers`, found out far faster."""
    return bool(author.orcid or author.dblp_pid or author.dblp_name or author.scopus_id)


def person_name(author: Author) -> str:
    """From the most trusted identifier, or else from the name as written: "J. Smith" is not "Jo Smith"."""
    if is_identified(author):
        kind, value = next(iter(person_identifiers(author).items()))
        return digest(f"{kind} {value}")
    return digest(f"name {folded(author.name)}")


@lru_cache(maxsize=1 << 12)
def venue_name(venue: str) -> str:
    return digest(folded(venue))


@lru_cache(maxsize=1 << 16)
def topic_name(scheme: str, concept: str) -> str:
    """Distinguishes the annotations of one paper."""
    return digest(f"{scheme} {concept}")
