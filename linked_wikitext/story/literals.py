"""Choosing the fact behind a date or an amount. The vaguer the number, the more support it needs."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from linked_wikitext.document import Document, Span
from linked_wikitext.facts import DAY, MONTH, YEAR, Date, Quantity
from linked_wikitext.knowledge import KnowledgeBase
from linked_wikitext.matching.cues import CLOSINGS, EVENT_WORDS, LIFE_EVENTS, OPENINGS, cue_words
from linked_wikitext.matching.dates import WrittenDate
from linked_wikitext.matching.quantities import WrittenQuantity
from linked_wikitext.matching.spans import token_span
from linked_wikitext.matching.units import UNIT_BY_ID
from linked_wikitext.story.local_graph import LocalGraph
from linked_wikitext.text.english import QUOTES, words

NEARBY_TOKENS = 25
_CUE_TOKENS = 14
_DASHES = words("– — - to")
_OLD_STYLE = words("O.S. Julian Style")
_DISTINCT_DIGITS = 4


@dataclass(frozen=True, slots=True)
class Finding:
    """A fact that agrees with the text, and the rule against it, if there is one."""

    span: Span
    id: str
    relation: str
    parent: str
    objection: str | None
    cued: bool = False


class LiteralJudge:
    """Weighs the facts of the entities mentioned so far against one written value."""

    def __init__(self, document: Document, kb: KnowledgeBase, local: LocalGraph) -> None:
        self._document = document
        self._tokens = document.tokens
        self._kb = kb
        self._local = local

    def dates(self, written: WrittenDate, span: Span) -> Iterator[Finding]:
        """Nearest parent first. A full date may come from any parent."""
        sentence = self._sentence(span[0])
        is_full = written.precision == DAY
        old_style = is_full and not _OLD_STYLE.isdisjoint(self._tokens[slice(*sentence)])
        year = written.readings[0][0]
        for parent, end in self._parents(span[0], sentence, distant_too=is_full):
            for relation, date in _dates_near(self._kb, parent, year, written.precision):
                if written.agrees_with(date, old_style):
                    cued = self._is_cued(relation, parent, end, span, sentence)
                    objection = self._date_objection(written, relation, cued, end, span, sentence)
                    yield Finding(span, date.id, relation, parent, objection, cued)

    def quantities(self, written: WrittenQuantity, span: Span) -> Iterator[Finding]:
        """Nearest parent first, and of a parent's values the closest first."""
        sentence = self._sentence(span[0])
        is_distinct = written.digits >= _DISTINCT_DIGITS and not self._could_be_year(written, span)
        for parent, end in self._parents(span[0], sentence, distant_too=is_distinct):
            for relation, quantity, whole in self._agreeing(written, span, parent):
                cued = self._has_cue(relation, span, sentence)
                is_close = parent == self._document.id or end > sentence[0]
                objection = None
                if not (is_close or (is_distinct and cued)):
                    objection = "its entity is neither nearby nor the subject"
                elif not cued and not self._speaks_for_itself(written, is_distinct, whole != span):
                    objection = "no word says what the number measures"
                elif written.unit is None and whole == span and abs(written.amount) < 100:
                    objection = "is a bare small number"
                yield Finding(whole, quantity.id, relation, parent, objection, cued)

    def _agreeing(
        self, written: WrittenQuantity, span: Span, parent: str
    ) -> Iterator[tuple[str, Quantity, Span]]:
        measure = written.unit.measure if written.unit else None
        by_measure = _quantities_by_measure(self._kb, parent)
        facts = [fact for fact in by_measure.get(measure, ()) if written.agrees_with(fact[1])]
        for relation, quantity in sorted(
            facts, key=lambda f: abs(float(f[1].amount) - written.amount)
        ):
            yield relation, quantity, span
        for relation, quantity in by_measure.get("other", ()) if measure is None else ():
            unit = written.rounds(float(quantity.amount)) and self._kb.entity(quantity.unit or "")
            end = written.end_with_unit(self._document.text, unit) if unit else None
            if end and (whole := token_span(self._document, written.start, end)):
                yield relation, quantity, whole

    def _speaks_for_itself(self, written: WrittenQuantity, is_distinct: bool, named: bool) -> bool:
        """Whether the digits and the unit make chance unlikely without a cue word."""
        if written.unit is None:
            return is_distinct or (named and written.digits > 1)
        return written.digits >= (4 if written.unit.measure in ("percent", "years") else 2)

    def _could_be_year(self, written: WrittenQuantity, span: Span) -> bool:
        return written.unit is None and self._tokens[span[0]].isdigit() and written.amount <= 2100

    def _sentence(self, position: int) -> Span:
        ends = self._document.sentence_ends
        index = bisect_right(ends, position)
        return ends[index - 1] if index else 0, ends[index]

    def _parents(
        self, position: int, sentence: Span, distant_too: bool
    ) -> Iterator[tuple[str, int]]:
        subject = self._document.id
        for parent, end in self._local.parents(position):
            if not distant_too and (end <= sentence[0] or position - end > NEARBY_TOKENS):
                break
            subject = None if parent == subject else subject
            yield parent, end
        if subject and (subject_end := self._local.last_seen(subject, position)) is not None:
            yield subject, subject_end

    def _date_objection(
        self, written: WrittenDate, relation: str, cued: bool, end: int, span: Span, sentence: Span
    ) -> str | None:
        if cued:
            return None
        event = self._event_word(span, sentence)
        if event and (
            relation in LIFE_EVENTS
            or event in cue_words(self._kb, "P569") | cue_words(self._kb, "P570")
        ):
            return f"the sentence is about another fact ({event})"
        in_sentence = end > sentence[0]
        if written.precision == DAY:
            is_plausible = in_sentence or (relation not in LIFE_EVENTS and ":" not in relation)
            return (
                None if is_plausible else "its entity is far away, and no word points to the fact"
            )
        if (
            written.precision == MONTH
            and in_sentence
            and relation not in LIFE_EVENTS
            and ":" not in relation
        ):
            return None
        return "no word points to the fact"

    def _is_cued(self, relation: str, parent: str, end: int, span: Span, sentence: Span) -> bool:
        if (role := self._bracket_role(parent, end, span, sentence)) is not None:
            return relation in role
        tokens, (start, stop) = self._tokens, span
        if relation in OPENINGS - LIFE_EVENTS and parent == self._document.id:
            if (
                start - 2 >= sentence[0]
                and tokens[start - 2] in ("is", "was")
                and tokens[start - 1] in ("a", "an")
            ):
                return True
        cues = cue_words(self._kb, relation)
        event = self._event_word(span, sentence)
        if event and event not in cues and relation in LIFE_EVENTS:
            return False
        if relation in CLOSINGS - LIFE_EVENTS and self._closes_range(start):
            return end > sentence[0]
        if tokens[start - 1].lower() in cues:
            return True
        return self._has_cue(
            relation, (start, stop), sentence, skip=words("since from between until")
        )

    def _bracket_role(
        self, parent: str, end: int, span: Span, sentence: Span
    ) -> frozenset[str] | None:
        """What a date says in the brackets that follow a name: `Ada (1815–1852)`, `Jaws (1975)`."""
        tokens, (start, stop) = self._tokens, span
        inside = tokens[max(sentence[0], start - 40) : start]
        if inside.count("(") <= inside.count(")"):
            return None
        opening = start - 1 - inside[::-1].index("(")
        between = tokens[end:opening]
        is_lead = parent == self._document.id and opening < 60 and end > sentence[0]
        if end <= sentence[0] or not (is_lead or (end <= opening and QUOTES.issuperset(between))):
            return None
        if self._event_word(span, (opening, sentence[1])):
            return None
        has_earlier_date = any(
            token[:3].isdigit() or token in ("BC", "AD") for token in tokens[opening:start]
        )
        if not _DASHES.isdisjoint(tokens[max(opening, start - 3) : start]) and has_earlier_date:
            return CLOSINGS
        is_range = stop < len(tokens) and tokens[stop] in _DASHES
        return OPENINGS if is_range or start == opening + 1 or is_lead else None

    def _closes_range(self, start: int) -> bool:
        return (
            start > 1 and self._tokens[start - 1] in _DASHES and self._tokens[start - 2].isdigit()
        )

    def _event_word(self, span: Span, sentence: Span) -> str | None:
        """The nearest word before the date that names an event, unless another year lies between."""
        for token in reversed(self._tokens[max(sentence[0], span[0] - _CUE_TOKENS) : span[0]]):
            if token.lower() in EVENT_WORDS:
                return token.lower()
            if len(token) == 4 and token.isdigit():
                break
        return None

    def _has_cue(
        self, relation: str, span: Span, sentence: Span, skip: frozenset[str] = frozenset()
    ) -> bool:
        low, high = max(sentence[0], span[0] - _CUE_TOKENS), min(sentence[1], span[1] + _CUE_TOKENS)
        around = {token.lower() for token in self._tokens[low:high]}
        return not (cue_words(self._kb, relation) - skip).isdisjoint(around)


