from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from linked_wikitext.core.corpus import END, START, Record
from linked_wikitext.reports.diff.alignment import span_mapping
from tests.reports.records import record

texts = st.lists(st.sampled_from("abc."), max_size=25).map(" ".join)


@given(texts, texts)
def test_words_map_to_the_same_words_in_the_same_order(before, after):
    old, new = record("", before), record("", after)
    mapped = span_mapping(old, new)
    pairs = [(at, span[0]) for at in range(len(old.tokens)) if (span := mapped((at, at + 1)))]
    assert all(old.tokens[at] == new.tokens[to] for at, to in pairs)
    targets = [to for _, to in pairs]
    assert targets == sorted(set(targets))


def test_the_same_text_in_other_tokens_maps_by_character():
    old = record("", "U.S. won")
    new = replace(
        old,
        tokens=(START, "U.", "S.", "won", END),
        offsets=((0, 0), (0, 2), (2, 4), (5, 8), (8, 8)),
    )
    assert span_mapping(old, new)((1, 2)) == (1, 3)
    assert span_mapping(new, old)((1, 2)) is None


def test_a_long_rewritten_stretch_is_given_up_and_what_follows_is_not():
    old = Record(tokens=(START, *"ab" * 5000, END, "York", END))
    new = Record(tokens=(START, *"ba" * 6000, END, "York", END))
    assert span_mapping(old, new)((1, 2)) is None
    assert span_mapping(old, new)((10_002, 10_003)) == (12_002, 12_003)
