"""The words for an id: an entity's names, a literal's spellings and a relation's label."""

from decimal import Decimal

from linked_wikitext.core.facts import (
    CENTURY,
    DECADE,
    MILLENNIUM,
    NEW,
    REFLEXIVE,
    REVERSE,
    Date,
    Quantity,
    is_string_value,
    parse_literal,
    relation_parts,
)
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.lang.units import UNIT_BY_ID

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip


def names_of(kb: KnowledgeBase | None, identifier: str) -> tuple[str, ...]:
    """Every untokenised name of an entity or a literal, the usual one first. May be empty."""
    literal = parse_literal(identifier)
    if isinstance(literal, Date):
        return _date_spellings(literal)
    if isinstance(literal, Quantity):
        return _quantity_spellings(kb, literal)
    entity = kb.entity(identifier) if kb else None
    if entity is None:
        return (identifier[1:-1],) if is_string_value(identifier) else ()
    return entity.names or ((entity.title,) if entity.title else ())


def prose_names(kb: KnowledgeBase, identifier: str) -> tuple[str, ...]:
    """Return an id's names, with an amount as prose has it: `180 cm`, `$4.5 million`."""
    if not isinstance(quantity := parse_literal(identifier), Quantity):
        return names_of(kb, identifier)
    amount, unit = Decimal(quantity.amount).normalize(), UNIT_BY_ID.get(quantity.unit or "")
    numbers = [f"{amount:,f}"]
    for word, size in (("billion", 10**9), ("million", 10**6)):
        if abs(amount) >= size and len(numbers) == 1:
            numbers.append(f"{amount / size:,.1f}".removesuffix(".0") + f" {word}")
    if unit and unit.symbol and not unit.expression:  # A currency, or percent.
        form = (
            "{}%"
            if unit.symbol == "%"
            else unit.symbol + (" {}" if unit.symbol.isalpha() else "{}")
        )
        return (*map(form.format, numbers), numbers[0])
    names = unit.spellings if unit else names_of(kb, quantity.unit or "")
    plural = "s" if unit and amount != 1 else ""
    word = (unit and unit.symbol) or next((name + plural for name in names), "")
    return tuple(dict.fromkeys([*(f"{each} {word}".strip() for each in numbers), numbers[0]]))


def label_of(kb: KnowledgeBase | None, identifier: str) -> str:
    """The usual name of an entity, a literal or a relation, or the id itself when there is none."""
    if names := names_of(kb, identifier):
        return names[0]
    parts = relation_parts(identifier)
    is_named = parts != [identifier] and any(names_of(kb, part) for part in parts)
    return relation_label(kb, identifier) if is_named else identifier


def relation_label(kb: KnowledgeBase | None, relation: str) -> str:
    """`R:P176` as `reverse manufacturer`, and `P39:P580` as `position held: start time`."""
    if relation in (NEW, REFLEXIVE):
        return "new" if relation == NEW else "mentioned before"
    label = ": ".join(next(iter(names_of(kb, part)), part) for part in relation_parts(relation))
    return f"reverse {label}" if relation.startswith(REVERSE) else label


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 11 <= number % 100 <= 13 else suffix}"


def _date_spellings(date: Date) -> tuple[str, ...]:
    signed_year, month, day = date.parts
    number, era = abs(signed_year), " BC" if signed_year < 0 else ""
    if date.precision == DECADE:
        return (f"{number // 10 * 10}s{era}",)
    if date.precision == CENTURY:
        return (f"{ordinal((number + 99) // 100)} century{era}",)
    if date.precision == MILLENNIUM:
        return (f"{ordinal((number + 999) // 1000)} millennium{era}",)
    year = f"{number}{era}"
    if not 1 <= month <= 12:
        return (year,)
    name = MONTHS[month - 1]
    if not day:
        return (f"{name} {year}", year)
    return (f"{day} {name} {year}", f"{name} {day}, {year}", f"{name} {year}", year)


def _quantity_spellings(kb: KnowledgeBase | None, quantity: Quantity) -> tuple[str, ...]:
    amount = Decimal(quantity.amount).normalize()
    numbers = dict.fromkeys((f"{amount:,f}", f"{amount:f}"))
    unit = kb.entity(quantity.unit) if kb and quantity.unit else None
    words = dict.fromkeys((*unit.names[:1], *unit.symbols)) if unit else {}
    if not unit and (listed := UNIT_BY_ID.get(quantity.unit or "")):  # As in a user's graph.
        words = dict.fromkeys(filter(None, (listed.symbol or listed.spellings[0],)))
    return (*(f"{number} {word}" for word in words for number in numbers), *numbers)
