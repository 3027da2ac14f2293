"""The annotations and facts that were added, lost or changed between two corpora."""

from collections import deque
from collections.abc import Iterator
from itertools import zip_longest
from typing import Literal

from msgspec import Struct, field

from linked_wikitext.core.corpus import Annotation, Record
from linked_wikitext.core.facts import NEW, REFLEXIVE
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.reports.diff.alignment import SpanMapping, span_mapping
from linked_wikitext.reports.diff.facts import FactChange, diff_facts

Verdict = Literal["added", "lost", "changed"]
_Placed = tuple[str | None, Record]
"""A record with its split, which a lone file does not have."""


class Side(Struct, frozen=True):
    text: str
    annotation: Annotation


class Change(Struct, frozen=True):
    status: Verdict
    before: Side | None
    after: Side | None
    fields: tuple[str, ...] = ()
    """Which of `span`, `id`, `source` and `explanations` changed."""


class DocumentDiff(Struct, frozen=True):
    title: str
    status: Verdict | Literal["same"]
    splits: tuple[str | None, str | None]
    tokens_differ: bool
    same: int
    """How many annotations are in both."""
    changes: list[Change]
    same_facts: int
    fact_changes: list[FactChange]

    @property
    def moved(self) -> bool:
        return _moved(self.splits)


class Totals(Struct):
    added: int = 0
    lost: int = 0
    changed: int = 0
    same: int = 0

    def count(self, status: str) -> None:
        setattr(self, status, getattr(self, status) + 1)


class DiffSummary(Struct):
    documents: Totals = field(default_factory=Totals)
    annotations: Totals = field(default_factory=Totals)
    facts: Totals = field(default_factory=Totals)

    def add(self, document: DocumentDiff) -> None:
        self.documents.count(document.status)
        self.annotations.same += document.same
        for change in document.changes:
            self.annotations.count(change.status)
        self.facts.same += document.same_facts
        for fact in document.fact_changes:
            self.facts.count(fact.status)


def diff_corpora(a: Dataset, b: Dataset) -> Iterator[DocumentDiff]:
    """Every document of either corpus. They pair by title, and in order where titles repeat."""
    return (_diff_document(old, new) for old, new in _paired(_placed(a), _placed(b)))


def diff_annotations(old: Record, new: Record, mapped: SpanMapping) -> tuple[list[Change], int]:
    """The changes in the order of the text, and the number of annotations that are the same."""
    spans = [mapped(annotation.span) for annotation in old.annotations]
    waiting: dict[object, deque[int]] = {}
    for index, annotation in enumerate(new.annotations):
        waiting.setdefault(annotation.span, deque()).append(index)
    partners = [waiting[span].popleft() if waiting.get(span) else None for span in spans]
    left = sorted(index for indices in waiting.values() for index in indices)
    # A mention that only grew or shrank is one change, and not a loss and an addition.
    covering = {
        (token, new.annotations[index].id): index
        for index in left
        for token in range(*new.annotations[index].span)
    }
    added, placed, position = set(left), [], 0
    for before, span, partner in zip(old.annotations, spans, partners, strict=True):
        position = span[0] if span else position
        if partner is None and span:
            overlapping = (covering.get((token, before.id)) for token in range(*span))
            partner = next((index for index in overlapping if index in added), None)
            added -= {partner}
        if partner is None:
            placed.append((position, Change("lost", _side(old, before), None)))
        elif fields := _changed_fields(before, span, after := new.annotations[partner]):
            change = Change("changed", _side(old, before), _side(new, after), fields)
            placed.append((position, change))
    same = len(old.annotations) - len(placed)
    for after in (new.annotations[index] for index in sorted(added)):
        placed.append((after.span[0], Change("added", None, _side(new, after))))
    return [change for _, change in sorted(placed, key=lambda pair: pair[0])], same


def comparable_explanations(annotation: Annotation) -> list[tuple[str, str]]:
    """Leave out the parent of a new or repeated mention, which changes whenever its id does."""
    return [
        (relation, "" if relation in (NEW, REFLEXIVE) else parent)
        for relation, parent in annotation.explanations
    ]


def _changed_fields(before: Annotation, span: object, after: Annotation) -> tuple[str, ...]:
    if before == after and span == after.span:
        return ()
    differs = {
        "span": span != after.span,
        "id": before.id != after.id,
        "source": before.source != after.source,
        "explanations": comparable_explanations(before) != comparable_explanations(after),
    }
    return tuple(name for name in differs if differs[name])


def _side(record: Record, annotation: Annotation) -> Side:
    return Side(record.text_of(annotation.span), annotation)


def _diff_document(old: _Placed | None, new: _Placed | None) -> DocumentDiff:
    nothing = (None, Record(tokens=()))
    (old_split, before), (new_split, after) = old or nothing, new or nothing
    mapped = span_mapping(before, after)
    changes, same = diff_annotations(before, after, mapped)
    fact_changes, same_facts = diff_facts(before, after, mapped)
    found = (same, changes, same_facts, fact_changes)
    splits, retokenised = (old_split, new_split), before.tokens != after.tokens
    if old is None or new is None:
        alone: Verdict = "lost" if old else "added"
        return DocumentDiff(before.title or after.title, alone, splits, False, *found)
    differs = changes or fact_changes or retokenised or _moved(splits)
    return DocumentDiff(before.title, "changed" if differs else "same", splits, retokenised, *found)


def _moved(splits: tuple[str | None, str | None]) -> bool:
    return None not in splits and splits[0] != splits[1]


def _placed(dataset: Dataset) -> Iterator[_Placed]:
    return (
        (split if dataset.path.is_dir() else None, record)
        for split in dataset.splits
        for record in dataset.records(split)
    )


def _paired(
    a: Iterator[_Placed], b: Iterator[_Placed]
) -> Iterator[tuple[_Placed | None, _Placed | None]]:
    """Read both at once, and hold a document only until its partner comes."""
    waiting: tuple[dict[str, deque[_Placed]], ...] = ({}, {})
    for both in zip_longest(a, b):
        for side, placed in enumerate(both):
            if placed is None:
                continue
            title, others = placed[1].title, waiting[1 - side]
            if title not in others:
                waiting[side].setdefault(title, deque()).append(placed)
                continue
            other = others[title].popleft()
            if not others[title]:
                del others[title]
            yield (other, placed) if side else (placed, other)
    yield from ((placed, None) for held in waiting[0].values() for placed in held)
    yield from ((None, placed) for held in waiting[1].values() for placed in held)
