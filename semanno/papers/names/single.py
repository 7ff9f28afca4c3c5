"""One person's name, in the orders that sources write it."""

import re
from functools import lru_cache

from msgspec.structs import replace

from semanno.papers.cleaning import clean_text, is_plain
from semanno.papers.names.groups import GROUP_ENDS, NEVER_SURNAMES, is_group
from semanno.papers.paper import Author

PARTICLES = {
    *("af", "al", "bin", "da", "das", "de", "degli", "dei", "del", "della", "den", "der", "des", "di", "do"),
    *("dos", "du", "el", "ibn", "la", "le", "op", "ten", "ter", "van", "vom", "von", "zu"),
}
# Often written in capitals after the given name, and unlikely as initials.
_SHORT_FAMILY_NAMES = {
    *("LI", "WU", "XU", "YU", "HU", "LU", "QI", "FU", "GU", "LIU", "LIN", "LEE", "KIM", "SUN", "ZHU"),
    *("GUO", "GAO", "LUO", "XIE", "HAN", "TAN", "CAO", "YAN", "CAI", "PAN", "JIN", "SHI", "ITO"),
}
_PATRONYMIC = ("вич", "вна", "ічна", "ична")
SUFFIX = re.compile(r"(?:Jr|Sr)\.?|II|III|IV|2nd|3rd")
_MAX_NAME = 500
_LETTERS = r"[A-ZÀ-ÖØ-Þ][a-zß-öø-ž]++(?:-[A-Za-z][a-zß-öø-ž]++)?+"
# Most names are plain, in one of these two orders.
_GIVEN_FIRST = re.compile(rf"((?:{_LETTERS}|[A-Z]\.)(?: [A-Z]\.)*+) ({_LETTERS})")
_FAMILY_FIRST = re.compile(rf"({_LETTERS}), ((?:{_LETTERS}|[A-Z]\.?)(?: ?[A-Z]\.| [A-Z])*+)")
_INITIALS_LAST = re.compile(rf"([^,]+?) ([A-Z]{{1,4}})(?: ({SUFFIX.pattern}))?")
_NOBODY = re.compile(
    r"\W*(others|et\.? al|anon(ymous)?|no author name available|n/a|unknown)?\W*", re.IGNORECASE
)
_HOMONYM = re.compile(r"\D 0\d{3}")
_MAY_HAVE_ASIDE = re.compile(r"[(<*†‡]| et al")
_ASIDE = re.compile(r" ?(?:\([^()]*\)|<\s*>)[*†‡]*|[*†‡]+$|,? et al\.?$")
_ORCID = re.compile(r"\b(\d{4})-?(\d{4})-?(\d{4})-?(\d{3}[\dX])\b", re.IGNORECASE)


@lru_cache(maxsize=1 << 15)
def person(name: str) -> Author | None:
    """Split "Wil van der Aalst", "van der Aalst, Wil", "Liu F." or "Casbon JA". A group stays whole."""
    if (match := _GIVEN_FIRST.fullmatch(name)) and match[2].lower() not in GROUP_ENDS:
        return Author(name, match[1], match[2])
    match = _FAMILY_FIRST.fullmatch(name) if "," in name else None
    if match and not is_group(name) and not SUFFIX.fullmatch(match[2]):
        return Author(f"{match[2]} {match[1]}", match[2], match[1])
    name = whole = clean_text(name).strip(",; ")
    if len(whole) > _MAX_NAME:
        return Author(whole)
    if _MAY_HAVE_ASIDE.search(whole):
        name = _ASIDE.sub("", whole).strip()
    if is_group(name) or (name != whole and " " not in name and name.isupper() and is_group(whole)):
        return Author(whole)  # An acronym may have its meaning in brackets.
    if _NOBODY.fullmatch(name):
        return None
    if _HOMONYM.fullmatch(name[-6:]):
        author = person(name[:-5])
        return author and replace(author, dblp_name=name)
    return _from_parts(name) if "," in name else _from_words(name.split(), [])


def named(given: str | None, family: str | None, suffix: str | None = None) -> Author | None:
    """From a source that has split the name itself, and may have split a group's too."""
    given, family = given or "", family or ""
    clean = str.strip if is_plain(given + family) else clean_text
    given, family = clean(given), clean(family)
    if not family:
        return person(given)
    if not given:
        return person(family) if "," in family or is_group(family) else Author(family, None, family)
    name = f"{given} {family}"
    if family.lower() in NEVER_SURNAMES:
        return Author(name)
    return Author(f"{name} {suffix}" if suffix and SUFFIX.fullmatch(suffix) else name, given, family)


def abbreviated(name: str) -> Author | None:
    """From a source that always has initials last, so that "Wu LI" is nobody called Li."""
    match = _INITIALS_LAST.fullmatch(name)
    return named(match[2], match[1], match[3]) if match and not is_group(name) else person(name)


def group(name: str) -> Author | None:
    return Author(name) if (name := clean_text(name)) else None


def dblp_person(name: str, pid: str | None) -> Author | None:
    """A name that dblp has under a person's pid. Without a pid, only a homonym number marks one person."""
    author = person(name)
    return replace(author, dblp_pid=pid, dblp_name=name) if author and pid else author


def with_orcid(author: Author | None, orcid: str | None) -> Author | None:
    match = _ORCID.search(orcid) if orcid else None
    return replace(author, orcid="-".join(match.groups()).upper()) if author and match else author


def _from_parts(name: str) -> Author:
    """As in "Berg, Wil", "Berg, Jr., Wil" or "Wil Berg, Jr."."""
    parts = [part for part in map(str.strip, name.split(",")) if part]
    suffixes = [part for part in parts[1:] if SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes] or parts
    if len(parts) < 2:
        return _from_words(parts[0].split() if parts else [name], suffixes)
    given = " ".join(parts[1:]).split()
    if len(given) > 1 and given[-1].rstrip(".") in ("Jr", "Sr", "2nd", "3rd"):
        suffixes.append(given.pop())
    return _joined(" ".join(given), parts[0], suffixes)


def _from_words(words: list[str], suffixes: list[str]) -> Author:
    if len(words) > 2 and SUFFIX.fullmatch(words[-1]):
        suffixes.append(words.pop())
    return _joined(*_given_and_family(words), suffixes)


def is_initials(word: str) -> bool:
    if "." in word:
        return word[0].isupper() and all(len(part) < 2 or part.isupper() for part in re.split(r"[.-]", word))
    return word.isupper() and len(word.replace("-", "")) <= 3


def _given_and_family(words: list[str]) -> tuple[str, str]:
    end = len(words)
    while end > 1 and is_initials(words[end - 1]):
        end -= 1
    # In "WEI LI" capitals say nothing, and "J. WU" has its initial in front.
    last = words[-1]
    says_initials = "." in last or len(last) == 1 or not (words[0].isupper() or last in _SHORT_FAMILY_NAMES)
    if end < len(words) and says_initials and "." not in words[0]:
        return " ".join(words[end:]), " ".join(words[:end])
    if len(words) == 3 and words[2].endswith(_PATRONYMIC) and not words[1].endswith(_PATRONYMIC):
        return " ".join(words[1:]), words[0]
    start = len(words) - 1
    while start > 1 and words[start - 1].lower() in PARTICLES:
        start -= 1
    if start == 1 and words[0] in PARTICLES:
        start = 0
    return " ".join(words[:start]), " ".join(words[start:])


def _joined(given: str, family: str, suffixes: list[str]) -> Author:
    return Author(" ".join(filter(None, (given, family, *suffixes))), given or None, family)
