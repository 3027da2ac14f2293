"""Reading amounts in prose."""

import re
from collections.abc import Iterator
from heapq import merge
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from linked_wikitext.lang.en.abbreviations import CURRENCY_CODES
from linked_wikitext.lang.en.number_words import CARDINAL, CARDINALS, SCALES, cardinal_value
from linked_wikitext.lang.units import UNIT_BY_SPELLING
from linked_wikitext.lang.written import WrittenQuantity

_SCALES = SCALES | {"lakhs": 5, "lac": 5, "crores": 7, "mn": 6, "mln": 6, "bn": 9, "bln": 9}
_MONEY_SCALES = {"k": 3, "m": 6, "mm": 6, "mil": 6, "cr": 7, "b": 9, "bil": 9, "t": 12, "tn": 12}
"""These scales follow a currency sign, in any letter case. With no sign, `85m` is a length."""
_COUNT_SCALES = {"k": 3, "M": 6}
_CURRENCY = rf"(?:US|CA?|AU?)?\s?\$|(?:JP|CN)?¥|[€£₹]|\b(?:{CURRENCY_CODES}|Rs\.?)"
_UNIT = "|".join(
    re.escape(spelling).replace(r"\ ", r"[\s-]")
    for spelling in sorted(UNIT_BY_SPELLING, key=len, reverse=True)
    if spelling != "in"
)
# `in` is a unit only where the preposition cannot stand.
_INCHES = r"in(?=\s?[(),;.]|\s(?:tall|high|long|wide)\b)"
_FRACTIONS = {"1/2": "5", "1/4": "25", "3/4": "75", "1/8": "125", "3/8": "375", "5/8": "625"}
_FRACTIONS |= {"7/8": "875", "½": "5", "¼": "25", "¾": "75", "⅛": "125", "⅜": "375", "⅝": "625"}
_FRACTION = rf"(?:\s?(?=[^0-9])|[\s-](?=[0-9]))(?P<fraction>{'|'.join(_FRACTIONS)})"

_NUMBER = re.compile(
    rf"(?P<whole>[0-9](?:(?<![\w,:/][0-9])|(?<=\b(?:{CURRENCY_CODES})[0-9]))(?<![^s]\.[0-9])"
    r"(?:[0-9]{0,2}(?P<separator>[,\u00a0\u202f\u2009 '’])[0-9]{3}"
    r"(?:(?P=separator)[0-9]{3}){0,5}(?![0-9])"
    r"|[0-9]?(?:,[0-9]{2}){1,4},[0-9]{3}(?![0-9])|[0-9]{0,17}))"  # Grouped in lakhs: 5,12,384.
    rf"(?:\.(?P<decimals>[0-9]{{1,12}})|{_FRACTION})?(?![0-9]|[.,:/][0-9])"
    rf"(?:[\s-]?(?P<scale>(?ai:{'|'.join(_SCALES)}))\b)?"
)
_NUMBER_WORD = re.compile(rf" (?:{'|'.join(CARDINALS)}|half a|a (?:{'|'.join(SCALES)}|quarter))\b")
_SHORT_SCALE = re.compile(r"\s?([A-Za-z]{1,3})\b")
_UNIT_AFTER = re.compile(rf"(?:\s?-\s?|\s)?(?P<unit>{_UNIT}|{_INCHES})(?![\w/²³])")
_CURRENCY_BEFORE = re.compile(rf"(?P<unit>{_CURRENCY})\s?$")
_MINUS_BEFORE = re.compile(r"(?:−|(?<![^\s(])[-–]|(?<!or )\b(?:[Mm]inus|negative)\s)$")
_BELOW = re.compile(
    r"(?:\s\([^()]{1,20}\)|\))?\s(?:below|under)\s(?:(?:mean\s)?sea[\s-]level|zero)"
)
_MORE_INCHES = re.compile(r"\s(1[01]|[0-9])(\.[0-9])?\s?(?:inches|inch|in)\b")
_RANGE = re.compile(r"\s?[–—-]\s?|\s(?:to|and|or)\s")


class _Number(NamedTuple):
    start: int
    end: int
    whole: str
    decimals: str = ""
    power: int = 0


def find_quantities(text: str) -> Iterator[WrittenQuantity]:
    """Every amount in the text, in order and without overlap."""
    found: list[tuple[WrittenQuantity, int]] = []
    for number in merge(_in_digits(text), _in_words(text)):
        free_from = found[-1][0].end if found else 0
        if number.start >= free_from and (read := _read(text, number, free_from)):
            found.append(read)
    for index, ((first, power), (last, last_power)) in enumerate(pairwise(found)):
        if last.start - first.end <= len(" and ") and _RANGE.fullmatch(text, first.end, last.start):
            ends = _range(text, first, last, 0 if power else last_power)
            found[index : index + 2] = zip(ends, (power, last_power), strict=True)
    return (quantity for quantity, _ in found)


