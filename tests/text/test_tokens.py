from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from semanno.text.tokens import split_texts, tokenize


def test_hyphens_part_words_but_dashes_and_stops_are_tokens():
    assert " ".join(tokenize("Peer-to-peer C++ - it's 2.0").words) == "Peer to peer C + + - it s 2 . 0"


def test_each_chinese_character_is_a_token():
    assert tokenize("CO2排放").words == ["CO2", "排", "放"]


@given(st.text())
def test_offsets_point_at_the_tokens(text):
    tokens = tokenize(text)
    assert [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)] == tokens.words
    assert all(
        end <= start for (_, end), (start, _) in pairwise(zip(tokens.starts, tokens.ends, strict=True))
    )


@given(st.lists(st.text("ab .(气")))
def test_texts_split_together_as_they_do_alone(texts):
    assert split_texts(texts) == [tokenize(text).words for text in texts]
