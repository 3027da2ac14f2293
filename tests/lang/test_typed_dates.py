from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.core.facts import DAY, MONTH, YEAR, Date
from linked_wikitext.lang.names import names_of
from linked_wikitext.lang.typed_dates import parse_typed_date, parse_typed_day
from linked_wikitext.util.errors import LinkedWikitextError


@pytest.mark.parametrize(
    "text",
    [
        "2013-03-21",
        "2013/3/21",
        "20130321",
        "+2013-03-21T00:00:00Z",
        " 21\u00a0March  2013 ",
        "March 21, 2013",
        "21st of march 2013",
        "21 Mar. 2013",
        "21-Mar-2013",
        "Thursday, 21 March 2013",
        "21/03/2013",
        "3/21/2013",
        "21.3.2013",
    ],
)
def test_spellings_of_one_day(text):
    assert parse_typed_date(text) == Date("+2013-03-21T00:00:00Z", DAY)


@pytest.mark.parametrize(
    ("text", "parts", "precision"),
    [
        ("1990", (1990, 0, 0), YEAR),
        ("March 1990", (1990, 3, 0), MONTH),
        ("1990-03", (1990, 3, 0), MONTH),
        ("03/1990", (1990, 3, 0), MONTH),
        ("AD 79", (79, 0, 0), YEAR),
        ("500 BC", (-500, 0, 0), YEAR),
        ("15 March 44 BC", (-44, 3, 15), DAY),
        ("4 September 476", (476, 9, 4), DAY),
        ("29 February 1700", (1700, 2, 29), DAY),
        ("5/5/2020", (2020, 5, 5), DAY),
    ],
)
def test_nothing_is_filled_in_from_today(text, parts, precision):
    parsed = parse_typed_date(text)
    assert (parsed.parts, parsed.precision) == (parts, precision)


@pytest.mark.parametrize(
    "text",
    [
        *("", "may", "a", "one", "3.5", "5 m", "1990s", "1914-18", "yesterday", "21 March"),
        *("15 March 44", "31 April 2013", "29 February 2013", "2013-13-01", "2013-00-05", "0000"),
        *("1914-1918", "2000 days ago", "a 2013", "13/2013", "21 March 2013 14:00", "100M"),
        *("1500 m", "one March 2013", "Monday 2013", "1234.5", "9" * 5000),
    ],
    ids=lambda text: text[:20],
)
def test_false_dates_are_refused(text):
    with pytest.raises(LinkedWikitextError, match="is no date"):
        parse_typed_date(text)


def test_an_ambiguous_date_gets_both_readings():
    with pytest.raises(LinkedWikitextError, match="2024-01-02 or 2024-02-01"):
        parse_typed_date("01/02/2024")


@pytest.mark.parametrize("text", ["2016", "September 2016", "15 March 44 BC"])
def test_a_day_must_be_a_day(text):
    with pytest.raises(LinkedWikitextError, match="names no day"):
        parse_typed_day(text)


@given(st.dates(min_value=date(100, 1, 1)))
def test_our_own_spellings_read_back(day):
    assert parse_typed_day(day.isoformat()) == day
    for spelling in names_of(None, parse_typed_date(day.isoformat()).id)[:2]:
        assert parse_typed_day(spelling) == day


@given(st.lists(st.sampled_from(["2013", "3", "21", "May", "BC", "/", "-", " ", ":", "٣", "\0"])))
def test_any_text_gives_a_date_with_its_own_year_or_a_message(pieces):
    text = "".join(pieces)
    try:
        year = parse_typed_date(text).parts[0]
    except LinkedWikitextError as error:
        assert "Write" in str(error)
    else:
        assert str(abs(year)) in text.replace("٣", "3")
