"""Choosing the fact behind a date. The vaguer the date, the more support it needs."""

from collections.abc import Iterator

from linked_wikitext.core.facts import DAY, MONTH, YEAR, Date, is_qualifier
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.expansion.context import Context
from linked_wikitext.expansion.local_graph import LocalGraph
from linked_wikitext.expansion.value_index import YEARS
from linked_wikitext.expansion.value_match import ValueMatch
from linked_wikitext.lang.written import WrittenDate
from linked_wikitext.matching.cues import LIFE_WORDS, cue_words, points_to
from linked_wikitext.util.words import words

_ByYear = dict[int, list[tuple[str, Date]]]

_RECENT_TOKENS = 30
_VAGUE_BEGINNINGS = words("began started")
_PERIOD_CUE_TOKENS = 4
_OLD_STYLE = words("o.s. julian style")
# These point to a fact only from right before the date.
_PREPOSITION_CUES = words("since from between until")
# In `the end of the 1950s`, nothing ends but the decade.
_PERIOD_PARTS = words("beginning end start")


def date_matches(
    written: WrittenDate, context: Context, local: LocalGraph, graph: Graph
) -> Iterator[ValueMatch]:
    """Yield the matches, nearest parent first. Only a full date may come from a distant one."""
    is_full = written.precision == DAY
    old_style = is_full and not _OLD_STYLE.isdisjoint(context.around())
    year, reach = written.readings[0][0], 1 if written.precision >= YEAR else 100
    goes_far = is_full or graph.policy.reaches_far
    distant = local.values.holders(YEARS, year - reach, year + reach) if goes_far else ()
    for parent, end in context.parents(local, distant):
        if not (by_year := _dates_by_year(graph, parent)):
            continue
        for relation, date in _dates_near(by_year, written):
            if written.agrees_with(date, old_style):
                cued = _is_cued(written, context, relation, parent, end, graph)
                objection = (
                    None if cued else _objection(written, context, relation, parent, end, graph)
                )
                span = (context.start, context.end)
                yield ValueMatch(span, date.id, relation, parent, cued, objection)


def _is_cued(
    written: WrittenDate, context: Context, relation: str, parent: str, end: int, graph: Graph
) -> bool:
    schema = graph.schema
    if (relations := context.bracket_relations(parent, end, schema)) is not None:
        return relation in relations
    cues, before = cue_words(graph, relation), context.before(2)
    if relation in schema.life_events:
        event = context.event()
        return event in cues if event else not cues.isdisjoint(context.words_about(parent))
    if (
        relation in schema.openings
        and parent == context.subject
        and before in (("is", "a"), ("is", "an"), ("was", "a"), ("was", "an"))
    ):
        return True
    if context.closes_range:
        return relation in schema.closings and context.in_sentence(end)
    if (
        relation in schema.occurrences
        and written.precision >= YEAR
        and context.adjoins(parent, end)
    ):
        return True
    is_close = context.in_sentence(end)
    if not cues.isdisjoint(_PREPOSITION_CUES.intersection(before[-1:])):
        return is_close or parent == context.subject
    is_period = written.precision < YEAR
    around = (
        context.words_about(parent, _PERIOD_CUE_TOKENS)
        if is_period
        else context.words_about(parent)
    )
    if is_period or before[-1:] == ("of",):
        around -= _PERIOD_PARTS
    if relation == schema.inception_relation and not is_close:
        around -= _VAGUE_BEGINNINGS
    return points_to(graph, relation, around - _PREPOSITION_CUES)


def _objection(
    written: WrittenDate, context: Context, relation: str, parent: str, end: int, graph: Graph
) -> str | None:
    """The rule against a fact that no word points to."""
    event, schema = context.event(), graph.schema
    if event and schema.life_events and (relation in schema.life_events or event in LIFE_WORDS):
        return f"the sentence is about another fact ({event})"
    if not graph.policy.needs_cue and (
        context.in_sentence(end) or context.is_near(end) or parent == context.subject
    ):
        return None
    is_statement = not is_qualifier(relation)
    if written.precision == DAY:
        if parent == context.subject or (context.in_sentence(end) and is_statement):
            return None
        if context.start - end <= _RECENT_TOKENS and is_statement:
            return None
    if written.precision == MONTH and context.in_sentence(end) and relation in schema.occurrences:
        return None
    return "no word points to the fact"


def _dates_near(by_year: _ByYear, written: WrittenDate) -> list[tuple[str, Date]]:
    if written.precision < YEAR:
        return [fact for facts in by_year.values() for fact in facts]
    year = written.readings[0][0]
    # A Julian date and its Gregorian twin may fall in different years.
    years = (year, year - 1, year + 1) if written.precision == DAY else (year,)
    return [fact for near in years for fact in by_year.get(near, ())]


@memoised
def _dates_by_year(graph: Graph, identifier: str) -> _ByYear:
    entity = graph.kb.entity(identifier)
    by_year: _ByYear = {}
    for relation, date in sorted(entity.dates if entity else (), key=lambda f: -f[1].precision):
        by_year.setdefault(date.parts[0], []).append((relation, date))
    return by_year
