"""A form becomes a Python function for each syntax, which fills all its blanks in one f-string.

As with a dataclass, the function's source is made from the definition alone. Data never enters it.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from semanno.graph.spellers import Speller
from semanno.graph.terms import Form, iri_of

_BLANK = re.compile(r"\{([\w.()]+)([?*+]?)\}")
_VARIABLE = "\0"  # Around a variable's name, in text that a speller passes through.
_EACH = "\1"  # In the place of each value of a repeated blank.
_LEXICAL_FORMS: dict[str, Callable[[Any], str]] = {
    "xsd:boolean": lambda value: "true" if value else "false",
    "xsd:double": lru_cache(maxsize=1 << 14)("{:g}".format),
    "xsd:gYear": "{:04}".format,
}


@cache
def compiled(form: Form, speller: Speller) -> Callable[..., bytes]:
    """It takes the form's parameters."""
    return _Compiler(speller).function(form)


class _Compiler:
    def __init__(self, speller: Speller) -> None:
        self._speller = speller
        self._steps: list[str] = []
        self._globals: dict[str, Any] = {}

    def function(self, form: Form) -> Callable[..., bytes]:
        first, *lines = map(str.strip, form.template.strip().splitlines())
        subject = self._variable(_f_string(self._filled(first[1:-1], self._speller.escape_iri)))
        statements = "".join(self._statement(subject, *line.split(" ", 1)) for line in lines)
        # Encoding each description by itself lets all that are ASCII be merely copied.
        self._steps.append(f"return ({_f_string(self._speller.description(subject, statements))}).encode()")
        exec("\n    ".join([f"def fill({form.parameters}):", *self._steps]), self._globals)
        fill: Callable[..., bytes] = self._globals["fill"]
        return fill

    def _statement(self, subject: str, verb: str, objects: str) -> str:
        verb = iri_of(verb)
        counted = next((blank for blank in _BLANK.finditer(objects) if blank[2]), None)
        if counted is None:
            return self._speller.statement(subject, verb, list(map(self._object, objects.split(", "))))
        values, count = self._local(counted[1]), counted[2]
        each = self._object(objects.replace(counted[0], _EACH))
        before, between, after = self._speller.statement(subject, verb, [each, each]).split(_EACH)
        convert = self._conversion(objects)
        if count == "?":
            spelt = self._call(convert, values)
        else:
            converted = f"map({self._global(convert)}, {values})" if convert else values
            spelt = f"({_f_string(between)}).join({converted})"
        if count == "+":
            return before + self._variable(spelt) + after
        joined = self._variable(f"{spelt} if {values} else ''")
        return self._variable(f"{_f_string(before + joined + after)} if {values} else ''")

    def _object(self, term: str) -> str:
        if term[0] == "<":
            return self._speller.resource(self._filled(term[1:-1], self._conversion(term)))
        if term[0] == '"':
            text, _, datatype = term.partition("^^")
            filled = self._filled(text[1:-1], self._conversion(term))
            return self._speller.literal(filled, datatype=datatype and iri_of(datatype))
        if term[0] in ("{", _EACH):
            return self._filled(term, self._conversion(term))
        return self._speller.named(iri_of(term))

    def _conversion(self, term: str) -> Callable[[Any], str] | None:
        """What the values of a term's blanks go through."""
        if term[0] == "<":
            return self._speller.escape_iri
        if term[0] != '"':
            return self._speller.named
        datatype = term.partition("^^")[2]
        return _LEXICAL_FORMS.get(datatype, str) if datatype else self._speller.escape_text

    def _filled(self, text: str, convert: Callable[[Any], str] | None) -> str:
        return _BLANK.sub(lambda blank: self._variable(self._call(convert, blank[1])), text)

    def _call(self, function: Callable[[Any], str] | None, argument: str) -> str:
        return f"{self._global(function)}({argument})" if function else argument

    def _global(self, value: object) -> str:
        name = f"_global{len(self._globals)}"
        self._globals[name] = value
        return name

    def _local(self, expression: str) -> str:
        """The name of a variable that holds its value."""
        if expression.isidentifier():
            return expression
        name = f"_local{len(self._steps)}"
        self._steps.append(f"{name} = {expression}")
        return name

    def _variable(self, expression: str) -> str:
        return f"{_VARIABLE}{self._local(expression)}{_VARIABLE}"


def _f_string(text: str) -> str:
    """Python joins neighbouring strings, f-strings too, as it compiles them."""
    parts = enumerate(text.split(_VARIABLE))
    return " ".join(f"f'{{{part}}}'" if place % 2 else repr(part) for place, part in parts)
