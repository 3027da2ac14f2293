"""A record as the page's script wants it: places in its text, and a name for every id."""

import logging
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from linked_wikitext.checking.claims import Claim
from linked_wikitext.core.corpus import END, START, Annotation, Record
from linked_wikitext.core.document import Span
from linked_wikitext.core.facts import NEW, REFLEXIVE, REVERSE, kind_of, relation_parts
from linked_wikitext.core.graph import schema_of
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.lang.names import label_of, relation_label

_log = logging.getLogger(__name__)

_NO_SPACE_BEFORE = frozenset(".,;:!?)]%-/”’") | {"'s", "’s", "'", "n't", "'re", "'ve", "'ll", "'d"}
_NO_SPACE_AFTER = frozenset("([$£€-/“‘")
_TOKENS_A_BLOCK = 120
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class ShownMention(NamedTuple):
    start: int
    end: int
    id: str
    source: str
    explanations: list[tuple[str, str]]


class ShownFact(NamedTuple):
    subject: int
    """The number of a mention, as is the object."""
    relation: str
    object: int
    score: float
    sentence: Span
    verdict: "ShownVerdict | None"


class ShownVerdict(NamedTuple):
    verdict: str
    denied: bool
    graph_values: list[str]


class ShownDocument(Struct):
    """Places count UTF-16 units, as JavaScript does."""

    title: str
    url: str | None
    revision: int | None
    license: str | None
    tokens: int
    text: str
    headings: list[tuple[int, int, str]]
    """Each heading has its place, its level and its words."""
    mentions: list[ShownMention]
    facts: list[ShownFact]
    entities: list[tuple[str, str, str | None]]
    """Each entity has its id, its name and its description."""
    relations: list[tuple[str, str]]
    """Only forward relations are listed."""
    is_wikidata: bool
    is_checked: bool


def shown_document(
    record: Record, kb: KnowledgeBase | None, number: int, claims: Sequence[Claim] | None = None
) -> ShownDocument:
    """A checked record has one of `claims` for each of its facts."""
    title = record.title.strip() or f"Document {number}"
    if record.text is None or record.offsets is None:
        record = _with_text(record)
    place = _placing(record)
    shown = list(_apart(record.annotations, place))
    if hidden := len(record.annotations) - len(shown):
        message = "%r: %d of %d mentions overlap earlier ones, and are not shown."
        _log.warning(message, title, hidden, len(record.annotations))
    verdicts = [_verdict(each, kb) for each in claims or ()] or [None] * len(record.facts)
    facts = list(_facts(record, shown, place, verdicts))
    cited = {relation.removeprefix(REVERSE) for each in shown for relation in each.relation}
    relations = sorted(cited.union(fact.relation for fact in facts) - {NEW, REFLEXIVE})
    ids = sorted({identifier for each in shown for identifier in (each.id, *each.parent_id)})
    if kb is not None:
        properties = sorted({part for name in relations for part in relation_parts(name)})
        kb.prefetch([*filter(schema_of(kb).is_item, ids), *properties])
    return ShownDocument(
        title=title,
        url=record.url if (record.url or "").startswith(("https://", "http://")) else None,
        revision=record.revision,
        license=record.license,
        tokens=len(record.tokens),
        text=record.text or "",
        headings=sorted(
            ((place(each.span)[0], each.level, each.heading) for each in record.sections),
            key=lambda heading: heading[0],
        ),
        mentions=[
            ShownMention(
                *place(each.span), each.id, each.source, [*dict.fromkeys(each.explanations)]
            )
            for each in shown
        ],
        facts=facts,
        entities=list(_entities(ids, record, kb)),
        relations=[(relation, relation_label(kb, relation)) for relation in relations],
        is_wikidata=kb is None or not schema_of(kb).is_own,
        is_checked=claims is not None,
    )


def _placing(record: Record) -> Callable[[Span], Span]:
    offsets = record.offsets or ()
    wide = [found.start() for found in _TWO_UNITS.finditer(record.text or "")]

    def place(span: Span) -> Span:
        start, end = offsets[span[0]][0], offsets[span[1] - 1][1]
        return start + bisect_left(wide, start), end + bisect_left(wide, end)

    return place


def _apart(
    annotations: tuple[Annotation, ...], place: Callable[[Span], Span]
) -> Iterator[Annotation]:
    shown_to = 0
    for annotation in sorted(annotations, key=lambda each: place(each.span)):
        start, end = place(annotation.span)
        if shown_to <= start <= end:
            yield annotation
            shown_to = end


def _facts(
    record: Record,
    shown: list[Annotation],
    place: Callable[[Span], Span],
    verdicts: Sequence[ShownVerdict | None],
) -> Iterator[ShownFact]:
    numbers = {mention.span: number for number, mention in enumerate(shown)}
    stops = [0, *record.sentence_ends(), len(record.tokens)]
    for fact, verdict in zip(record.facts, verdicts, strict=True):
        if fact.subject_span in numbers and fact.object_span in numbers:
            sentence = max(bisect_left(stops, max(fact.spans)[0]), 1)
            words = min(stops[sentence - 1] + 1, max(fact.spans)[0]), stops[sentence]
            subject, tail = map(numbers.__getitem__, fact.spans)
            yield ShownFact(subject, fact.relation, tail, fact.score, place(words), verdict)


def _verdict(claim: Claim, kb: KnowledgeBase | None) -> ShownVerdict | None:
    """Only a contradiction shows the graph's value, since the page may be passed on."""
    values = claim.graph_objects if claim.verdict == "contradicted" and not claim.denied else ()
    return ShownVerdict(claim.verdict, claim.denied, [label_of(kb, each) for each in values])


def _entities(
    ids: list[str], record: Record, kb: KnowledgeBase | None
) -> Iterator[tuple[str, str, str | None]]:
    first: dict[str, Span] = {}
    # A pronoun is a name only for an entity that has no other mention.
    for mention in sorted(record.annotations, key=lambda mention: mention.source == "COREF"):
        first.setdefault(mention.id, mention.span)
    for identifier in ids:
        name, kind = label_of(kb, identifier), kind_of(identifier)
        entity = kb.entity(identifier) if kb and kind == "entity" else None
        is_unnamed = name == identifier and not (entity and entity.names)
        if identifier in first and (is_unnamed or (kb is None and kind == "quantity")):
            name = record.text_of(first[identifier]) or name
        # A user's own graph may be private, and no text mentions a description.
        is_public = kb is not None and not schema_of(kb).is_own
        yield identifier, name, entity.description if entity and is_public else None


def _with_text(record: Record) -> Record:
    """Readable text for a record of tokens alone. It has no paragraphs, so it is set in blocks."""
    pieces: list[str] = []
    offsets = []
    length = in_block = 0
    gap, in_quotes = "", False
    for token in record.tokens:
        if token in (START, END):
            offsets.append((length, length))
            in_quotes = False
            if in_block >= _TOKENS_A_BLOCK:
                gap, in_block = "\n", 0
            continue
        in_quotes ^= token == '"'
        if gap == " " and (token in _NO_SPACE_BEFORE or (token == '"' and not in_quotes)):
            gap = ""
        pieces += (gap, token)
        length += len(gap) + len(token)
        offsets.append((length - len(token), length))
        gap = "" if token in _NO_SPACE_AFTER or (token == '"' and in_quotes) else " "
        in_block += 1
    return replace(record, text="".join(pieces), offsets=tuple(offsets))
