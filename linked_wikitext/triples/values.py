"""The date or the amount that a triple's object spells, if it spells one."""

import datetime
import re
from calendar import isleap, monthrange
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from linked_wikitext.core.facts import DAY, MONTH, YEAR, Date, Quantity
from linked_wikitext.lang.en.values import sole_value
from linked_wikitext.lang.units import UNIT_BY_SPELLING
from linked_wikitext.lang.written import WrittenDate
from linked_wikitext.triples.naming import relation_name

XSD = "http://www.w3.org/2001/XMLSchema#"

_LONGEST_VALUE = 80
_PLAIN_NUMBER = re.compile(
    r"(?P<number>[+-]?(?:(?:0|[1-9][0-9]{0,29})(?:\.[0-9]{1,30})?|\.[0-9]{1,30})"
    r"(?P<exponent>[eE][+-]?[0-9]{1,2})?)(?: ?\((?P<unit>[^()]+)\))?"
)
_TIME = r"(?:[T ][0-9]{1,2}:[0-9:.]{2,}(?: ?[AaPp][Mm])?)?"
_ISO_DATE = re.compile(
    rf"(-?[0-9]{{4}})(?:-(0[1-9]|1[0-2])(?:-([0-9]{{2}}){_TIME})?)?(?:Z|[+-][0-9]{{2}}:[0-9]{{2}})?"
)
_NUMERIC_DATE = re.compile(
    rf"([0-3]?[0-9])([-/.])([0-3]?[0-9])\2([0-9]{{4}}|(?<=[-/])[0-9]{{2}}|(?<=^.{{6}})[0-9]{{2}}){_TIME}"
)
_SHORT_YEAR = re.compile(r"([0-3]?[0-9]-[A-Za-z]{3}-)([0-9]{2})")
_MARKED_NUMBER = re.compile(r"(\D{0,5}?)([0-9]+(?:[.,][0-9]+)+)(\D*[23]?)")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_IN_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]+)?|[0-9]+,[0-9]+")
_DEBIT = re.compile(r"\(([$€£]?[0-9.,]+)\)")
_BRACKETS = str.maketrans("", "", "()")
_SWAPPED_MARKS = str.maketrans({",": ".", ".": None})
_MEASURES_OF_TIME = ("time", "years")
_DAY_ZERO, _DAY_COUNTS = datetime.date(1899, 12, 30), range(10_000, 80_000)
"""A spreadsheet that has lost a column's format gives its dates as counts of days."""
_LAST_SHORT_YEAR = 29
"""As in Excel, `29` is 2029 and `30` is 1930."""


class Notation(NamedTuple):
    has_decimal_comma: bool = False
    """What decides `1.250` and `1,250`. Other numbers say it themselves."""
    is_day_first: bool | None = None
    counts_days: bool = False


class AmbiguousDateError(Exception):
    """`01/02/2024` is one day in one country, and another in the next."""


class NoSuchDayError(Exception):
    """It is written as a date, and no calendar has it."""


def is_typed(datatype: str) -> bool:
    return datatype.startswith(XSD) and datatype != f"{XSD}string"


def shapes_of(text: str) -> tuple[str, ...]:
    """What this text tells of its column."""
    if text.isascii() and text.isdigit() and len(text) < _LONGEST_VALUE:
        number = int(text)
        era = "year" if number >= 1800 else "old year" if number >= 1000 else "small"
        return ("number", era) if number <= 2100 else ("number",)
    if len(text) > _LONGEST_VALUE or not any(map(str.isdigit, text)):
        return ("word",)
    if numeric := _NUMERIC_DATE.fullmatch(text):
        first, second = int(numeric[1]), int(numeric[3])
        order = "day first" if first > 12 or numeric[2] == "." else "either first"
        order = "month first" if second > 12 else "same" if first == second else order
        return "numeric date", order, *(["short year"] if len(numeric[4]) == 2 else [])
    if _SHORT_YEAR.fullmatch(text):
        return "date", "short year"
    if _ISO_DATE.fullmatch(text):
        return ("date",)
    if marked := _MARKED_NUMBER.fullmatch(text):
        if _GROUPED.fullmatch(marked[2]):
            return "number", "grouped"
        return "number", "comma" if _IN_THOUSANDS.fullmatch(marked[2]) else "point"
    return ("number",) if text[0].isdigit() or text[0] in "$€£-+(" else ("word",)


