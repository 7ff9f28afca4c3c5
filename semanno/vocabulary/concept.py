"""The parts of a vocabulary."""

from msgspec import Struct


class Label(Struct, frozen=True, order=True, array_like=True, gc=False):
    text: str
    language: str = ""


class Concept(Struct, frozen=True, array_like=True, gc=False):
    iri: str
    preferred: tuple[Label, ...]
    """At least one, the one to show first."""
    alternative: tuple[Label, ...] = ()
    broader: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    contributes_to: tuple[str, ...] = ()
    """CSO's one-way link from a topic to those that use its results."""
    definition: str = ""

    @property
    def label(self) -> str:
        return self.preferred[0].text

    @property
    def labels(self) -> tuple[Label, ...]:
        return self.preferred + self.alternative


class Scheme(Struct, frozen=True):
    """What a vocabulary says about itself."""

    iri: str
    title: str
    version: str = ""
    credit: str = ""
    licence: str = ""
    """An IRI, or the terms in words."""
