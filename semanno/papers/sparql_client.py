"""One SELECT query to a remote SPARQL endpoint."""

import msgspec

from semanno.papers.problems import InputError

_MAX_ANSWER_SIZE = 256 << 20


class Term(msgspec.Struct, gc=False):
    value: str
    type: str = "literal"
    language: str = msgspec.field(name="xml:lang", default="")


class _Results(msgspec.Struct):
    bindings: list[dict[str, Term]]


class _Answer(msgspec.Struct):
    results: _Results


def select(url: str, query: str, timeout: float) -> list[dict[str, Term]]:
    """The errors of the network and of SPARQLWrapper pass through, because some are worth another try."""
    from SPARQLWrapper import JSON, POST, SPARQLWrapper

    client = SPARQLWrapper(url, returnFormat=JSON, agent="semanno")
    client.setOnlyConneg(True)
    client.setMethod(POST)
    client.setTimeout(max(1, round(timeout)))
    client.setQuery(query)
    with client.query().response as response:
        if response.headers.get("X-SQL-State"):  # Virtuoso's sign that it ran out of time.
            raise InputError("The endpoint gave only part of its answer. Load an export from a file.")
        body = response.read(_MAX_ANSWER_SIZE)
    try:
        return msgspec.json.decode(body, type=_Answer).results.bindings
    except msgspec.DecodeError as error:
        raise InputError(
            "The answer is not SPARQL results in JSON, or was cut short. Is this the endpoint's address?"
        ) from error