def value_of(
    text: str, datatype: str, relation: str, notation: Notation | None = None
) -> Date | Quantity | None:
    """A unit may stand in the text, as the datatype, or at the end of the relation's name."""
    if len(text) > _LONGEST_VALUE or not any(map(str.isdigit, text)):
        return None
    notation = notation or Notation()
    if date := _date_in_digits(text, datatype, notation):
        return date
    if debit := _DEBIT.fullmatch(text):
        text = f"-{debit[1]}"
    if not is_typed(datatype):
        text = _with_decimal_point(text, notation)
    if plain := _PLAIN_NUMBER.fullmatch(text):
        if plain["exponent"] and text.isalnum() and not is_typed(datatype):
            return None  # `12E3` is a code.
        unit = _unit_named(plain["unit"] or datatype) or _unit_of_relation(relation)
        return _quantity(Decimal(plain["number"]), unit)
    if "_" in text or (text[0] == "0" and text.isdigit()):
        return None
    if short := _SHORT_YEAR.fullmatch(text):
        text = f"{short[1]}{_whole_year(short[2])}"
    written = sole_value(text.translate(_BRACKETS))
    if isinstance(written, WrittenDate):
        return _date(*written.readings[0], written.precision)
    if written is None:
        return None
    own_unit = next(iter(written.unit.ids), None) if written.unit else _unit_of_relation(relation)
    return _quantity(Decimal(repr(written.amount)), own_unit)


def _date_in_digits(text: str, datatype: str, notation: Notation) -> Date | None:
    if (iso := _ISO_DATE.fullmatch(text)) and (iso[2] or datatype.endswith("gYear")):
        year, month, day = (int(part or 0) for part in iso.groups())
        return _day(year, month, day) if day else _date(year, month, 0, MONTH if month else YEAR)
    if numeric := _NUMERIC_DATE.fullmatch(text):
        first, second = int(numeric[1]), int(numeric[3])
        is_day_first = {"day first": True, "month first": False, "same": True}.get(
            shapes_of(text)[1], notation.is_day_first
        )
        if is_day_first is None:
            raise AmbiguousDateError
        day, month = (first, second) if is_day_first else (second, first)
        return _day(_whole_year(numeric[4]), month, day)
    if notation.counts_days and text.isdecimal() and int(text) in _DAY_COUNTS:
        return _day(*(_DAY_ZERO + datetime.timedelta(int(text))).timetuple()[:3])
    return None


def _with_decimal_point(text: str, notation: Notation) -> str:
    if marked := _MARKED_NUMBER.fullmatch(text):
        before, number, after = marked.groups()
        is_grouped = _GROUPED.fullmatch(number)
        if notation.has_decimal_comma if is_grouped else _IN_THOUSANDS.fullmatch(number):
            return before + number.translate(_SWAPPED_MARKS) + after
    return text


def _whole_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) > 2 else year + (2000 if year <= _LAST_SHORT_YEAR else 1900)


def _day(year: int, month: int, day: int) -> Date:
    # An old date may be Julian, with a leap day in every fourth year.
    has_leap_day = month == 2 and (isleap(year) or (year < 1900 and year % 4 == 0))
    if not (1 <= month <= 12 and 1 <= day <= (29 if has_leap_day else monthrange(2001, month)[1])):
        raise NoSuchDayError
    return _date(year, month, day, DAY)


def year_of(number: int) -> Date:
    return _date(number, 0, 0, YEAR)


def _date(year: int, month: int, day: int, precision: int) -> Date:
    return Date(f"{year:+05}-{month:02}-{day:02}T00:00:00Z", precision)


def _quantity(amount: Decimal, unit: str | None) -> Quantity:
    digits = f"{amount:+f}"
    return Quantity(digits.rstrip("0").rstrip(".") if "." in digits else digits, unit)


@lru_cache(maxsize=1 << 12)
def _unit_named(name: str) -> str | None:
    """`square metres`, `kg`, and DBpedia's `http://dbpedia.org/datatype/squareKilometre`."""
    words = relation_name(name)
    unit = next(filter(None, map(UNIT_BY_SPELLING.get, (name, words, words.lower()))), None)
    if unit is None and words.lower().startswith("us "):
        unit = UNIT_BY_SPELLING.get(words[3:])
    return next(iter(unit.ids), None) if unit else None


@lru_cache(maxsize=1 << 12)
def _unit_of_relation(relation: str) -> str | None:
    """`weight_kg` and `length (in feet)`. A `birthYear` counts no years."""
    words = relation_name(relation).translate(_BRACKETS).split()
    for name in (" ".join(words[-2:]), *words[-1:]):
        unit = UNIT_BY_SPELLING.get(name) or UNIT_BY_SPELLING.get(name.lower())
        if unit and unit.ids and unit.measure not in _MEASURES_OF_TIME and name != "in":
            return unit.ids[0]
    return None
