"""Numbers, bids, lists and people, as they stand in cells."""

import math
import re
import unicodedata

from semanno.papers import Author, InputError
from semanno.papers.cleaning import clean_text
from semanno.papers.identifiers import dblp_pid_in
from semanno.papers.names import named, people, person, with_orcid
from semanno.review.names import match_key
from semanno.review.records import Link, Person

_BIDS = {
    **dict.fromkeys(("yes", "very high", "eager"), 1.0),
    **dict.fromkeys(("high", "willing"), 0.75),
    "maybe": 0.5,
    "in a pinch": 0.2,
    **dict.fromkeys(("", "neutral", "not entered", "no bid"), 0.0),
    "low": -0.5,
    **dict.fromkeys(("no", "very low", "not willing"), -1.0),
}
_ASKS_FOR_CONFLICT = -100  # HotCRP's convention.
_EMAIL = re.compile(r"[^\s<>;,*()\"]{1,100}@[^\s<>;,*()\"]+")


def identifier(text: str) -> str:
    """Without what spreadsheets and people add to a number: "#12" and "12.0" are 12."""
    if text.isascii() and text.isalnum():
        return text
    text = " ".join(unicodedata.normalize("NFKC", text).replace("\0", "").split())
    return match[1] if (match := re.fullmatch(r"#?(\d+)(\.0)?", text)) else text


def number(text: str) -> float:
    if "," in text and re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text):
        raise InputError(f"“{text}” may have a decimal comma or thousands. Write it with a point, or none.")
    try:
        value = float(text)
    except ValueError:
        plain = unicodedata.normalize("NFKC", text).replace(",", ".").replace("−", "-")
        try:
            value = float(plain.removesuffix("%"))
        except ValueError:
            value = math.nan
        value /= 100 if plain.endswith("%") else 1
    if not abs(value) < 1e30:
        raise InputError(f"“{text[:40]}” is not a number.")
    return value


def count(text: str) -> int | None:
    if not text:
        return None
    if not (value := number(text)).is_integer() or not 0 <= value <= 1_000_000:
        raise InputError(f"“{text[:40]}” is not a whole number from 0 to a million.")
    return int(value)


def is_yes(text: str) -> bool:
    return match_key(text) not in ("", "no", "n", "false", "0", "none")


def bid(paper: str, reviewer: str, text: str) -> Link:
    if (word := match_key(text)) in ("conflict", "coi"):
        return Link("conflict", paper, reviewer, note="bid")
    if word in _BIDS:
        return Link("bid", paper, reviewer, _BIDS[word])
    try:
        value = number(text.rstrip("XYZ"))
    except InputError:
        raise InputError(
            f"The bid “{text[:40]}” is not known. Write a number, or yes, maybe, no or conflict."
        ) from None
    if value <= _ASKS_FOR_CONFLICT:
        return Link("conflict", paper, reviewer, note="bid")
    return Link("bid", paper, reviewer, value)


def email_in(text: str) -> str:
    return match[0].lower().removeprefix("mailto:") if (match := _EMAIL.search(text)) else ""


def person_from(
    *,
    name: str = "",
    given: str = "",
    family: str = "",
    email: str = "",
    affiliation: str = "",
    orcid: str = "",
    dblp: str = "",
    account: str = "",
) -> Person:
    """`dblp` is a pid or a link to one."""
    if not (name or family) and account.startswith("~"):
        name = account.strip("~0123456789").replace("_", " ")
    author = named(given, family) if family else person(_EMAIL.sub("", name) or given)
    pid = (dblp_pid_in(re.sub(r"dblp[\w.-]+", "dblp.org", dblp)) or dblp).removesuffix(".html")
    return Person(
        name=author.name if author else "",
        email=email_in(email) or email_in(name),
        affiliation=clean_text(affiliation),
        orcid=(with_orcid(Author(""), orcid) or Author("")).orcid or "",
        dblp_pid=pid if re.fullmatch(r"\w+/[\w-]+", pid) else "",
        account=account,
    )


def authors_from(names: str, emails: str, affiliations: str) -> tuple[Person, ...]:
    """Names may have affiliations in brackets, as in CMT. Lists of equal length go together by position."""
    addresses = _EMAIL.findall(emails)
    places = [place.strip() for place in affiliations.split(";") if place.strip()]
    if "(" in names:
        entries = re.findall(r"([^;(]+)(?:\(((?:[^()]|\([^()]*\))*+)\))?", names)
        listed = [(a, place) for entry, place in entries for a in people(entry.strip(" ,*")) if a]
    else:
        listed = [(author, "") for author in people(_EMAIL.sub("", names)) if author]
        addresses = addresses or _EMAIL.findall(names)
    own_addresses, own_places = len(addresses) == len(listed), len(places) == len(listed)
    found = [
        person_from(
            name=author.name,
            email=addresses[position] if own_addresses else "",
            affiliation=places[position] if own_places else place,
        )
        for position, (author, place) in enumerate(listed)
    ]
    found += [] if own_addresses else [person_from(email=address) for address in addresses]
    found += [] if own_places else [person_from(affiliation=place) for place in places]
    return tuple(found)
