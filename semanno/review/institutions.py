"""Affiliations and e-mail domains, reduced to what tells one institution from another."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from semanno.review.names import match_key
from semanno.review.records import Person

_PUBLIC_MAIL = re.compile(
    r"(gmail|googlemail|outlook|hotmail|live|msn|yahoo|ymail|icloud|me|mac|aol|proton|protonmail|pm|gmx|mail"
    r"|fastmail|zoho|yandex|qq|foxmail|163|126|139|sina|sohu|yeah|aliyun|naver|hanmail|daum|rediffmail|posteo"
    r"|tuta|tutanota|mailbox|laposte|libero|seznam|comcast|t-online|wanadoo|hey|duck)\.(?!edu|ac\.).*"
    r"|web\.de|free\.fr|orange\.fr|wp\.pl|(acm|ieee|computer)\.org"
)
_SECOND_LEVELS = {"ac", "co", "com", "edu", "go", "gob", "gouv", "gov", "ne", "net", "or", "org", "re", "res"}
_FILLER = re.compile(r"\b(the|of|at|and|for|de|di|du|der|la|degli|studi|zu|inc|ltd|gmbh|llc|corp)\b")
_SPELLINGS = (
    (re.compile(r"\b(u|uni|univ|universi\w+|uniwersytet|univerzita)\b"), "university"),
    (re.compile(r"\b(inst|institu\w+|istituto)\b"), "institute"),
    (re.compile(r"\b(tech|techn\w+)\b"), "technology"),
    (re.compile(r"\btu\b"), "technology university"),
    (re.compile(r"^uc\b"), "california university"),
    (re.compile(r"\b(labs?|laborato\w+)\b"), "lab"),
    (_FILLER, ""),
)
_UNIT = re.compile(
    r"(dept|departa?ment\w*|dipartimento|faculty|school|chair|division)\b|.* (department|group)$"
)
_NOWHERE = re.compile(r"(none|n a|na|unknown|unaffiliated|retired|freelance\w*|self employed|independent.*)?")
_COMPANY = re.compile(r". (inc|ltd|gmbh|llc|corp)$")
# The employer in "MIT CSAIL", "Microsoft Research Asia" and "Google DeepMind".
_PARENT = re.compile(
    r"(Adobe|Alibaba|Amazon|Apple|Baidu|CMU|EPFL|ETH|Facebook|Google|Huawei|IBM|Intel|Meta|Microsoft|MIT"
    r"|NVIDIA|NYU|Samsung|Tencent|\w+(?= (?:Research|AI|Labs)$))\b",
    re.IGNORECASE,
)
_RANKED_WORDS = ("university", "institute", "college")
# Their campuses are separate employers.
_SYSTEMS = {"california university", "texas university", "new state university york"}


def domain_of(address: str) -> str:
    """Of an e-mail address or a domain, without departments. Empty for a public provider."""
    labels = address.rpartition("@")[2].strip(" .*").lower().split(".")
    is_national = len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in _SECOND_LEVELS
    domain = ".".join(labels[-3 if is_national else -2 :])
    return "" if len(labels) < 2 or _PUBLIC_MAIL.fullmatch(domain) else domain


@lru_cache(maxsize=1 << 14)
def institutions_in(affiliation: str) -> frozenset[str]:
    """The same for "Dept. of Physics, Univ. of Oslo, Norway" as for "Oslo University"."""
    several = re.split(r"[;/|]", affiliation.replace("N/A", "").replace("n/a", ""))
    halves = [half for each in several for half in _halves(each)]
    names = {name for half in halves for name in _institutions(half)}
    parents = {found[1].lower() for half in halves if (found := _PARENT.match(half.strip()))}
    return frozenset(names | parents | set(map(_short_name, names))) - {""}


def acronyms_in(affiliation: str) -> set[str]:
    """What its long names may be called, such as "mit". Many share one, so two of these never match."""
    names = (_FILLER.sub("", match_key(part)).split() for part in re.split(r"[,;/|()]", affiliation))
    long_names = (words for words in names if len(words) >= 3 and not set(words).isdisjoint(_RANKED_WORDS))
    return {"".join(word[0] for word in words) for words in long_names}


def workplaces(person: Person, domains: Iterable[str] = ()) -> set[str]:
    """Their institutions and domains. Only a domain has a dot."""
    return {*institutions_in(person.affiliation), *map(domain_of, (person.email, *domains))} - {""}


def _institutions(affiliation: str) -> list[str]:
    """The parts that sound most like an employer, and so not its department, town or country."""
    parts = [match_key(part) for part in re.split(r"[,()]| [-–] ", affiliation)]
    parts = [part for part in parts if not _NOWHERE.fullmatch(part)]
    names = [_plain(part) for part in [p for p in parts if not _UNIT.match(p) or "univ" in p] or parts]
    for name, following in pairwise(names):
        if name in _SYSTEMS:
            return [_plain(f"{name} {following}")]
    ranked = ([name for name in names if word in name.split()] for word in _RANKED_WORDS)
    return next(filter(None, ranked), names[:1]) + [_plain(part) for part in parts if _COMPANY.search(part)]


def _short_name(name: str) -> str:
    """People write "Stanford" for Stanford University."""
    words = name.split()
    return (
        next(word for word in words if word != "university")
        if len(set(words) - {"university"}) == 1
        else name
    )


def _halves(affiliation: str) -> list[str]:
    """There are two in "A University and B Institute", but not in "University of Arts and Design"."""
    halves = re.split(" and | & ", affiliation)
    are_whole = all(set(_plain(match_key(half)).split()) & set(_RANKED_WORDS) for half in halves)
    return halves if are_whole else [affiliation]


def _plain(name: str) -> str:
    for pattern, word in _SPELLINGS:
        name = pattern.sub(word, name)
    return " ".join(sorted(name.split()))
