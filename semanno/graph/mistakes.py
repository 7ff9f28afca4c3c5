"""Oxigraph's complaint about a query, in words for its author."""

import re

PLACE = re.compile(r" The parser stops at (\d+):(\d+): ")
"""In an explanation, it stands between the advice and what the parser expected."""

_COMPLAINT = re.compile(
    r"(.*)error at (\d+):(\d+): (.*?)(?:, \[.*)?", re.DOTALL
)  # Less the character classes.
_PREFIXED_NAME_AT_END = re.compile(r"([\w.-]{0,80}:)[\w.%-]{0,200}\s*$")


def explained(query: str, complaint: str) -> str:
    if not (found := _COMPLAINT.fullmatch(complaint)):
        return f"This query cannot be run: {complaint}"
    opening, line, column, expected = found.groups()
    before = "".join(query.split("\n")[int(line) - 1 : int(line)])[: int(column) - 1]
    if "SERVICE" in opening:
        advice = f"This query cannot be run: {opening}error."
    elif "Prefix not found" in expected and (name := _PREFIXED_NAME_AT_END.search(before[-300:])):
        advice = f"The prefix {name[1]} is not known. Declare it with PREFIX."
    else:
        advice = "The query has a mistake. Only SELECT, ASK, CONSTRUCT and DESCRIBE run."
    return f"{advice} The parser stops at {line}:{column}: {expected}"
