from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from linked_wikitext.core.corpus import END, START
from linked_wikitext.reports.sentences import sentences_of
from tests.reports.records import mention, record

TEXTS = st.lists(st.sampled_from(["a ", "é😀\n", ". ", " ", "\xa0"])).map("".join)


@given(TEXTS, st.booleans())
def test_each_word_is_at_its_characters_in_its_own_sentence(text, has_text):
    bare = record("", text) if has_text else replace(record("", text), text=None, offsets=None)
    words = [(n, word) for n, word in enumerate(bare.tokens) if word not in (START, END)]
    marked = replace(bare, annotations=tuple(mention(n, n + 1, "Q1") for n, _ in words))
    assert [
        sentence.text[slice(*sentence.characters(each.span))]
        for sentence in sentences_of(marked)
        for each in sentence.annotations
    ] == [word for _, word in words]