def _dates_near(
    kb: KnowledgeBase, parent: str, year: int, precision: int
) -> list[tuple[str, Date]]:
    by_year = _dates_by_year(kb, parent)
    if not by_year:
        return []
    if precision < YEAR:
        return [fact for facts in by_year.values() for fact in facts]
    # A Julian date and its Gregorian twin may fall in different years.
    years = (year, year - 1, year + 1) if precision == DAY else (year,)
    return [fact for near in years for fact in by_year.get(near, ())]


@lru_cache(maxsize=8192)
def _dates_by_year(kb: KnowledgeBase, identifier: str) -> dict[int, list[tuple[str, Date]]]:
    entity = kb.entity(identifier)
    by_year: dict[int, list[tuple[str, Date]]] = {}
    for relation, date in sorted(entity.dates if entity else (), key=lambda f: -f[1].precision):
        by_year.setdefault(date.parts[0], []).append((relation, date))
    return by_year


@lru_cache(maxsize=8192)
def _quantities_by_measure(
    kb: KnowledgeBase, identifier: str
) -> dict[str | None, list[tuple[str, Quantity]]]:
    entity = kb.entity(identifier)
    by_measure: dict[str | None, list[tuple[str, Quantity]]] = {}
    for relation, quantity in entity.quantities if entity else ():
        unit = UNIT_BY_ID.get(quantity.unit or "")
        measure = unit.measure if unit else "other" if quantity.unit else None
        by_measure.setdefault(measure, []).append((relation, quantity))
    return by_measure
