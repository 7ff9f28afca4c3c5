"""The OBO flat file format, 1.2 and 1.4."""

import re
from collections.abc import Iterable, Iterator

from semanno.errors import SemannoError
from semanno.papers.source import Source
from semanno.vocabulary.forms.text import lines_of
from semanno.vocabulary.iris import OBO, OWL, SKOS, is_absolute, obo_iri
from semanno.vocabulary.roles import Role
from semanno.vocabulary.statements import Statements

Tags = list[tuple[str, str]]

_TEXTS = {
    "name": Role.PREFERRED,
    "is_obsolete": Role.DEPRECATED,
    "def": Role.DEFINITION,
    "exact_synonym": Role.ALTERNATIVE,
    "narrow_synonym": Role.ALTERNATIVE,
    "broad_synonym": Role.LOOSE_SYNONYM,
    "related_synonym": Role.LOOSE_SYNONYM,
}
_LINKS = {
    "is_a": Role.BROADER,
    "relationship": Role.RELATED,
    "equivalent_to": Role.RELATED,
    "replaced_by": Role.REPLACED_BY,
    "consider": Role.CONSIDER,
    "alt_id": Role.REPLACES,
}
_HEADER_PROPERTIES = {"title": Role.TITLE, "license": Role.LICENCE, "rights": Role.CREDIT}
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"\s*(\w*)')
_TRAILER = re.compile(r"\s(?:!|\{[^{}=]*=).*")


def recognises(source: Source) -> bool:
    return bool(re.search(rb"\Aformat-version:|^\[Term\][ \t]*\n\w+:", source.opening, re.MULTILINE))


def read(source: Source, statements: Statements) -> None:
    stanzas = _stanzas(lines_of(source))
    ontology = _Ontology(next(stanzas)[2], statements)
    for number, kind, tags in stanzas:
        if kind != "[Term]":
            continue
        if not dict(tags).get("id"):
            raise SemannoError(f"line {number}: This [Term] has no id. Give it one.")
        ontology.add_term(tags)


def _stanzas(lines: Iterable[str]) -> Iterator[tuple[int, str, Tags]]:
    """Each one's line, kind and tags. The header comes first."""
    start, kind, tags = 1, "", Tags()
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("["):
            yield start, kind, tags
            start, kind, tags = number, _bare(line), []
        elif line and not line.startswith("!"):
            tag, colon, value = line.partition(":")
            if not colon:
                raise SemannoError(f"line {number}: {line[:60]!r} is not of the form “tag: value”.")
            tags.append((tag.strip(), value.strip()))
    yield start, kind, tags


class _Ontology:
    def __init__(self, header: Tags, statements: Statements) -> None:
        self._statements = statements
        self._name = dict(header).get("ontology", "").removesuffix(".obo")
        spaces = (value.split() for tag, value in header if tag == "idspace")
        self._namespaces = {words[0]: words[1] for words in spaces if len(words) > 1}
        self._add_header(header)

    def add_term(self, tags: Tags) -> None:
        statements, term = self._statements, self._iri(_bare(dict(tags)["id"]))
        statements.add_link(term, Role.TYPE, SKOS + "Concept")
        for tag, value in tags:
            quoted = _QUOTED.match(value) if tag != "name" else None
            if tag == "synonym" and quoted:
                role = Role.ALTERNATIVE if quoted[2] in ("EXACT", "NARROW") else Role.LOOSE_SYNONYM
                statements.add_text(term, role, _unescaped(quoted[1]))
            elif tag in _TEXTS:
                statements.add_text(term, _TEXTS[tag], _unescaped(quoted[1] if quoted else _bare(value)))
            elif (tag in _LINKS or tag == "intersection_of") and (words := _bare(value).split()):
                role = _LINKS.get(tag, Role.BROADER if len(words) == 1 else Role.RELATED)
                statements.add_link(term, role, self._iri(words[-1]))

    def _add_header(self, header: Tags) -> None:
        statements = self._statements
        scheme = self._name if is_absolute(self._name) else f"{OBO}{self._name}.owl"
        scheme = scheme if self._name else statements.namespace
        statements.add_link(scheme, Role.TYPE, OWL + "Ontology")
        for tag, value in header:
            if tag == "data-version":
                statements.add_text(scheme, Role.VERSION, value)
            elif tag == "import":
                statements.add_link(scheme, Role.IMPORTS, _bare(value) if is_absolute(value) else OBO + value)
            elif tag == "property_value" and (match := re.match(r"\S*[:/](\w+)\s+(.+)", value)):
                quoted = _QUOTED.match(match[2])
                if role := _HEADER_PROPERTIES.get(match[1]):
                    statements.add_text(
                        scheme, role, _unescaped(quoted[1]) if quoted else match[2].split()[0]
                    )

    def _iri(self, identifier: str) -> str:
        prefix, _, local = identifier.partition(":")
        if prefix in self._namespaces:
            return self._namespaces[prefix] + local
        return obo_iri(identifier, ontology=self._name or self._statements.name)


def _bare(value: str) -> str:
    """Without its trailing modifiers and comment."""
    return _TRAILER.sub("", value).strip()


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda match: " " if match[1] in "ntW" else match[1], text)