def _in_digits(text: str) -> Iterator[_Number]:
    for match in _NUMBER.finditer(text):
        whole = match["whole"].replace(match["separator"] or ",", "")
        decimals = match["decimals"] or _FRACTIONS.get(match["fraction"], "")
        yield _Number(
            *match.span(), whole, decimals, _SCALES.get((match["scale"] or "").lower(), 0)
        )


def _in_words(text: str) -> Iterator[_Number]:
    """`two million` and `five miles`. A small count or span of time would match only by chance."""
    for word in _NUMBER_WORD.finditer(text):
        if match := CARDINAL.match(text, word.start() + 1):
            amount, after = cardinal_value(match[0]), _UNIT_AFTER.match(text, match.end())
            measure = after and UNIT_BY_SPELLING[re.sub(r"[\s-]", " ", after["unit"])].measure
            if amount >= 100 or measure not in (None, "time", "years"):
                whole, _, decimals = f"{amount:f}".rstrip("0").partition(".")
                yield _Number(*match.span(), whole, decimals)


def _read(text: str, number: _Number, free_from: int) -> tuple[WrittenQuantity, int] | None:
    """The amount, with its sign and unit, and the power of ten that a word gave it."""
    start, end, whole, decimals, power = number
    unit, window = None, max(start - len("negative "), free_from)
    is_marked = not text[max(start - 2, 0) : start].rstrip()[-1:].islower() or text.endswith(
        ("Rs ", "Rs", "inus ", "negative "), 0, start
    )
    short = None if power else _SHORT_SCALE.match(text, end)
    if is_marked and (currency := _CURRENCY_BEFORE.search(text, window, start)):
        unit = UNIT_BY_SPELLING["".join(currency["unit"].split())]
        start = currency.start() + (1 if text[currency.start()].isspace() else 0)
        if short and short[1].lower() in _MONEY_SCALES:
            power, end = _MONEY_SCALES[short[1].lower()], short.end()
    elif short and short[0] in _COUNT_SCALES:
        power, end = _COUNT_SCALES[short[0]], short.end()
    elif after := _UNIT_AFTER.match(text, end):
        unit, end = UNIT_BY_SPELLING[re.sub(r"[\s-]", " ", after["unit"])], after.end()
    significant = (whole + decimals if decimals else whole.rstrip("0")).lstrip("0")
    places = -len(decimals) if decimals else len(whole.lstrip("0")) - len(significant)
    amount, step = float(f"{whole}.{decimals}e{power}"), 10.0 ** (places + power)
    # A dash between two amounts makes a range.
    is_range = free_from > 0 and start - free_from <= len(" -") and text[start - 1] != "−"
    if is_marked and not is_range and (minus := _MINUS_BEFORE.search(text, window, start)):
        amount, start = -amount, minus.start()
    elif unit and _BELOW.match(text, end):
        amount = -amount
    if unit is UNIT_BY_SPELLING["ft"] and (inches := _MORE_INCHES.match(text, end)):
        total = amount * 12 + float(inches[1] + (inches[2] or ""))
        step = 0.1 if inches[2] else 1
        return WrittenQuantity(start, inches.end(), total, step, 2, UNIT_BY_SPELLING["in"]), 0
    if text[end : end + 1].isalpha():
        return None
    return WrittenQuantity(start, end, amount, step, len(significant), unit), power


def _range(
    text: str, first: WrittenQuantity, last: WrittenQuantity, power: int
) -> tuple[WrittenQuantity, WrittenQuantity]:
    """The ends of `$30–35 million` share its currency and its multiplier."""
    scale = 10**power if first.amount * 10**power < last.amount else 1
    written = text[first.start : first.end]
    is_year = len(written) == 4 and written.isdigit()
    is_money = first.unit and not written[0].isdigit() and not first.unit.expression
    has_own_unit = first.unit and not (is_money and last.unit in (None, first.unit))
    if first.amount * scale >= last.amount or is_year or has_own_unit:
        return first, last
    return (
        replace(
            first,
            amount=first.amount * scale,
            step=first.step * scale,
            unit=first.unit or last.unit,
        ),
        replace(last, unit=first.unit) if is_money else last,
    )
