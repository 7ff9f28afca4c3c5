"""How each syntax spells a description. Any descriptions, joined, may stand between its head and tail."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from pyoxigraph import NamedNode

from semanno.graph.terms import PREFIXES, cleaned, escaped, iri_of, named

_TYPE = iri_of("rdf:type")
_REMEMBERED = 1 << 16


class _Remembered(dict[str, str]):
    """Looking something up here costs half of what it does through `lru_cache`."""

    def __init__(self, spell: Callable[[str], str]) -> None:
        self._spell = spell

    def __missing__(self, iri: str) -> str:
        if len(self) >= _REMEMBERED:
            self.clear()
        spelt = self[iri] = self._spell(iri)
        return spelt


class Speller(ABC):
    """Subjects, resources and text come escaped. Verbs and datatypes are whole IRIs."""

    head = b""
    tail = b""
    escape_text: Callable[[str], str] = staticmethod(escaped)
    escape_iri: Callable[[str], str] | None = None

    def __init__(self) -> None:
        self.named = _Remembered(self._named).__getitem__

    def _named(self, iri: str) -> str:
        """The object for an IRI that has been neither checked nor escaped."""
        checked = NamedNode(iri).value
        return self.resource(self.escape_iri(checked) if self.escape_iri else checked)

    def last(self, descriptions: bytes) -> bytes:
        """As they must be if the tail follows."""
        return descriptions

    @abstractmethod
    def resource(self, iri: str) -> str: ...

    @abstractmethod
    def literal(self, text: str, *, datatype: str = "", language: str = "") -> str: ...

    @abstractmethod
    def statement(self, subject: str, verb: str, objects: Sequence[str]) -> str: ...

    @abstractmethod
    def description(self, subject: str, statements: str) -> str: ...


class NTriples(Speller):
    def resource(self, iri: str) -> str:
        return f"<{iri}>"

    def literal(self, text: str, *, datatype: str = "", language: str = "") -> str:
        if datatype:
            return f'"{text}"^^{self.named(datatype)}'
        return f'"{text}"@{language}' if language else f'"{text}"'

    def statement(self, subject: str, verb: str, objects: Sequence[str]) -> str:
        start = f"<{subject}> <{verb}> "
        return start + f" .\n{start}".join(objects) + " .\n"

    def description(self, subject: str, statements: str) -> str:
        return statements


class Turtle(NTriples):
    head = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items()).encode()

    def _named(self, iri: str) -> str:
        return named(iri)

    def statement(self, subject: str, verb: str, objects: Sequence[str]) -> str:
        return " ;\n\t" + ("a " if verb == _TYPE else f"{named(verb)} ") + ",\n\t\t".join(objects)

    def description(self, subject: str, statements: str) -> str:
        return f"\n<{subject}> " + statements.removeprefix(" ;\n\t") + " .\n"


class JsonLd(Speller):
    """In expanded form."""

    head = b"["
    tail = b"\n]\n"

    def last(self, descriptions: bytes) -> bytes:
        return descriptions.removesuffix(b",")

    def resource(self, iri: str) -> str:
        return f'{{"@id":"{iri}"}}'

    def literal(self, text: str, *, datatype: str = "", language: str = "") -> str:
        if datatype:
            return f'{{"@type":"{datatype}","@value":"{text}"}}'
        return f'{{"@language":"{language}","@value":"{text}"}}' if language else f'{{"@value":"{text}"}}'

    def statement(self, subject: str, verb: str, objects: Sequence[str]) -> str:
        return f',"{verb}":[{",".join(objects)}]'

    def description(self, subject: str, statements: str) -> str:
        return f'\n{{"@id":"{subject}"{statements}}},'


class RdfXml(Speller):
    """An object is all that follows the name in its element's start tag, up to the name in the end tag."""

    _NAMESPACES = "".join(f'\n\txmlns:{prefix}="{iri}"' for prefix, iri in PREFIXES.items())
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF{_NAMESPACES}>\n'.encode()
    tail = b"</rdf:RDF>\n"

    @staticmethod
    def escape_text(text: str) -> str:
        """A parser would read a bare carriage return as a line feed."""
        marked_up = cleaned(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return marked_up.replace("\r", "&#13;")

    @staticmethod
    def escape_iri(iri: str) -> str:
        return iri.replace("&", "&amp;")

    def resource(self, iri: str) -> str:
        return f' rdf:resource="{iri}"/>'

    def literal(self, text: str, *, datatype: str = "", language: str = "") -> str:
        if datatype:
            return f' rdf:datatype="{self.escape_iri(datatype)}">{text}</'
        return f' xml:lang="{language}">{text}</' if language else f">{text}</"

    def statement(self, subject: str, verb: str, objects: Sequence[str]) -> str:
        name = start = named(verb)
        if name[0] == "<":  # It has no prefix.
            namespace, name = re.split(r"(?<=[/#])(?=[^/#]*$)", verb)
            start = f'{name} xmlns="{self.escape_iri(namespace)}"'
        return "".join(
            [
                f"\t\t<{start}{each}{name}>\n" if each[-1] == "/" else f"\t\t<{start}{each}\n"
                for each in objects
            ]
        )

    def description(self, subject: str, statements: str) -> str:
        return f'\t<rdf:Description rdf:about="{subject}">\n{statements}\t</rdf:Description>\n'
