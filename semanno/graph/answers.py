"""The result of a query, for Python."""

from collections.abc import Iterator
from dataclasses import dataclass

from pyoxigraph import (
    Literal,
    NamedNode,
    QueryBoolean,
    QueryResultsFormat,
    RdfFormat,
    parse,
    parse_query_results,
)

from semanno.errors import SemannoError
from semanno.graph.terms import node

Value = str | int | float | bool | None

_NUMBERS = {node("xsd:integer"): int} | {
    node(f"xsd:{name}"): float for name in ("decimal", "double", "float")
}
_BOOLEAN = node("xsd:boolean")


@dataclass(frozen=True)
class Answer:
    """Iterating gives a dict for each row.

    CONSTRUCT and DESCRIBE give the columns subject, predicate and object. ASK gives one row, with `boolean`.
    """

    columns: list[str]
    rows: list[list[Value]]

    def __iter__(self) -> Iterator[dict[str, Value]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __bool__(self) -> bool:
        """What ASK answered, or else whether there is any row."""
        return bool(self.rows) and (self.columns, self.rows) != (["boolean"], [[False]])


def read_answer(content: bytes, media_type: str) -> Answer:
    try:
        return _parsed(content, media_type)
    except MemoryError as error:  # How Oxigraph refuses to read on.
        raise SemannoError(
            "The result has a value over the limit of 16 MB. Use SUBSTR, or ask for the format xml."
        ) from error


def _parsed(content: bytes, media_type: str) -> Answer:
    if media_type == RdfFormat.TURTLE.media_type:
        triples = (quad.triple for quad in parse(content, RdfFormat.TURTLE))
        return Answer(["subject", "predicate", "object"], [list(map(_value, triple)) for triple in triples])
    results = parse_query_results(content, QueryResultsFormat.from_media_type(media_type))
    if isinstance(results, QueryBoolean):
        return Answer(["boolean"], [[bool(results)]])
    columns = [variable.value for variable in results.variables]
    return Answer(columns, [[_value(solution[column]) for column in columns] for solution in results])


def _value(term: object) -> Value:
    if isinstance(term, Literal):
        if term.datatype == _BOOLEAN:
            return term.value in ("true", "1")
        try:
            return _NUMBERS[term.datatype](term.value)
        except (KeyError, ValueError):
            return term.value
    if isinstance(term, NamedNode):
        return term.value
    return None if term is None else str(term)
