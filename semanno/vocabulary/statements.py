"""What a source says about its concepts. Every form is read into this, and repaired on the way."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from pyoxigraph import Literal, NamedNode

from semanno.errors import SemannoError
from semanno.vocabulary.concept import Label, english_first, one_line
from semanno.vocabulary.iris import escaped, namespace_of, segment
from semanno.vocabulary.notes import Notes
from semanno.vocabulary.roles import Role

MAX_STATEMENTS = 20_000_000
BLANK = "_:"


class Statements:
    def __init__(self, name: str) -> None:
        self.name = name
        self.namespace = namespace_of(name)
        self.notes = Notes()
        self.links = defaultdict[Role, dict[str, list[str]]](dict)
        self.texts = defaultdict[Role, dict[str, list[Label]]](dict)
        self.instances = defaultdict[str, set[str]](set)
        self._iris: dict[str, str] = {}
        self._count = 0

    def add_link(self, subject: str, role: Role, target: str) -> None:
        """A node is an IRI, or else starts with `BLANK`."""
        self._count_one()
        if role is Role.TYPE:
            self.instances[self.iri(target)].add(self.iri(subject))
        else:
            self.links[role].setdefault(self.iri(subject), []).append(self.iri(target))

    def add_text(self, subject: str, role: Role, text: str, language: str = "") -> None:
        self._count_one()
        tag, is_repaired = _valid_tag(language)
        if is_repaired:
            self.notes.add("Texts with an invalid language tag", f"{language} read as {tag or 'no language'}")
            role = Role.NAME if role is Role.PREFERRED else role  # It must not oust the language's own.
        if text := one_line(text):
            self.texts[role].setdefault(self.iri(subject), []).append(Label(text, tag))

    def targets(self, subject: str, role: Role) -> Sequence[str]:
        return self.links[role].get(subject, ())

    def labels(self, subject: str, role: Role) -> list[Label]:
        """With those that are resources of their own, as in SKOS-XL."""
        labels = set(self.texts[role].get(subject, ()))
        for node in self.targets(subject, role):
            labels.update(self.texts[Role.WORDING].get(node) or self.texts[Role.NAME].get(node, ()))
        return sorted(labels, key=english_first)

    def text(self, subject: str, *roles: Role) -> str:
        """One text, of the first role that has any."""
        return next((label.text for role in roles for label in self.labels(subject, role)), "")

    def iri(self, node: str) -> str:
        """`node`, made valid if it is not. Equal IRIs share one string, which halves the memory."""
        if node not in self._iris:
            self._iris[node] = node if node.startswith(BLANK) or is_valid_iri(node) else self._repaired(node)
        return self._iris[node]

    def _repaired(self, iri: str) -> str:
        self.notes.add("Invalid IRIs, repaired", one_line(iri))
        return escaped(iri) if is_valid_iri(escaped(iri)) else self.namespace + segment(one_line(iri))

    def _count_one(self) -> None:
        self._count += 1
        if self._count > MAX_STATEMENTS:
            raise SemannoError(
                f"It has over {MAX_STATEMENTS:,} labels and links, the limit. Load a part of it."
            )


def is_valid_iri(text: str) -> bool:
    try:
        NamedNode(text)
    except ValueError:
        return False
    return True


@lru_cache(maxsize=1024)
def _valid_tag(language: str) -> tuple[str, bool]:
    """The longest start of the tag that is valid, and whether that differs from the tag."""
    subtags = language.lower().replace("_", "-").split("-")[:16]
    for length in range(len(subtags), 0, -1):
        with suppress(ValueError):
            tag = Literal("", language="-".join(subtags[:length])).language or ""
            return tag, tag != language.lower()
    return "", bool(language)
