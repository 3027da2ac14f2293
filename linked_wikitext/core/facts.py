"""A graph's entities and values, and the ids that the corpus gives to literals and relations."""

import re
from decimal import Decimal
from typing import Literal

from msgspec import Struct

NEW = "@@NEW@@"
REFLEXIVE = "@@REFLEXIVE@@"
REVERSE = "R:"

DAY, MONTH, YEAR, DECADE, CENTURY, MILLENNIUM = 11, 10, 9, 8, 7, 6
ENTITY_URL = "http://www.wikidata.org/entity/"

Kind = Literal["entity", "date", "quantity"]

_QUALIFIER = re.compile(r"P[0-9]+:P[0-9]+")
_DATE_ID = re.compile(r"T::(\d+)::([+-]\d+-\d\d-\d\dT.*)")
_QUANTITY_ID = re.compile(r"V::([+-]?\d+(?:\.\d+)?)::(?:1|.*/(Q\d+))")


class Date(Struct, frozen=True, array_like=True, gc=False):
    """A Wikidata time. Month and day may be 0, and year -44 is 44 BC, so it is no `datetime`."""

    time: str
    precision: int
    julian: bool = False

    @property
    def id(self) -> str:
        return f"T::{self.precision}::{self.time}"

    @property
    def parts(self) -> tuple[int, int, int]:
        """Year, month and day, with 0 for those finer than the precision."""
        year, month, day = self.time.partition("T")[0].rsplit("-", 2)
        return (
            int(year),
            int(month) if self.precision >= MONTH else 0,
            int(day) if self.precision >= DAY else 0,
        )


class Quantity(Struct, frozen=True, array_like=True, gc=False):
    amount: str
    """A decimal number, as Wikidata writes it."""
    unit: str | None = None
    """The unit's item in Wikidata, whatever the graph."""

    @property
    def id(self) -> str:
        whole, _, decimals = f"{Decimal(self.amount):f}".partition(".")
        # At least four decimals, as in the 2019 files, and more where four would merge two values.
        amount = f"{whole}.{decimals.rstrip('0'):0<4}"
        return f"V::{amount}::{ENTITY_URL + self.unit if self.unit else 1}"


class Entity(Struct, frozen=True, gc=False):
    """An item or a property. A relation is `P19`, or `P39:P580` for a qualifier."""

    id: str
    names: tuple[str, ...] = ()
    """The English label, then its aliases, without repeats."""
    title: str | None = None
    """Its English Wikipedia article."""
    sitelinks: int = 0
    edges: tuple[tuple[str, str], ...] = ()
    """Distinct (relation, item id) pairs. The tail is never a property, a lexeme or itself."""
    dates: tuple[tuple[str, Date], ...] = ()
    quantities: tuple[tuple[str, Quantity], ...] = ()
    symbols: tuple[str, ...] = ()
    """A unit's English symbols (P5061)."""
    description: str | None = None
    current: tuple[tuple[str, str], ...] = ()
    """Where some values of a relation outrank its others, these are its (relation, id) pairs that
    do: the preferred ones, or else those that have not ended, or else the latest."""
    ended: tuple[tuple[str, str], ...] = ()
    """These (relation, id) pairs have an end time."""

    @property
    def label(self) -> str:
        return self.names[0] if self.names else self.title or self.id

    def literal_edges(self) -> list[tuple[str, str]]:
        """Distinct (relation, literal id) pairs: the dates, then the quantities."""
        facts: tuple[tuple[str, Date | Quantity], ...] = (*self.dates, *self.quantities)
        return list(dict.fromkeys([(relation, value.id) for relation, value in facts]))

    def tails(self, relation: str) -> list[str]:
        return [tail for name, tail in self.edges if name == relation]


def relation_parts(relation: str) -> list[str]:
    """The properties in a relation: two in `P39:P580`, and one in any other, even an IRI."""
    forward = relation.removeprefix(REVERSE)
    return forward.split(":") if is_qualifier(forward) else [forward]


def is_qualifier(relation: str) -> bool:
    return ":" in relation and _QUALIFIER.fullmatch(relation) is not None


def kind_of(identifier: str) -> Kind:
    if identifier.startswith("T::"):
        return "date"
    return "quantity" if identifier.startswith("V::") else "entity"


def is_string_value(identifier: str) -> bool:
    """A short text in a user's graph is an entity whose id is that text in quotes."""
    return len(identifier) > 2 and identifier[0] == identifier[-1] == '"'


def parse_literal(identifier: str) -> Date | Quantity | None:
    """The value behind a literal id, or None for any other id. Ids do not carry the calendar."""
    if match := _DATE_ID.fullmatch(identifier):
        return Date(match[2], int(match[1]))
    if match := _QUANTITY_ID.fullmatch(identifier):
        return Quantity(match[1], match[2])
    return None
