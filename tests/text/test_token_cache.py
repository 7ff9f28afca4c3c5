import zlib

from hypothesis import example, given
from hypothesis import strategies as st

from semanno.text.token_cache import TokenCache
from semanno.text.tokens import tokenize


def number_of(word):
    return zlib.crc32(word.encode(errors="surrogatepass"))


CACHE = TokenCache(number_of)


@given(
    st.lists(st.text("aAé\0?\ud800šĀÿ排", max_size=3) | st.text("ab", min_size=14, max_size=18)).map(" ".join)
)
@example("")
@example("a" * 15 + " " + "a" * 16 + " " + "a" * 17 + " \0 š Ā")
def test_a_token_gets_its_own_number_whatever_came_before(text):
    tokens = tokenize(text)
    for _ in range(2):
        assert CACHE.numbers(tokens).tolist() == list(map(number_of, tokens.words))


def test_more_spellings_than_slots_are_told_apart_and_common_ones_remembered():
    asked = []
    cache, many = TokenCache(lambda word: asked.append(word) or int(word)), range(400_000)
    for _ in range(2):
        assert cache.numbers(tokenize(" ".join(map(str, many)))).tolist() == list(many)
    asked.clear()
    for _ in range(3):
        cache.numbers(tokenize("7"))
    assert len(asked) <= 1
