"""People's names, in the orders that sources write them."""

import re
from functools import lru_cache

from msgspec.structs import replace

from semanno.papers.cleaning import clean_text, is_plain
from semanno.papers.paper import Author

_PARTICLES = {
    *("af", "al", "bin", "da", "das", "de", "degli", "dei", "del", "della", "den", "der", "des", "di", "do"),
    *("dos", "du", "el", "ibn", "la", "le", "op", "ten", "ter", "van", "vom", "von", "zu"),
}
# Often written in capitals after the given name, and unlikely as initials.
_SHORT_FAMILY_NAMES = {
    *("LI", "WU", "XU", "YU", "HU", "LU", "QI", "FU", "GU", "LIU", "LIN", "LEE", "KIM", "SUN", "ZHU"),
    *("GUO", "GAO", "LUO", "XIE", "HAN", "TAN", "CAO", "YAN", "CAI", "PAN", "JIN", "SHI", "ITO"),
}
_PATRONYMIC = ("вич", "вна", "ічна", "ична")
_SUFFIX = re.compile(r"(?:Jr|Sr)\.?|II|III|IV|2nd|3rd")
_GROUP_WORDS = {
    *("consortium", "collaboration", "collaborative", "collaborators", "contributors", "group", "committee"),
    *("team", "investigators", "network", "initiative", "project", "society", "association", "institute"),
    *("university", "organization", "organisation", "council", "center", "centre", "department", "agency"),
    *("foundation", "commission", "laboratory", "inc", "inc.", "ltd", "ltd.", "corporation"),
}
_LETTERS = r"[A-ZÀ-ÖØ-Þ][a-zß-öø-ž]++(?:-[A-Za-z][a-zß-öø-ž]++)?"
# Most names are plain, in one of these two orders.
_GIVEN_FIRST = re.compile(rf"((?:{_LETTERS}|[A-Z]\.)(?: [A-Z]\.)*+) ({_LETTERS})")
_FAMILY_FIRST = re.compile(rf"({_LETTERS}), ((?:{_LETTERS}|[A-Z]\.?)(?: ?[A-Z]\.| [A-Z])*+)")
_INITIALS_LAST = re.compile(rf"([^,]+?) ([A-Z]{{1,4}})(?: ({_SUFFIX.pattern}))?")
_NOBODY = re.compile(
    r"\W*(others|et\.? al|anon(ymous)?|no author name available|n/a|unknown)?\W*", re.IGNORECASE
)
_HOMONYM = re.compile(r"(?<=\D) 0\d{3}$")
_ASIDE = re.compile(r" ?(?:\([^()]*\)|<\s*>)[*†‡]*|[*†‡]+$|,? et al\.?$")
_AND = re.compile(r",?\s(?:and|AND|&)\s")
_ORCID = re.compile(r"\b(\d{4})-?(\d{4})-?(\d{4})-?(\d{3}[\dX])\b", re.IGNORECASE)


@lru_cache(maxsize=1 << 15)
def person(name: str) -> Author | None:
    """Split "Wil van der Aalst", "van der Aalst, Wil", "Liu F." or "Casbon JA". A group stays whole."""
    if (match := _GIVEN_FIRST.fullmatch(name)) and match[2].lower() not in _GROUP_WORDS:
        return Author(name, match[1], match[2])
    if (match := _FAMILY_FIRST.fullmatch(name)) and not _is_group(name) and not _SUFFIX.fullmatch(match[2]):
        return Author(f"{match[2]} {match[1]}", match[2], match[1])
    whole = clean_text(name).strip(",; ")
    name = _ASIDE.sub("", whole).strip()
    if _is_group(name):
        return Author(whole)
    if _NOBODY.fullmatch(name):
        return None
    if _HOMONYM.search(name):
        author = person(name[:-5])
        return author and replace(author, dblp_name=name)
    parts = [part for part in map(str.strip, name.split(",")) if part]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes] or parts
    if len(parts) > 1:
        given = " ".join(parts[1:]).split()
        if len(given) > 1 and given[-1].rstrip(".") in ("Jr", "Sr", "2nd", "3rd"):
            suffixes.append(given.pop())
        return _joined(" ".join(given), parts[0], suffixes)
    words = parts[0].split() if parts else [name]
    if len(words) > 2 and _SUFFIX.fullmatch(words[-1]):
        suffixes.append(words.pop())
    return _joined(*_given_and_family(words), suffixes)


