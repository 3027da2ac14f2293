from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.core.corpus import END, START, Annotation, Record, encode_record
from linked_wikitext.core.facts import NEW
from linked_wikitext.reports.viewer.content import shown_document
from tests.reports.viewer.pages import MARIO, record_of


def test_without_a_knowledge_base_the_first_mention_that_is_no_pronoun_names():
    record = record_of(
        "T", "She Ada Lovelace", (0, "Q1", "COREF"), (1, "Q1", "NEL"), (2, "Q1", "KG")
    )
    assert shown_document(record, None, 1).entities == [("Q1", "Ada", None)]


def test_tokens_alone_are_set_as_prose():
    tokens = (START, "Ada", "'s", '"', "notes", '"', "(", "1843", ")", ".", END, "Good", ".", END)
    shown = shown_document(Record(tokens=tokens), None, 1)
    assert shown.text == 'Ada\'s "notes" (1843). Good.'


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(1, 3)), max_size=6))
def test_mentions_are_in_order_and_apart_whatever_the_spans(spans):
    tokens = (START, "a", "b", END, "c", "d", "e", "f", "g", END)
    annotations = tuple(Annotation((at, at + n), "Q1", "KG", (NEW,), ("Q1",)) for at, n in spans)
    shown = shown_document(Record(tokens=tokens, annotations=annotations), None, 1)
    places = [place for mention in shown.mentions for place in mention[:2]]
    assert (shown.text, places) == ("a b c d e f g", sorted(places))


def test_overlapping_mentions_are_counted_aloud(caplog):
    shown_document(record_of("T", "Ada", (0, "Q1", "WIKI"), (0, "Q2", "NEL")), None, 1)
    assert "1 of 2 mentions overlap" in caplog.text


def test_view_refuses_what_would_lose_or_hide_data(cli, tmp_path):
    corpus, empty, out = tmp_path / "one.jsonl", tmp_path / "empty.jsonl", tmp_path / "x.html"
    corpus.write_bytes(encode_record(MARIO))
    empty.touch()
    assert "is read as input" in cli("view", corpus, "-o", corpus, code=1).stderr
    assert "no documents" in cli("view", empty, "-o", out, code=1).stderr
    assert "is a file" in cli("view", corpus, "--split", "test", "-o", out, code=2).stderr
    assert not out.exists()
