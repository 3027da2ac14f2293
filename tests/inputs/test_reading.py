import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.core.corpus import encode_record, to_record
from linked_wikitext.core.document import Link, OutsideMention, RawPage
from linked_wikitext.inputs.own_text import text_document
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.util.errors import PageError
from tests.documents import assert_sound


def read(record):
    return read_document(RawPage("a.jsonl, line 3", "json", json.dumps(record).encode()))


def test_own_text_keeps_its_characters_and_its_links():
    text = " 😀 Ada  left\r\nYork-based @@END@@ firms.\n"
    links = [{"start": 14, "end": 18, "title": "york#Past"}, {"start": 2, "end": 7, "id": " Q7259"}]
    document = read({"text": text, "title": "Ada", "id": "Q7259", "links": links})
    assert (document.text, document.id, document.titled) == (text, "Q7259", True)
    assert document.links == (Link(1, 2, None, "Q7259"), Link(3, 4, "York"))
    assert "@@END@@" not in document.tokens


def test_text_without_a_title_has_no_subject():
    from_file = read_document(RawPage("notes.txt", "text", "Ada sang.".encode("utf-16"), "notes"))
    assert (from_file.title, from_file.titled, from_file.text) == ("notes", False, "Ada sang.")
    assert (read({"text": "Ada sang."}).title, read({"text": "A"}).titled) == (
        "a.jsonl, line 3",
        False,
    )


def test_an_empty_or_overlapping_link_costs_only_itself(caplog):
    links = [Link(0, 0, "A"), Link(4, 8, "York"), Link(0, 8, "New York"), Link(0, 8, "New York")]
    assert text_document("New York", links=links).links == (Link(0, 2, "New York"),)
    assert caplog.text.count("overlaps") == 1


def test_a_record_of_ours_is_read_as_its_text():
    document = read({"text": "Ada sang. She left.", "title": "Ada", "revision": 5, "license": "X"})
    assert read(json.loads(encode_record(to_record(document, ())))) == document


@pytest.mark.parametrize(
    ("tokens", "shift"),
    [
        ([["Ada", "left"], ["We", "saw", "her"]], 0),
        ([["@@START@@"], ["Ada", "left"], [], ["We", "saw", "her", " "], ["@@END@@"]], 1),
    ],
)
def test_the_intermediate_layout_with_its_inclusive_cluster_ends(tokens, shift):
    document = read(
        {
            "title": "Ada",
            "tokens": tokens,
            "entities": [["Q7259", shift, 1 + shift]],
            "nel": [{"start": 2 + shift, "end": 3 + shift, "label": "We_(band)", "score": 0.25}],
            "clusters": [[[4 + shift, 4 + shift], [shift, shift]]],
        }
    )
    assert_sound(document)
    assert document.sentence_ends == (2, 5)
    assert document.links == (Link(0, 1, None, "Q7259"),)
    assert document.outside_mentions == (OutsideMention(2, 3, "We (band)", 0.25),)
    assert document.outside_clusters == (((0, 1), (4, 5)),)


def test_absent_outside_fields_leave_the_work_to_us_and_empty_ones_do_not():
    document = read({"tokens": ["@@START@@", "Ada", "@@END@@", "York", "@@END@@"], "nel": []})
    assert (document.tokens, document.sentence_ends) == (("Ada", "York"), (1, 2))
    assert (document.outside_mentions, document.outside_clusters) == ((), None)


@pytest.mark.parametrize(
    "reply",
    [
        {"parse": {"title": "Ada", "revid": 5, "text": "<p>She sang.</p>", "properties": {}}},
        {"title": "Ada", "id": 1, "latest": {"id": 5}, "html": "<p>She sang.</p>"},
        {"name": "Ada", "version": {"identifier": 5}, "article_body": {"html": "<p>She sang.</p>"}},
    ],
)
def test_a_reply_gives_its_page_a_title_and_a_revision(reply):
    document = read(reply)
    assert (document.text, document.revision) == ("She sang.", 5)
    assert document.url == "https://en.wikipedia.org/wiki/Ada"


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (["Ada"], "no JSON object"),
        ({"Text": "Ada"}, "no `text` (its keys: 'Text')"),
        ({"text": 5}, "$.text"),
        ({"text": " \n"}, "empty"),
        ({"text": "Ada", "links": [{"start": 0, "end": 4, "id": "Q1"}]}, "outside the 3 char"),
        ({"text": "Ada", "links": [{"start": 0, "end": 3}]}, "no target"),
        ({"text": "Ada", "links": [{"start": 0, "id": "Q1"}]}, "`end`"),
        ({"tokens": [["Ada"]], "clusters": [[[0, 1]]]}, "outside the 1 tokens"),
        ({"parse": {"title": "A"}}, "prop=text"),
        ({"parse": {"title": "A", "text": '<div lang="de"><p>Ja.</p></div>'}}, "another wiki"),
        ({"httpCode": 404, "httpReason": "Not Found"}, "API error: 'Not Found'"),
        ({"entities": {"Q1": {}}}, "Wikidata's JSON"),
    ],
)
def test_a_bad_record_is_refused_with_its_place_and_cause(record, cause):
    with pytest.raises(PageError) as error:
        read(record)
    assert str(error.value).startswith("a.jsonl, line 3: ")
    assert cause in str(error.value)


@pytest.mark.parametrize(
    ("kind", "content", "cause"),
    [
        ("text", "Émile".encode("cp1252"), "not UTF-8"),
        ("text", "Ada".encode("utf-16-le"), "UTF-16"),
        ("html", b"", "empty"),
        ("html", b"<div>Ada</div>", "no paragraph"),
        ("json", b'{"text": "Ada', "not valid JSON"),
        pytest.param("json", b'{"a":' * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_bad_content_is_refused(kind, content, cause):
    with pytest.raises(PageError, match=cause):
        read_document(RawPage("a", kind, content))


@given(st.text('aB1.?"() \n\r-', max_size=60) | st.text(), st.integers(0, 20), st.integers(0, 20))
def test_any_text_with_any_link_gives_a_sound_document(text, start, length):
    text = f"{text:20}Ada".ljust(40)
    document = text_document(text, links=[Link(start, start + length, "A")])
    assert document.text == text
    assert_sound(document)


KEYS = st.sampled_from(
    [
        *("text", "title", "id", "links", "start", "end", "tokens", "entities", "clusters", "nel"),
        *("parse", "properties", "html", "article_body", "name", "query", "pages", "error"),
    ]
)
VALUES = st.recursive(
    st.none() | st.integers(-1, 3) | st.sampled_from(["", "Q1", "<p>Ada sang.</p>"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
)


@given(st.dictionaries(KEYS, VALUES, max_size=4))
def test_any_object_gives_a_sound_document_or_a_page_error(record):
    with suppress(PageError):
        assert_sound(read(record))


@pytest.mark.parametrize(("title", "name"), [("Ada", "'Ada'"), (None, "'Ada left London....'")])
def test_a_warning_about_a_link_names_its_document(title, name, caplog):
    text_document("Ada left London.", title, links=[Link(1, 3, "Ada"), Link(2, 8, "London")])
    assert [each.startswith(f"In {name}, the link") for each in caplog.messages] == [True, True]
