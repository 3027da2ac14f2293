"""Dates as users type them. No reading depends on today's date or on the user's country."""

import calendar
import re
from datetime import date, datetime

from linked_wikitext.core.facts import DAY, MONTH, YEAR, Date
from linked_wikitext.lang.names import MONTHS
from linked_wikitext.util.errors import LinkedWikitextError

_MAX_CHARACTERS = 60
_YEAR_FIRST = re.compile(
    r"(?P<year>[+-]?\d{4})(?:[-/. ](?P<month>\d\d?)(?:[-/. ](?P<day>\d\d?)(?:T00:00:00Z)?)?)?"
)
_COMPACT = re.compile(r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)")
_YEAR = re.compile(
    r"\bA\.?D\.? ?(?P<after_era>\d{1,4})\b"
    r"|\b(?P<before_era>\d{1,4}) ?(?:(?P<bc>B\.?C\.?(?:E\.?)?)|A\.?D\.?|C\.?E\.?)(?!\w)"
    r"|\b(?P<plain>\d{3,4})\b",
    re.IGNORECASE,
)
_DECIMAL = re.compile(r"\d+\.\d+")
# dateparser also reads `a`, `one` and `5 m`, which are no dates.
_DATE_WORD = re.compile(
    rf"(?:{'|'.join(month[:3] for month in MONTHS)}|mon|tue|wed|thu|fri|sat|sun)[a-z]*"
    r"|st|nd|rd|th|of|the",
    re.IGNORECASE,
)
# dateparser misreads early years, so it is given this leap year in place of the real one.
_STAND_IN_YEAR = 2000
_LAST_JULIAN_LEAP_DAY = 1900


def parse_typed_date(text: str) -> Date:
    """A day, a month or a year, such as `21 March 2013`, `2013-03` or `44 BC`."""
    words = " ".join(text.split())
    readings = _readings(words) if len(words) <= _MAX_CHARACTERS else set()
    if len(readings) > 1:
        spellings = " or ".join(sorted(reading.time[1:11] for reading in readings))
        raise LinkedWikitextError(f"The date {text!r} is ambiguous. Write {spellings}.")
    if not readings:
        raise LinkedWikitextError(
            f"{text[:_MAX_CHARACTERS]!r} is no date. "
            "Write one with its whole year, such as 2013-03-21 or 21 March 2013."
        )
    return readings.pop()


def parse_typed_day(text: str) -> date:
    """Like `parse_typed_date`, for one day of our era and calendar."""
    typed = parse_typed_date(text)
    try:
        return date(*typed.parts)
    except ValueError as error:
        raise LinkedWikitextError(f"{text!r} names no day. Write one, as in 2016-09-26.") from error


def _readings(words: str) -> set[Date]:
    if _DECIMAL.fullmatch(words):
        return set()
    if match := _YEAR_FIRST.fullmatch(words) or _COMPACT.fullmatch(words):
        return _existing(*(int(part) for part in match.groups() if part))
    years = list(_YEAR.finditer(words))
    if len(years) != 1:
        return set()
    (found,) = years
    year = int(found["after_era"] or found["before_era"] or found["plain"])
    year *= -1 if found["bc"] else 1
    if found[0] == words:
        return _existing(year)
    rest = f"{words[: found.start()]}{_STAND_IN_YEAR}{words[found.end() :]}"
    if not all(_DATE_WORD.fullmatch(word) for word in re.findall(r"[^\W\d]+", rest)):
        return set()
    return {
        reading
        for order in ("DMY", "MDY")
        if (parts := _month_and_day(rest, order))
        for reading in _existing(year, *parts)
    }


def _month_and_day(words: str, order: str) -> tuple[int, ...]:
    """The month, and the day if there is one. Empty when the words hold anything else."""
    import dateparser

    # What dateparser fills in from "today" differs between these two days; what was typed does not.
    first, second = (
        dateparser.parse(
            words,
            languages=["en"],
            settings={"DATE_ORDER": order, "PARSERS": ["absolute-time"], "RELATIVE_BASE": today},
        )
        for today in (datetime(2010, 1, 10), datetime(2011, 7, 20))
    )
    if not (first and second and first.year == _STAND_IN_YEAR and first.month == second.month):
        return ()
    parts = (first.month, first.day) if first.day == second.day else (first.month,)
    unread = [int(digits) for digits in re.findall(r"\d+", words)]
    for number in (_STAND_IN_YEAR, *parts):
        if number in unread:
            unread.remove(number)
    return () if unread else parts


def _existing(year: int, *month_and_day: int) -> set[Date]:
    """The date with these parts, or nothing if no calendar has it."""
    month, day = (*month_and_day, 0, 0)[:2]
    if year == 0 or 0 in month_and_day or month > 12:
        return set()
    if month and day > calendar.monthrange(_STAND_IN_YEAR, month)[1]:
        return set()
    astronomical = year + 1 if year < 0 else year
    julian = (month, day) == (2, 29) and not calendar.isleap(astronomical)
    if julian and (astronomical % 4 or year > _LAST_JULIAN_LEAP_DAY):
        return set()
    precision = (YEAR, MONTH, DAY)[len(month_and_day)]
    return {Date(f"{year:+05}-{month:02}-{day:02}T00:00:00Z", precision, julian)}
