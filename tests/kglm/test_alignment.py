import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from linked_wikitext import LinkedWikitextError, align
from tests.kglm.pretrained.tiny import END, learned_tokenizer, wrapped
from tests.reports.records import STATING_ADA, mention, record

TOKENIZER = wrapped(learned_tokenizer([STATING_ADA.text], 280))
WORDS = st.lists(st.sampled_from(["Ada", "London", "é😀", ".", END]), min_size=1)


def words(alignment, span):
    return TOKENIZER.decode(list(alignment.input_ids[slice(*span)])).strip()


@given(WORDS, st.booleans())
def test_a_span_has_its_mentions_pieces(listed, has_text):
    bare = record("", " ".join(listed))
    places = [n for n, token in enumerate(bare.tokens) if token in listed]
    marked = replace(bare, annotations=tuple(mention(n, n + 1, "Q1") for n in places))
    found = align(marked if has_text else replace(marked, text=None, offsets=None), TOKENIZER)
    assert [words(found, each.span) for each in found.annotations] == listed
    assert TOKENIZER.eos_token_id not in found.input_ids


def test_facts_move_too_and_truncation_drops_what_it_cuts():
    whole = align(STATING_ADA, TOKENIZER)
    [fact] = whole.facts
    assert [words(whole, span) for span in fact.spans] == ["Ada", "London"]
    cut = align(STATING_ADA, TOKENIZER, truncation=True, max_length=fact.object_span[1] - 1)
    assert (cut.facts, cut.annotations) == ((), whole.annotations[:1])


def test_a_tokenizer_without_offsets_is_refused():
    with pytest.raises(LinkedWikitextError, match="gives offsets"):
        align(STATING_ADA, str.split)