def named(given: str | None, family: str | None, suffix: str | None = None) -> Author | None:
    """From a source that has split the name itself, and may have split a group's too."""
    given, family = given or "", family or ""
    clean = str.strip if is_plain(given + family) else clean_text
    given, family = clean(given), clean(family)
    if not family:
        return person(given)
    if not given:
        return person(family) if "," in family or _is_group(family) else Author(family, None, family)
    name = f"{given} {family}"
    if family.lower() in ("collaboration", "consortium", "group", "team"):
        return Author(name)
    return Author(f"{name} {suffix}" if suffix and _SUFFIX.fullmatch(suffix) else name, given, family)


def abbreviated(name: str) -> Author | None:
    """From a source that always has initials last, so that "Wu LI" is nobody called Li."""
    match = _INITIALS_LAST.fullmatch(name)
    return named(match[2], match[1], match[3]) if match and not _is_group(name) else person(name)


def group(name: str) -> Author | None:
    return Author(name) if (name := clean_text(name)) else None


def dblp_person(name: str, pid: str | None) -> Author | None:
    """A name that dblp has under a person's pid. Without a pid, only a homonym number marks one person."""
    author = person(name)
    return replace(author, dblp_pid=pid, dblp_name=name) if author and pid else author


def people(names: str) -> list[Author | None]:
    """Several names in one cell, with semicolons, "and" or commas between them."""
    names = clean_text(names.replace("\n", ";") if ";" not in names else names)
    if "(" in names:
        names = re.sub(r" ?\([^()]*[,;][^()]*\)", "", names)  # An affiliation's commas part no names.
    if ";" in names or "|" in names:
        return [person(name.strip().removeprefix("and ")) for name in names.replace("|", ";").split(";")]
    if "," not in names and _is_group(names):
        return [person(names)]
    return [person(name) for part in _AND.split(names) for name in _between_commas(part)]


def with_orcid(author: Author | None, orcid: str | None) -> Author | None:
    match = _ORCID.search(orcid) if orcid else None
    return replace(author, orcid="-".join(match.groups()).upper()) if author and match else author


def _is_group(name: str) -> bool:
    return not _GROUP_WORDS.isdisjoint(name.lower().replace(",", " ").split())


def _between_commas(text: str) -> list[str]:
    """A comma parts two people in "Ada Byron, Alan Turing", but not in "Byron, Ada" or "Byron, A."."""
    names: list[str] = []
    lacks_given, one_comma = False, text.count(",") == 1
    for part in filter(None, map(str.strip, text.split(","))):
        words = part.split()
        if names and _SUFFIX.fullmatch(part):
            names[-1] += f", {part}"
        elif names and "," not in names[-1] and (lacks_given or all(map(_is_initials, words))):
            names[-1] += f", {part}"
            lacks_given = False
        elif names and len(words) == 1 and one_comma:
            names[-1] += f", {part}"
        else:
            names.append(part)
            lacks_given = all(word.lower() in _PARTICLES for word in words[:-1])
    return names


def _is_initials(word: str) -> bool:
    if "." in word:
        return word[0].isupper() and all(len(part) < 2 or part.isupper() for part in re.split(r"[.-]", word))
    return word.isupper() and len(word.replace("-", "")) <= 3


def _given_and_family(words: list[str]) -> tuple[str, str]:
    end = len(words)
    while end > 1 and _is_initials(words[end - 1]):
        end -= 1
    # In "WEI LI" capitals say nothing, and "J. WU" has its initial in front.
    last = words[-1]
    says_initials = "." in last or len(last) == 1 or not (words[0].isupper() or last in _SHORT_FAMILY_NAMES)
    if end < len(words) and says_initials and "." not in words[0]:
        return " ".join(words[end:]), " ".join(words[:end])
    if len(words) == 3 and words[2].endswith(_PATRONYMIC) and not words[1].endswith(_PATRONYMIC):
        return " ".join(words[1:]), words[0]
    start = len(words) - 1
    while start > 1 and words[start - 1].lower() in _PARTICLES:
        start -= 1
    if start == 1 and words[0] in _PARTICLES:
        start = 0
    return " ".join(words[:start]), " ".join(words[start:])


def _joined(given: str, family: str, suffixes: list[str]) -> Author:
    return Author(" ".join(filter(None, (given, family, *suffixes))), given or None, family)
