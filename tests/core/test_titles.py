from urllib.parse import quote

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from linked_wikitext.core.titles import namespace_of, normalise_title, parse_title, title_url
from linked_wikitext.util.errors import LinkedWikitextError


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("ada_Lovelace", "Ada Lovelace"),
        (" :Ada\u00a0_ Lovelace\u200e #Life ", "Ada Lovelace"),
        ("e\u0301cole", "École"),
        ("ß", "ß"),
        ("ǆ", "ǅ"),
        ("iPod", "IPod"),
        ("C++", "C++"),
        ("100% Love", "100% Love"),
        ("/dev/null", "/dev/null"),
        ("AC%2FDC", "AC/DC"),
        ("AT&amp;T", "AT&T"),
        ("Who's Next?", "Who's Next?"),
        ("https://en.wikipedia.org/wiki/AC/DC#History", "AC/DC"),
        ("https://en.wikipedia.org/wiki/C++?useskin=vector", "C++"),
        ("HTTP://EN.M.WIKIPEDIA.ORG/wiki/Bj%C3%B6rk", "Björk"),
        ("en.wikipedia.org/wiki/Who%3F", "Who?"),
        ("https://en.wikipedia.org/w/index.php?title=Ada_Lovelace&oldid=5", "Ada Lovelace"),
        ("https://en.wikipedia.org/api/rest_v1/page/html/%2Fdev%2Fnull/7", "/dev/null"),
    ],
)
def test_titles_as_people_type_them(typed, title):
    assert parse_title(typed) == title


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" _ ", "empty"),
        ("A|B", "cannot hold '|'"),
        ("[[Ada]]", "cannot hold '['"),
        ("It%2527s", "cannot hold '%27'"),
        ("Caf%E9", "not UTF-8"),
        ("é" * 128, "255 bytes"),
        ("https://de.wikipedia.org/wiki/Berlin", "de.wikipedia.org"),
        ("https://en.wikipedia.org/w/index.php?curid=5", "no title"),
        ("http://[", "no Wikipedia title"),
    ],
)
def test_an_illegal_title_is_refused_with_its_cause(typed, cause):
    with pytest.raises(LinkedWikitextError) as error:
        parse_title(typed)
    assert cause in str(error.value)


def test_only_a_known_prefix_is_a_namespace():
    assert namespace_of("Category:Dogs") == "Category"
    assert namespace_of("User talk:Ada") == "User talk"
    assert namespace_of("Star Trek: Voyager") is None
    assert namespace_of("Category") is None


@given(st.text())
def test_normalising_twice_changes_nothing(text):
    assert normalise_title(normalise_title(text)) == normalise_title(text)


@given(st.text(min_size=1, max_size=30))
def test_a_title_survives_its_url_and_its_escapes(text):
    try:
        title = parse_title(text)
    except LinkedWikitextError:
        assume(False)
    assert parse_title(title_url(title)) == title
    assert parse_title(quote(title, safe="")) == title
