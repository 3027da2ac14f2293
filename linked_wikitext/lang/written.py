"""Dates and amounts as a text gives them, and whether a fact says as much."""

from msgspec import Struct

from linked_wikitext.core.facts import DAY, DECADE, MONTH, YEAR, Date, Entity
from linked_wikitext.lang.units import Unit, convert

Day = tuple[int, int, int]


class WrittenDate(Struct, frozen=True, gc=False):
    """A date at some characters of a text. `01/02/2024` has two readings, most dates one."""

    start: int
    end: int
    precision: int
    readings: tuple[Day, ...]
    """(year, month, day), 0 where unsaid. A decade or century is given by a year in it."""

    def agrees_with(self, fact: Date, old_style: bool = False) -> bool:
        """Whether the fact says this much. `old_style` admits a Gregorian fact's Julian day."""
        if fact.precision < self.precision:
            return False
        parts = fact.parts
        if self.precision < DAY:
            return any(
                _period(day, self.precision) == _period(parts, self.precision)
                for day in self.readings
            )
        if parts in self.readings:
            return True
        return (fact.julian or old_style) and any(
            _day_number(day, not fact.julian) == _day_number(parts, fact.julian)
            for day in self.readings
        )


class WrittenQuantity(Struct, frozen=True, gc=False):
    """An amount at some characters of a text."""

    start: int
    end: int
    amount: float
    step: float
    """The place of its last significant digit: 10 for `150`, 0.1 for `3.2`."""
    digits: int
    """How many digits are significant."""
    unit: Unit | None

    def bounds(self, unit: Unit | None) -> tuple[float, float]:
        """The least and the most that round to this amount, in another unit of its measure."""
        # `100` is not what anyone writes for 140, although it has one significant digit.
        reach = min(self.step / 2, max(abs(self.amount) * 0.05, min(self.step, 1) / 2)) * (1 + 1e-9)
        low, high = self.amount - reach, self.amount + reach
        if self.unit is None or unit is None:
            return low, high
        return convert(low, self.unit, unit), convert(high, self.unit, unit)

    def end_with_unit(self, text: str, unit: Entity) -> int | None:
        """Where the amount ends if this unit, which our table lacks, is named after it."""
        for name in sorted((*unit.names, *unit.symbols), key=len, reverse=True):
            for written in (f" {name}s", f" {name}"):
                end = self.end + len(written)
                if text.startswith(written, self.end) and not text[end : end + 1].isalnum():
                    return end
        return None


def _period(day: Day, precision: int) -> tuple[int, int]:
    year, month, _ = day
    if precision >= YEAR:
        return year, month if precision == MONTH else 0
    return (abs(year) // 10 if precision == DECADE else (abs(year) + 99) // 100), year < 0


def _day_number(day: Day, julian: bool) -> int:
    """Days since a fixed day, in either calendar. The year before 1 is -1."""
    year, month, day_of_month = day
    if year < 0:
        year += 1
    if month < 3:  # The count begins its years in March, so that a leap day ends one.
        year -= 1
    leap_days = year // 4 + (-2 if julian else year // 400 - year // 100)
    return 365 * year + leap_days + (153 * ((month + 9) % 12) + 2) // 5 + day_of_month
