import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.lang.en.dates import find_dates
from linked_wikitext.lang.names import MONTHS, names_of, ordinal
from tests.world import day


def read(text):
    return [(text[date.start : date.end], *date.readings) for date in find_dates(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("on the 4th of July, 1957.", [("4th of July, 1957", (1957, 7, 4))]),
        ("on Sept. 4 , 476", [("Sept. 4 , 476", (476, 9, 4))]),
        ("died 9 June 68.", [("9 June 68", (68, 6, 9))]),
        ("on 9 June, 12 July and more", []),
        ("on 01/02/2024", [("01/02/2024", (2024, 2, 1), (2024, 1, 2))]),
        ("on 25.12.2024", [("25.12.2024", (2024, 12, 25))]),
        ("4–7 June 1942", [("4", (1942, 6, 4)), ("7 June 1942", (1942, 6, 7))]),
        ("June 4–7, 1942", [("June 4", (1942, 6, 4)), ("7, 1942", (1942, 6, 7))]),
        (
            "16 December to 25 January 1945",
            [("16 December", (1944, 12, 16)), ("25 January 1945", (1945, 1, 25))],
        ),
        ("May–June 1940", [("May", (1940, 5, 0)), ("June 1940", (1940, 6, 0))]),
        ("1939–45", [("1939", (1939, 0, 0)), ("45", (1945, 0, 0))]),
        ("1999–00", [("1999", (1999, 0, 0)), ("00", (2000, 0, 0))]),
        ("1939–1945", [("1939", (1939, 0, 0)), ("1945", (1945, 0, 0))]),
        ("500–450 BC", [("500", (-500, 0, 0)), ("450 BC", (-450, 0, 0))]),
        ("500 BC and AD 79", [("500 BC", (-500, 0, 0)), ("AD 79", (79, 0, 0))]),
        ("the 1990s", [("1990s", (1990, 0, 0))]),
        ("the nineteenth century", [("nineteenth century", (1900, 0, 0))]),
        ("the twenty-first century", [("twenty-first century", (2100, 0, 0))]),
        ("a 5th-century BC vase", [("5th-century BC", (-500, 0, 0))]),
        ("in the mid-1930s", [("mid-1930s", (1930, 0, 0))]),
        ("the late-19th century", [("late-19th century", (1900, 0, 0))]),
        ("by mid-1942", [("mid-1942", (1942, 0, 0))]),
        ("on the third of May 1950", [("third of May 1950", (1950, 5, 3))]),
        ("the Twenty-second day of May, 1950", [("Twenty-second day of May, 1950", (1950, 5, 22))]),
        ("on June twenty-first, 1888", [("June twenty-first, 1888", (1888, 6, 21))]),
        ("on May the thirtieth 1888", [("May the thirtieth 1888", (1888, 5, 30))]),
        ("the 9th day of April, 1902", [("9th day of April, 1902", (1902, 4, 9))]),
        ("in 2,500 BC", [("2,500 BC", (-2500, 0, 0))]),
        ("10,000–8,000 BCE", [("10,000", (-10000, 0, 0)), ("8,000 BCE", (-8000, 0, 0))]),
        ("Dated JAN. 14, 1998", [("JAN. 14, 1998", (1998, 1, 14))]),
        ("born on march 3, 1950", [("march 3, 1950", (1950, 3, 3))]),
        ("They march 3, 500 strong", []),
        ("He may buy a car for 100M .", []),
        ("May had 500 men, $1999, 3.1415 and 1,999 horses", []),
    ],
)
def test_spellings(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "fact", "agrees"),
    [
        ("1541", day("1541-00-00", 9), True),
        ("1 January 1541", day("1541-00-00", 9), False),
        ("1 January 1541", day("1541-01-01", 9), False),
        ("January 1541", day("1541-01-01", 9), False),
        ("15 March 44 BC", day("-0044-03-15"), True),
        ("15 March 45 BC", day("-0044-03-15"), False),
        ("15 March AD 44", day("-0044-03-15"), False),
        ("30 February 1712", day("1712-02-30"), True),
        ("25 December 1642", day("1642-12-25", julian=True), True),
        ("4 January 1643", day("1642-12-25", julian=True), True),
        ("4 January 1643", day("1642-12-25"), False),
        ("1990s", day("1995-00-00", 8), True),
        ("1995", day("1995-00-00", 8), False),
        ("20th century", day("2000-00-00", 7), True),
        ("21st century", day("2000-00-00", 7), False),
        ("5th century BC", day("0450-00-00", 9), False),
    ],
)
def test_agreement_is_never_more_precise_than_the_fact(text, fact, agrees):
    [date] = find_dates(text)
    assert date.agrees_with(fact) is agrees


@given(st.dates(datetime.date(1000, 1, 1), datetime.date(2099, 12, 31)))
def test_every_spelling_of_a_day_agrees_with_it_and_not_with_the_next(date):
    month, fact = MONTHS[date.month - 1], day(date.isoformat())
    spellings = [
        *names_of(None, fact.id)[:2],
        f"{ordinal(date.day)} {month[:3]} {date.year}",
        f"{month}\u00a0{ordinal(date.day)}, {date.year}",
        date.isoformat(),
        f"{date.day}-{month[:3]}-{date.year}",
        f"{date.day:02}{month[:3].upper()}{date.year}",
        f"{date.year}-{month[:3]}-{date.day:02}",
        f"{month[:3]}-{date.day}-{date.year}",
        f"{date.year}/{date.month}/{date.day}",
        f"{date.day}/{date.month}/{date.year}",
    ]
    for spelling in spellings:
        [written] = find_dates(f"It was ({spelling}).")
        assert written.end - written.start == len(spelling)
        assert written.agrees_with(fact)
        assert not written.agrees_with(day((date + datetime.timedelta(1)).isoformat()))


@given(
    st.lists(
        st.sampled_from([*"0123456789 ,.-–/s", "May", "BC", "AD", "1957", "th century", " to "])
    )
)
def test_dates_come_in_order_and_never_overlap(parts):
    text = "".join(parts)
    edges = [edge for date in find_dates(text) for edge in (date.start, date.end)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)
