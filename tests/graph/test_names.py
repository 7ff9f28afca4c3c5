import pytest
from hypothesis import given
from hypothesis import strategies as st

from semanno.graph.names import PERSON_IDENTIFIERS, folded, is_identified, paper_name, person_name, venue_name
from semanno.papers import Author
from tests.graph.samples import BO, CY, LINKED


def test_minted_names_never_change():
    names = [paper_name(LINKED), venue_name(LINKED.venue), person_name(BO), person_name(CY)]
    assert names == ["ed152136bf99c18c", "879c605bfb1683f3", "30886d179840ebb1", "1f0b5bc5c9ffe680"]


@given(st.text(st.characters(codec="ascii")))
def test_ascii_is_folded_as_any_other_text_is(words):
    assert folded(words) == folded(words + "\N{COMBINING ACUTE ACCENT}")


@pytest.mark.parametrize("kind", PERSON_IDENTIFIERS)
def test_each_identifier_names_a_person_however_their_name_is_spelt(kind):
    assert is_identified(Author("A. Quill", **{kind: "1"}))
    assert person_name(Author("A. Quill", **{kind: "1"})) == person_name(Author("Ada Quill", **{kind: "1"}))
