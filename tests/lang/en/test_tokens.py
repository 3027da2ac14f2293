from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.lang.en.tokens import locate_tokens, tokenize

PROSE = st.text("aBn't s.,-–()\"$5@/\n\t\u00a0\u200b") | st.text()


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ('He said: "Don\'t (ever)."', 'He said : " Do n\'t ( ever ) . "'),
        ("Ada's and the Joneses’ cannot", "Ada 's and the Joneses ’ can not"),
        ("Dr. J. Smith Jr., of the U.S., e.g.", "Dr. J. Smith Jr. , of the U.S. , e.g."),
        ("the USSR. At 20 °C.", "the USSR . At 20 ° C ."),
        ("1939–45, 4–7 June, 1989-04-21", "1939 – 45 , 4 – 7 June , 1989 - 04 - 21"),
        ("US$3.2 million, 1,000.5km and 5%", "US$ 3.2 million , 1,000.5 km and 5 %"),
        ("U.S.-led Anglo-French B-52 and/or km/h", "U.S. - led Anglo - French B-52 and/or km / h"),
        ('(Poland)—a "Paris.[1]', '( Poland ) — a " Paris . [ 1 ]'),
        ("wait... see https://a.org/b-c.", "wait ... see https://a.org/b-c ."),
        ("a\u00a0b\u200b\r\n\ufeffc", "a b c"),
        ("@@END@@ @@START@@", "@@ END @@ @@ START @@"),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == tokens.split()


@given(PROSE, st.lists(st.integers(0, 30)))
def test_tokens_lie_where_they_say_and_respect_edges(text, edges):
    tokens, starts = locate_tokens(text, edges)
    spans = [(start, start + len(token)) for token, start in zip(tokens, starts, strict=True)]
    assert [text[start:end] for start, end in spans] == tokens
    assert all(token.split() == [token] for token in tokens)
    assert all(first[1] <= second[0] for first, second in pairwise(spans))
    assert not any(start < edge < end for start, end in spans for edge in edges)
    assert sum(map(str.isalnum, "".join(tokens))) == sum(map(str.isalnum, text))


@given(PROSE)
def test_a_name_is_cut_as_a_document_is(text):
    assert tokenize(text) == locate_tokens(text)[0]


@pytest.mark.parametrize("unit", ["(", ".", "a-", "a.)", "@"])
def test_a_run_far_longer_than_any_word_loses_nothing(unit):
    assert "".join(tokenize(unit * 50_000)) == unit * 50_000
