"""How many dates and quantities match by chance: with the values dealt out to other entities."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from linked_wikitext.annotator import DocumentAnnotator, Linked
from linked_wikitext.core.document import Cluster, Document
from linked_wikitext.core.facts import DAY, YEAR, Entity, kind_of
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.core.settings import Settings
from linked_wikitext.core.spans import token_span
from linked_wikitext.lang.en.dates import find_dates
from linked_wikitext.store.reader import Store

KINDS = ("full dates", "bare years", "other dates", "quantities")
_DATE_KINDS = {DAY: "full dates", YEAR: "bare years"}

_Value = TypeVar("_Value")
_Evidence = tuple[Linked, tuple[Cluster, ...]]


class _Shuffled:
    """The store, but each property's values are permuted among the entities that have it."""

    def __init__(self, store: Store, holders: Sequence[Entity], seed: int) -> None:
        self._store = store
        generator = random.Random(seed)
        dates = _dealt([entity.dates for entity in holders], generator)
        quantities = _dealt([entity.quantities for entity in holders], generator)
        self._changed = {
            entity.id: replace(entity, dates=own_dates, quantities=own_quantities)
            for entity, own_dates, own_quantities in zip(holders, dates, quantities, strict=True)
        }

    def entity(self, identifier: str) -> Entity | None:
        return self._changed.get(identifier) or self._store.entity(identifier)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)


def _dealt(
    hands: Sequence[Sequence[tuple[str, _Value]]], generator: random.Random
) -> list[tuple[tuple[str, _Value], ...]]:
    decks: dict[str, list[_Value]] = defaultdict(list)
    for hand in hands:
        for relation, value in hand:
            decks[relation].append(value)
    for deck in decks.values():
        generator.shuffle(deck)
    return [tuple((relation, decks[relation].pop()) for relation, _ in hand) for hand in hands]


def literal_counts(
    documents: Iterable[Document], store: Store, seeds: int
) -> tuple[Counter[str], list[Counter[str]]]:
    """Literal mentions by kind with the true graph, and with each shuffled one."""
    annotator = DocumentAnnotator(store, Settings())
    evidence = [(linked, annotator.resolve(linked)) for linked in map(annotator.link, documents)]
    holders = [entity for entity in store.entities() if entity.dates or entity.quantities]
    shuffled = (cast(KnowledgeBase, _Shuffled(store, holders, seed)) for seed in range(seeds))
    return _count(evidence, store), [_count(evidence, kb) for kb in shuffled]


def _count(evidence: Iterable[_Evidence], kb: KnowledgeBase) -> Counter[str]:
    counts: Counter[str] = Counter()
    annotator = DocumentAnnotator(kb, Settings())
    for linked, clusters in evidence:
        document, annotations = linked.document, annotator.expand(linked, clusters).annotations
        counts["quantities"] += sum(kind_of(each.id) == "quantity" for each in annotations)
        if dated := {each.span for each in annotations if kind_of(each.id) == "date"}:
            counts.update(
                _DATE_KINDS.get(date.precision, "other dates")
                for date in find_dates(document.text)
                if token_span(document, date.start, date.end) in dated
            )
    return counts
