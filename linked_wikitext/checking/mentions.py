"""A record with the dates, amounts and names that match nothing in the graph."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from linked_wikitext.core.corpus import Annotation, Record, to_record
from linked_wikitext.core.document import Document, Span
from linked_wikitext.core.facts import NEW, Date, Quantity
from linked_wikitext.lang.en.name_runs import MAX_NAME_TOKENS, capitals_of
from linked_wikitext.lang.en.values import written_values
from linked_wikitext.lang.en.word_lists import (
    CALENDAR_WORDS,
    GENERIC_NAME_WORDS,
    TITLES,
    is_content_word,
)
from linked_wikitext.lang.units import UNITS, convert
from linked_wikitext.lang.written import WrittenDate, WrittenQuantity
from linked_wikitext.mentions.vocabulary import is_verb

Written = WrittenDate | WrittenQuantity

_NO_NAMES = GENERIC_NAME_WORDS | TITLES | CALENDAR_WORDS


class AllMentions(NamedTuple):
    record: Record
    values: dict[Span, list[Written]]
    """These are the readings of each mention that is a value. `1500` is a year or an amount."""


def all_mentions(document: Document, annotations: tuple[Annotation, ...]) -> AllMentions:
    visible, taken = document.visible(), bytearray(len(document.tokens))
    readings: dict[Span, list[Written]] = defaultdict(list)
    for span, written in written_values(visible):
        readings[span].append(written)
    found = []

    def add(mention: Annotation) -> None:
        start, end = mention.span
        if not any(taken[start:end]):
            taken[start:end] = b"\1" * (end - start)
            found.append(mention)

    for each in annotations:
        add(each)
    for span in sorted(readings, key=lambda span: (span[0] - span[1], span)):
        identifier = literal_id(readings[span][0])
        add(Annotation(span, identifier, "KG", (NEW,), (identifier,)))
    for span in list(_outside_names(visible, taken)):
        identifier = f'"{visible.name_of(*span)}"'
        add(Annotation(span, identifier, "NEL", (NEW,), (identifier,)))

    found.sort(key=lambda each: each.span)
    record = to_record(document, found)
    pairs = zip(found, record.annotations, strict=True)
    return AllMentions(record, {b.span: readings[a.span] for a, b in pairs if a.span in readings})


def literal_id(written: Written) -> str:
    if isinstance(written, WrittenQuantity):
        amount, unit = written.amount, written.unit
        if unit and not unit.ids:  # Wikidata has no item for it, so another of its measure serves.
            listed = next(each for each in UNITS if each.ids and each.measure == unit.measure)
            amount, unit = convert(amount, unit, listed), listed
        return Quantity(f"{Decimal(f'{amount:.15g}'):f}", unit.ids[0] if unit else None).id
    year, month, day = written.readings[0]
    return Date(f"{year:+05}-{month:02}-{day:02}T00:00:00Z", written.precision).id


def _outside_names(document: Document, taken: bytearray) -> Iterator[Span]:
    """Yield each free run of capitals, unless it only goes on from a name that is known."""
    capitals = capitals_of(document)
    for start, end in (piece for run in capitals.runs(taken) for piece in run):
        is_plain = _NO_NAMES.issuperset(document.tokens[start:end])
        is_part = capitals.is_bound((start, end)) or (
            taken[start - 1] and not capitals.opens(start)
        )
        after = (*document.tokens[end : end + 1], ".")[0]
        is_modifier = is_content_word(after) and not is_verb(after)
        if not (is_plain or is_part or is_modifier or capitals.may_be_plain_word((start, end))):
            yield start, min(end, start + MAX_NAME_TOKENS)
