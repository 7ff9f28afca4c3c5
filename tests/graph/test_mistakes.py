import pytest
from pyoxigraph import Store

from semanno.graph.mistakes import explained


@pytest.mark.parametrize(
    ("query", "told"),
    [
        (
            "SELECT ?t {\n ?p dc:title ?t }",
            "The prefix dc: is not known. Declare it with PREFIX. The parser stops at 2:",
        ),
        ("SELECT ?t { ?p a ?t", 'at 1:20: expected one of ",", ".", ";"'),
        ("INSERT DATA { <a:a> <a:b> 1 }", "Only SELECT, ASK, CONSTRUCT and DESCRIBE run."),
    ],
)
def test_a_mistake_is_told_in_a_line(query, told):
    with pytest.raises(SyntaxError) as raised:
        Store().query(query)
    message = explained(query, str(raised.value))
    assert told in message
    assert len(message) < 250
