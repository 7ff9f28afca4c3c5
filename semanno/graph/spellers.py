"""How each syntax spells a description. Any descriptions, joined, may stand between its head and tail."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import lru_cache

from pyoxigraph import NamedNode

from semanno.graph.terms import PREFIXES, cleaned, escaped, iri_of, named


class Speller(ABC):
    """Verbs and datatypes come as Turtle spells them. Subjects, IRIs and text come escaped."""

    head = b""
    tail = b""
    escape_text: Callable[[str], str] = staticmethod(escaped)
    escape_iri: Callable[[str], str] | None = None

    def __init__(self) -> None:
        self.named = lru_cache(maxsize=1 << 16)(self._named)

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
            return f'"{text}"^^{self.named(iri_of(datatype))}'
        return f'"{text}"@{language}' if language else f'"{text}"'

    def statement(self, subject: str, verb: str, objects: Sequence[str]) -> str:
        start = f"<{subject}> <{iri_of(verb)}>"
        return "".join([f"{start} {each} .\n" for each in objects])

    def description(self, subject: str, statements: str) -> str:
        return statements


class Turtle(NTriples):
    head = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items()).encode()

    def _named(self, iri: str) -> str:
        return named(iri)

    def statement(self, subject: str, verb: str, objects: Sequence[str]) -> str:
        return f" ;\n\t{verb} " + ",\n\t\t".join(objects)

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
            return f'{{"@type":"{iri_of(datatype)}","@value":"{text}"}}'
        return f'{{"@language":"{language}","@value":"{text}"}}' if language else f'{{"@value":"{text}"}}'

    def statement(self, subject: str, verb: str, objects: Sequence[str]) -> str:
        return f',"{iri_of(verb)}":[{",".join(objects)}]'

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
            return f' rdf:datatype="{self.escape_iri(iri_of(datatype))}">{text}</'
        return f' xml:lang="{language}">{text}</' if language else f">{text}</"

    def statement(self, subject: str, verb: str, objects: Sequence[str]) -> str:
        name = start = "rdf:type" if verb == "a" else verb
        if verb[0] == "<":  # It has no prefix.
            namespace, name = re.split(r"(?<=[/#])(?=[^/#]*$)", iri_of(verb))
            start = f'{name} xmlns="{self.escape_iri(namespace)}"'
        return "".join(
            [
                f"\t\t<{start}{each}{name}>\n" if each[-1] == "/" else f"\t\t<{start}{each}\n"
                for each in objects
            ]
        )

    def description(self, subject: str, statements: str) -> str:
        return f'\t<rdf:Description rdf:about="{subject}">\n{statements}\t</rdf:Description>\n'
