"""The parts of a vocabulary."""

import re

from msgspec import Struct

_GAP = re.compile(r"[\s\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]+")


class Label(Struct, frozen=True, order=True, array_like=True, gc=False):
    text: str
    language: str = ""
    """A BCP 47 tag in lower case, or empty."""


class Concept(Struct, frozen=True, array_like=True, gc=False):
    iri: str
    preferred: tuple[Label, ...]
    """At least one, and one a language. The one to show comes first."""
    alternative: tuple[Label, ...] = ()
    broader: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    contributes_to: tuple[str, ...] = ()
    """CSO's one-way link from a topic to those that use its results."""
    definition: str = ""
    hidden: tuple[Label, ...] = ()
    """Matched but never shown, such as misspellings."""
    unmatched: tuple[Label, ...] = ()
    """Preferred labels that are shown but never matched, because a rule calls them misleading."""
    replaces: tuple[str, ...] = ()
    """The IRIs of concepts that were merged into this one and are gone."""

    @property
    def label(self) -> str:
        return self.preferred[0].text

    @property
    def labels(self) -> tuple[Label, ...]:
        """Those to match in a text: at least one."""
        labels = self.preferred + self.alternative + self.hidden
        return tuple(label for label in labels if label not in self.unmatched) if self.unmatched else labels

    def label_in(self, language: str) -> str:
        """The label with the nearest tag (`zh` finds `zh-Hans`, and the reverse), or else `label`."""
        wanted = _subtags(language)
        kin = [
            label for label in self.preferred + self.alternative if _subtags(label.language)[0] == wanted[0]
        ]
        kin = [label for label in kin if label in self.preferred] or kin

        def distance(label: Label) -> tuple[int, int]:
            offered = set(_subtags(label.language))
            return len(set(wanted) - offered), len(offered - set(wanted))

        return min(kin, key=distance).text if kin else self.label


class Deprecated(Struct, frozen=True, array_like=True, gc=False):
    """A concept that is no longer in use."""

    iri: str
    label: Label
    replaced_by: tuple[str, ...] = ()
    consider: tuple[str, ...] = ()
    """Concepts that may fit in its place, for a person to judge."""


class Scheme(Struct, frozen=True):
    """What a vocabulary says about itself."""

    iri: str
    title: str
    version: str = ""
    credit: str = ""
    licence: str = ""
    """An IRI, or the terms in words."""


def english_first(label: Label) -> tuple[bool, bool, str, str]:
    """The order of a concept's labels: English, then those of no language, then the rest."""
    return label.language.partition("-")[0] != "en", bool(label.language), label.language, label.text


def one_line(text: str) -> str:
    return _GAP.sub(" ", text).strip()


def label_key(text: str) -> str:
    """What a label is looked up by. Accents count, and IRIs are minted from it, so it must never change."""
    return " ".join(text.casefold().split())


def _subtags(language: str) -> list[str]:
    subtags = language.lower().replace("_", "-").split("-")
    if subtags[0] == "zh" and not {"hans", "hant"} & set(subtags):  # The region implies the script.
        subtags.append("hant" if {"tw", "hk", "mo"} & set(subtags) else "hans")
    return subtags
