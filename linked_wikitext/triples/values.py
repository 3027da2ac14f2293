"""The date or the amount that a triple's object spells, if it spells one."""

import re
from decimal import Decimal
from functools import lru_cache

from linked_wikitext.core.facts import DAY, MONTH, YEAR, Date, Quantity
from linked_wikitext.lang.language import ENGLISH
from linked_wikitext.lang.units import UNIT_BY_SPELLING
from linked_wikitext.lang.written import WrittenDate
from linked_wikitext.triples.naming import relation_name

_LONGEST_VALUE = 80
_PLAIN_NUMBER = re.compile(
    r"(?P<number>[+-]?(?:(?:0|[1-9][0-9]{0,29})(?:\.[0-9]{1,30}|,[0-9]{1,2})?|\.[0-9]{1,30})"
    r"(?:[eE][+-]?[0-9]{1,2})?)(?: ?\((?P<unit>[^()]+)\))?"
)
_ISO_DATE = re.compile(
    r"(-?[0-9]{4})(?:-(0[1-9]|1[0-2])(?:-(0[1-9]|[12][0-9]|3[01])(?:[T ][0-9:.]{5,})?)?)?"
    r"(?:Z|[+-][0-9]{2}:[0-9]{2})?"
)
_BRACKETS = str.maketrans("", "", "()")
_MEASURES_OF_TIME = ("time", "years")


class AmbiguousDateError(Exception):
    """`01/02/2024` is one day in one country, and another in the next."""


def value_of(text: str, datatype: str, relation: str) -> Date | Quantity | None:
    """A unit may stand in the text, as the datatype, or at the end of the relation's name."""
    if len(text) > _LONGEST_VALUE or not any(map(str.isdigit, text)):
        return None
    if (iso := _ISO_DATE.fullmatch(text)) and (iso[2] or datatype.endswith("gYear")):
        year, month, day = (int(part or 0) for part in iso.groups())
        return _date(year, month, day, DAY if day else MONTH if month else YEAR)
    if plain := _PLAIN_NUMBER.fullmatch(text):
        unit = _unit_named(plain["unit"] or datatype) or _unit_of_relation(relation)
        return _quantity(Decimal(plain["number"].replace(",", ".")), unit)
    if "_" in text or (text[0] == "0" and text.isdigit()):
        return None
    written = ENGLISH.sole_value(text.translate(_BRACKETS))
    if isinstance(written, WrittenDate):
        if len(set(written.readings)) > 1:
            raise AmbiguousDateError
        return _date(*written.readings[0], written.precision)
    if written is None:
        return None
    own_unit = next(iter(written.unit.ids), None) if written.unit else _unit_of_relation(relation)
    return _quantity(Decimal(repr(written.amount)), own_unit)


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
