"""How a written date or amount stands to one of the graph."""

from collections.abc import Iterator
from enum import Enum
from math import isclose

from linked_wikitext.checking.mentions import Written
from linked_wikitext.core.facts import YEAR, Date, Quantity, parse_literal
from linked_wikitext.lang.units import UNIT_BY_ID, UNITS
from linked_wikitext.lang.written import WrittenDate, WrittenQuantity

_MEASURING_ERROR = 0.02
_UNSAID_SCALES = (1, 1e2, 1e-2, 1e3, 1e-3, 1e6, 1e-6, 1e9, 1e-9)
"""A column with no unit may count thousands or millions, or give a percentage as a share."""


class Agreement(Enum):
    SAME = "the graph says as much as the text"
    COMPATIBLE = "both could be true"
    DIFFERENT = "they cannot both be true"


def compare(written: Written, identifier: str, years_apart: int = 0) -> Agreement:
    """Two dates are compatible if they lie up to `years_apart` calendar years apart."""
    value = parse_literal(identifier)
    if isinstance(written, WrittenDate) and isinstance(value, Date):
        return _of_dates(written, value, years_apart)
    if isinstance(written, WrittenQuantity) and isinstance(value, Quantity):
        return _of_amounts(written, value)
    return Agreement.COMPATIBLE


def _of_dates(written: WrittenDate, date: Date, years_apart: int) -> Agreement:
    if written.agrees_with(date):
        return Agreement.SAME
    coarser = WrittenDate(0, 0, min(written.precision, date.precision), written.readings)
    is_close = years_apart and abs(written.readings[0][0] - date.parts[0]) <= years_apart
    # The first of January often stands in for a year whose day is not known.
    is_of_year = date.parts[1:] == (1, 1) and written.readings[0][0] == date.parts[0]
    if coarser.agrees_with(date, old_style=True) or is_close or is_of_year or date.precision < YEAR:
        return Agreement.COMPATIBLE
    return Agreement.DIFFERENT


def _of_amounts(written: WrittenQuantity, quantity: Quantity) -> Agreement:
    amount, unit = float(quantity.amount), UNIT_BY_ID.get(quantity.unit or "")
    is_unlisted = quantity.unit and not unit
    if is_unlisted or (unit and written.unit and unit.measure != written.unit.measure):
        return Agreement.COMPATIBLE
    low, high = written.bounds(unit)
    if low <= amount <= high:
        return Agreement.SAME
    for low, high in _possible_ranges(written, quantity):
        if low <= amount <= high or isclose(amount, (low + high) / 2, rel_tol=_MEASURING_ERROR):
            return Agreement.COMPATIBLE
    return Agreement.DIFFERENT


def _possible_ranges(written: WrittenQuantity, quantity: Quantity) -> Iterator[tuple[float, float]]:
    """Where the text or the graph gives no unit, any unit of the other's measure may be meant."""
    unit = UNIT_BY_ID.get(quantity.unit or "")
    low, high = written.bounds(unit)
    if unit and written.unit:
        yield low, high
        return
    yield from ((low * scale, high * scale) for scale in _UNSAID_SCALES)
    known = unit or written.unit
    for other in (each for each in UNITS if known and each.measure == known.measure):
        if written.unit:
            yield written.bounds(other)
        else:
            yield WrittenQuantity(0, 0, written.amount, written.step, 0, other).bounds(unit)
