"""Reading amounts in prose."""

import re
from collections.abc import Iterator

from linked_wikitext.lang.units import UNIT_BY_SPELLING
from linked_wikitext.lang.written import WrittenQuantity

_SCALES = {
    "thousand": 3,
    "lakh": 5,
    "million": 6,
    "crore": 7,
    "billion": 9,
    "bn": 9,
    "trillion": 12,
}
_CURRENCY = r"(?:US|CA?|AU?)?\s?\$|(?:JP|CN)?¥|[€£₹]|\b(?:USD|EUR|GBP|JPY|CHF|RMB)"
_UNIT = "|".join(
    re.escape(spelling).replace(r"\ ", r"[\s-]")
    for spelling in sorted(UNIT_BY_SPELLING, key=len, reverse=True)
    if spelling != "in"
)
# `in` is a unit only where the preposition cannot stand.
_INCHES = r"in(?=\s?[(),;.]|\s(?:tall|high|long|wide)\b)"

_NUMBER = re.compile(
    r"(?P<whole>[0-9](?<![\w.,:/][0-9])"
    r"(?:[0-9]{0,2}(?P<separator>[,\u00a0\u202f\u2009 ])[0-9]{3}"
    r"(?:(?P=separator)[0-9]{3}){0,5}(?![0-9])|[0-9]{0,17}))"
    r"(?:\.(?P<decimals>[0-9]{1,12}))?(?![0-9]|[.,:/][0-9])"
    rf"(?:[\s-]?(?P<scale>{'|'.join(_SCALES)})\b)?"
)
_UNIT_AFTER = re.compile(rf"(?:\s?-\s?|\s)?(?P<unit>{_UNIT}|{_INCHES})(?![\w/²³])")
_CURRENCY_BEFORE = re.compile(rf"(?P<unit>{_CURRENCY})\s?$")
_MINUS_BEFORE = re.compile(r"(?:−|(?<![^\s(])-)$")
_MORE_INCHES = re.compile(r"\s(1[01]|[0-9])(\.[0-9])?\s?(?:inches|inch|in)\b")


def find_quantities(text: str) -> Iterator[WrittenQuantity]:
    """Every amount in the text, in order and without overlap."""
    free_from = 0
    for match in _NUMBER.finditer(text):
        if match.start() >= free_from and (quantity := _read(match)):
            free_from = quantity.end
            yield quantity


def _read(match: re.Match[str]) -> WrittenQuantity | None:
    text, (start, end) = match.string, match.span()
    whole = match["whole"].replace(match["separator"] or ",", "")
    decimals = match["decimals"] or ""
    significant = (whole + decimals if decimals else whole.rstrip("0")).lstrip("0")
    places = -len(decimals) if decimals else len(whole.lstrip("0")) - len(significant)
    power = _SCALES.get(match["scale"], 0)
    amount, step = float(f"{whole}.{decimals}e{power}"), 10.0 ** (places + power)
    unit, window = None, max(start - 6, 0)
    is_marked = not text[max(start - 2, 0) : start].rstrip()[-1:].islower()
    if is_marked and (currency := _CURRENCY_BEFORE.search(text, window, start)):
        unit = UNIT_BY_SPELLING["".join(currency["unit"].split())]
        start = currency.start() + text[currency.start()].isspace()
    elif after := _UNIT_AFTER.match(text, end):
        unit, end = UNIT_BY_SPELLING[re.sub(r"[\s-]", " ", after["unit"])], after.end()
    if is_marked and (minus := _MINUS_BEFORE.search(text, window, start)):
        amount, start = -amount, minus.start()
    if unit is UNIT_BY_SPELLING["ft"] and (inches := _MORE_INCHES.match(text, end)):
        total = amount * 12 + float(inches[1] + (inches[2] or ""))
        step = 0.1 if inches[2] else 1
        return WrittenQuantity(start, inches.end(), total, step, 2, UNIT_BY_SPELLING["in"])
    if text[end : end + 1].isalpha():
        return None
    return WrittenQuantity(start, end, amount, step, len(significant), unit)
