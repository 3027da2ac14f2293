"""The stated facts that one version of a document has and the other lacks."""

from bisect import bisect_left
from typing import Literal

from msgspec import Struct

from linked_wikitext.core.corpus import Fact, Record
from linked_wikitext.core.document import Span
from linked_wikitext.reports.diff.alignment import SpanMapping


class FactChange(Struct, frozen=True):
    status: Literal["added", "lost"]
    fact: Fact
    subject_text: str
    object_text: str


def diff_facts(old: Record, new: Record, mapped: SpanMapping) -> tuple[list[FactChange], int]:
    """The lost and then the added, and how many are the same.

    One edge in one sentence is the same fact, whatever its score and its pair of mentions.
    """
    ends = new.sentence_ends() if new.facts else []

    def key(fact: Fact, later_end: Span | None) -> tuple[object, ...]:
        sentence = bisect_left(ends, later_end[0]) if later_end else None
        return fact.subject, fact.relation, fact.object, sentence

    before = [(key(fact, mapped(max(fact.spans))), fact) for fact in old.facts]
    after = [(key(fact, max(fact.spans)), fact) for fact in new.facts]
    shared = dict(before).keys() & dict(after).keys()
    lost = [_change("lost", old, fact) for found, fact in before if found not in shared]
    added = [_change("added", new, fact) for found, fact in after if found not in shared]
    return lost + added, len(after) - len(added)


def _change(status: Literal["added", "lost"], record: Record, fact: Fact) -> FactChange:
    return FactChange(status, fact, *map(record.text_of, fact.spans))
