"""Choosing the fact behind an amount. The rounder the number, the more support it needs."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import itemgetter

from linked_wikitext.core.document import Document, Span
from linked_wikitext.core.facts import Quantity
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.core.spans import token_span
from linked_wikitext.expansion.context import Context
from linked_wikitext.expansion.local_graph import LocalGraph
from linked_wikitext.expansion.value_index import YEARS, ValueIndex
from linked_wikitext.expansion.value_match import ValueMatch
from linked_wikitext.lang.units import UNIT_BY_ID
from linked_wikitext.lang.written import WrittenQuantity
from linked_wikitext.matching.cues import points_to

_Facts = list[tuple[float, str, Quantity]]
_AMOUNT = itemgetter(0)

_DISTINCT_DIGITS = 4
_CUE_TOKENS = 8
_SMALL_NUMBER = 100
_LATEST_YEAR = 2100
_UNLISTED_UNIT = "unlisted"
_FAR = "its entity is neither nearby nor the subject"
_CROWDED_MEASURES = ("percent", "years")


def quantity_matches(
    written: WrittenQuantity,
    context: Context,
    local: LocalGraph,
    graph: Graph,
    document: Document,
) -> Iterator[ValueMatch]:
    """Yield the matches, nearest parent first, and of a parent's values the closest first."""
    span = (context.start, context.end)
    could_be_year = (
        written.unit is None
        and document.tokens[span[0]].isdigit()
        and written.amount <= _LATEST_YEAR
    )
    is_distinct = written.digits >= _DISTINCT_DIGITS and not could_be_year
    distant = _holders(written, local.values) if is_distinct or graph.policy.reaches_far else ()
    for parent, end in context.parents(local, distant):
        if not _quantities_by_measure(graph, parent):
            continue
        for relation, quantity, whole in _agreeing(written, span, parent, graph, document):
            has_unit = written.unit is not None or whole != span
            # `In 1950 the population rose`: a likely year needs its cue right beside it.
            cued = points_to(graph, relation, context.around(3 if could_be_year else _CUE_TOKENS))
            objection = None
            if not graph.policy.needs_cue and float(quantity.amount) == written.amount:
                is_plain = is_distinct or has_unit or cued or context.in_sentence(end)
                objection = None if is_plain or context.is_near(end) else _FAR
            elif not has_unit and abs(written.amount) < _SMALL_NUMBER and written.step >= 1:
                objection = "is a bare small number"
            elif not (parent == context.subject or context.in_sentence(end) or cued):
                objection = _FAR
            elif not (cued or is_distinct or (has_unit and _is_telling(written))):
                objection = "no word says what the number measures"
            elif float(quantity.amount) != written.amount and (
                could_be_year or _is_too_round(written)
            ):
                objection = "is too round to single out this value"
            yield ValueMatch(whole, quantity.id, relation, parent, cued, objection)


def _holders(written: WrittenQuantity, values: ValueIndex) -> Iterator[str]:
    """The entities that may have this amount, converted or as it is written."""
    for scale in (each for each in values.scales() if each != YEARS):
        unit = UNIT_BY_ID.get(scale or "")
        converts = unit and written.unit and unit.measure == written.unit.measure
        yield from values.holders(scale, *written.bounds(unit if converts else None))


def _is_telling(written: WrittenQuantity) -> bool:
    """Whether the digits and the unit together make chance unlikely."""
    return written.digits > 1 and not (written.unit and written.unit.measure in _CROWDED_MEASURES)


def _is_too_round(written: WrittenQuantity) -> bool:
    """One digit may stand for a rounded length or area, but for no count, share or price."""
    converts = (
        written.unit and written.unit.expression and written.unit.measure not in _CROWDED_MEASURES
    )
    return written.digits == 1 and not converts


def _agreeing(
    written: WrittenQuantity, span: Span, parent: str, graph: Graph, document: Document
) -> Iterator[tuple[str, Quantity, Span]]:
    by_measure = _quantities_by_measure(graph, parent)
    for unit, facts in by_measure.get(written.unit.measure if written.unit else None, {}).items():
        for relation, quantity in _within(facts, *written.bounds(UNIT_BY_ID.get(unit or ""))):
            yield relation, quantity, span
    if not graph.policy.needs_unit:
        for measure, by_unit in by_measure.items():
            if (measure is None) != (written.unit is None):
                for facts in by_unit.values():
                    for relation, quantity in _within(facts, *written.bounds(None)):
                        yield relation, quantity, span
    for unit, facts in by_measure.get(_UNLISTED_UNIT, {}).items() if written.unit is None else ():
        for relation, quantity in _within(facts, *written.bounds(None)):
            entity = graph.kb.entity(unit or "")
            end = written.end_with_unit(document.text, entity) if entity else None
            if end and (whole := token_span(document, written.start, end)):
                yield relation, quantity, whole


def _within(facts: _Facts, low: float, high: float) -> list[tuple[str, Quantity]]:
    """The facts between two amounts, those nearest the middle first."""
    first = bisect_left(facts, low, key=_AMOUNT)
    found = facts[first : bisect_right(facts, high, first, key=_AMOUNT)]
    found.sort(key=lambda fact: abs(fact[0] - (low + high) / 2))
    return [(relation, quantity) for _, relation, quantity in found]


@memoised
def _quantities_by_measure(
    graph: Graph, identifier: str
) -> dict[str | None, dict[str | None, _Facts]]:
    """An entity's quantities by measure and then by unit, in rising order."""
    entity = graph.kb.entity(identifier)
    facts = [
        (float(value.amount), name, value) for name, value in (entity.quantities if entity else ())
    ]
    by_measure: dict[str | None, dict[str | None, _Facts]] = {}
    for fact in sorted(facts, key=_AMOUNT):
        unit_id = fact[2].unit
        unit = UNIT_BY_ID.get(unit_id or "")
        measure = unit.measure if unit else _UNLISTED_UNIT if unit_id else None
        by_measure.setdefault(measure, {}).setdefault(unit_id, []).append(fact)
    return by_measure
