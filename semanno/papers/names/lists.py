"""Several authors in one field."""

import re
from collections.abc import Iterator
from itertools import pairwise

from semanno.papers.cleaning import clean_text
from semanno.papers.names.groups import is_group
from semanno.papers.names.single import PARTICLES, SUFFIX, is_initials, person
from semanno.papers.paper import Author

_AND = re.compile(r"(,?\s(?:and|AND|&)\s)")
_AFFILIATION = re.compile(r" ?\((?=[^(),;]*+[,;])[^()]*+\)")
_ON_BEHALF = re.compile(r"(?i)(?:^|,? )(?:on behalf of|for(?= the ))\s")
# What stands before a capital inside one family name, as in "McDonald" and "LeCun".
_PREFIXES = {"Mc", "Mac", "Fitz", "St.", *map(str.title, PARTICLES)}


def people(names: str) -> list[Author | None]:
    """With semicolons, "and" or commas between them."""
    names = clean_text(names.replace("\n", ";") if ";" not in names else names)
    if "(" in names:
        names = _AFFILIATION.sub("", names)  # Its commas part no names.
    if ";" in names or "|" in names:
        parts = [part.strip().removeprefix("and ") for part in names.replace("|", ";").split(";")]
    else:
        parts = [name for part in _between_ands(names) for name in _between_commas(part)]
    return [person(name) for part in parts for name in _writer_and_group(part)]


def unjoined(names: str) -> list[str]:
    """Springer puts nothing between names: "Ada ByronYann LeCunA. M. Turing".

    A name has two words at least, so "YoungJin" at its start and "McDonald" at the very end stay whole.
    """
    words = names.split()
    found = [words[:1]]
    for number, word in enumerate(words[1:], 2):
        cut = _joint(word) if number < len(words) else None
        found[-1].append(word[:cut])
        if cut:
            found.append([word[cut:]])
    return list(map(" ".join, found))


def _joint(word: str) -> int | None:
    """Where one name ends in the word and the next begins."""
    cuts = [
        place
        for place, (before, letter) in enumerate(pairwise(word), 1)
        if letter.isupper()
        and (
            before.islower()
            or (place == 3 and word.startswith(("Jr.", "Sr.")))
            or (place > 1 and word[place - 2 : place].isalpha() and word[place + 1 : place + 2].islower())
        )
    ]
    # "Quoc LeJeff Dean" are two people, but nobody's name ends in "Mc".
    stems = (word[max(cut - 6, 0) : cut].rpartition("-")[2] for cut in cuts)
    ranked = [(stem in _PREFIXES, cut) for stem, cut in zip(stems, cuts, strict=True) if stem != "Mc"]
    return min(ranked)[1] if ranked else None


def _writer_and_group(name: str) -> list[str]:
    """As in "Ann Smith on behalf of the Study Group"."""
    mark = _ON_BEHALF.search(name) if "ehalf of" in name or "or the " in name else None
    if mark is None or is_group(name[: mark.start()]):
        return [name]
    return [name[: mark.start()], name[mark.end() :]]


def _between_ands(names: str) -> Iterator[str]:
    """An "and" inside a group's name parts nothing: "Centers for Disease Control and Prevention"."""
    first, *rest = _AND.split(names)
    pieces, in_group = [first], is_group(first.rpartition(",")[2])
    for mark, part in zip(rest[::2], rest[1::2], strict=True):
        following = part.partition(",")[0]
        if not mark.startswith(",") and _is_one_name(pieces[-1].rpartition(",")[2], part, in_group=in_group):
            pieces += mark, part
        else:
            yield "".join(pieces)
            pieces = [part]
        in_group = is_group(part.rpartition(",")[2]) or (len(pieces) > 1 and following == part)
    yield "".join(pieces)


def _is_one_name(before: str, after: str, *, in_group: bool) -> bool:
    following, _, rest = after.partition(",")
    if following.lower().startswith("the "):
        return False
    if in_group:
        # Only a group with "of" or "for" runs on past its noun.
        has_initials = any(map(is_initials, (following + rest.partition(",")[0]).split()))
        return bool(re.search(r" (?:of|for|on) ", before)) and not has_initials
    # "Food and Drug Administration", but not "Ann Smith and ENCODE Consortium".
    words = [word for word in before.split() if word not in ("The", "the", "US", "U.S.")]
    return is_group(following) and len(words) == 1 and not is_initials(words[0])


def _between_commas(text: str) -> list[str]:
    """A comma parts two people in "Ada Byron, Alan Turing", but not in "Byron, Ada" or "Byron, A."."""
    names: list[list[str]] = []
    lacks_given, one_comma = False, text.count(",") == 1
    for part in filter(None, map(str.strip, text.split(","))):
        words = part.split()
        is_given = lacks_given or all(map(is_initials, words))
        if names and (SUFFIX.fullmatch(part) or (len(words) == 1 and (one_comma or is_group(part)))):
            names[-1].append(part)
        elif names and len(names[-1]) == 1 and is_given and not is_group(part):
            names[-1].append(part)
            lacks_given = False
        else:
            names.append([part])
            lacks_given = all(word.lower() in PARTICLES for word in words[:-1])
    return list(map(", ".join, names))
