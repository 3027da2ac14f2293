"""A record as the page's script wants it: text cut at the mentions, and a name for every id."""

import logging
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from linked_wikitext.core.corpus import END, START, Annotation, Record
from linked_wikitext.core.facts import NEW, REFLEXIVE, kind_of, relation_parts
from linked_wikitext.core.graph import schema_of
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.lang.names import label_of, relation_label

_log = logging.getLogger(__name__)

_NO_SPACE_BEFORE = frozenset(".,;:!?)]%-/”’") | {"'s", "’s", "'", "n't", "'re", "'ve", "'ll", "'d"}
_NO_SPACE_AFTER = frozenset("([$£€-/“‘")
_TOKENS_A_BLOCK = 120


class ShownMention(Struct, array_like=True):
    before: str
    """The text since the mention before."""
    text: str
    id: str
    source: str
    explanations: list[tuple[str, str]]


class ShownDocument(Struct):
    title: str
    url: str | None
    revision: int | None
    license: str | None
    tokens: int
    mentions: list[ShownMention]
    """The text comes in pieces because JavaScript counts characters differently."""
    rest: str
    names: list[tuple[str, str]]
    relations: list[tuple[str, str]]


def shown_document(record: Record, kb: KnowledgeBase | None, number: int) -> ShownDocument:
    title = record.title.strip() or f"Document {number}"
    if record.text is None or record.offsets is None:
        record = _with_text(record)
    mentions, rest = _cut_text(record)
    if hidden := len(record.annotations) - len(mentions):
        message = "%r: %d of %d mentions overlap earlier ones, and are not shown."
        _log.warning(message, title, hidden, len(record.annotations))
    cited = [pair for mention in mentions for pair in mention.explanations]
    ids = sorted({mention.id for mention in mentions}.union(parent for _, parent in cited))
    relations = sorted({relation for relation, _ in cited})
    if kb is not None:
        properties = {part for name in relations for part in relation_parts(name)} - {
            NEW,
            REFLEXIVE,
        }
        kb.prefetch([*filter(schema_of(kb).is_item, ids), *sorted(properties)])
    return ShownDocument(
        title=title,
        url=record.url if (record.url or "").startswith(("https://", "http://")) else None,
        revision=record.revision,
        license=record.license,
        tokens=len(record.tokens),
        mentions=mentions,
        rest=rest,
        names=_names(ids, mentions, kb),
        relations=[(relation, relation_label(kb, relation)) for relation in relations],
    )


def _cut_text(record: Record) -> tuple[list[ShownMention], str]:
    text, offsets = record.text or "", record.offsets or ()

    def place(annotation: Annotation) -> tuple[int, int]:
        return offsets[annotation.span[0]][0], offsets[annotation.span[1] - 1][1]

    mentions, shown_to = [], 0
    for annotation in sorted(record.annotations, key=place):
        start, end = place(annotation)
        if shown_to <= start <= end:
            before, words = text[shown_to:start], text[start:end]
            explanations = list(dict.fromkeys(annotation.explanations))
            mentions.append(
                ShownMention(before, words, annotation.id, annotation.source, explanations)
            )
            shown_to = end
    return mentions, text[shown_to:]


def _names(
    ids: Sequence[str], mentions: Sequence[ShownMention], kb: KnowledgeBase | None
) -> list[tuple[str, str]]:
    first_words: dict[str, str] = {}
    # A pronoun is a name only for an entity that has no other mention.
    for mention in sorted(mentions, key=lambda mention: mention.source == "COREF"):
        first_words.setdefault(mention.id, mention.text)

    def name(identifier: str) -> str:
        label = label_of(kb, identifier)
        lacks_unit = kb is None and kind_of(identifier) == "quantity"
        return first_words.get(identifier) or label if label == identifier or lacks_unit else label

    return [(identifier, name(identifier)) for identifier in ids]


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
