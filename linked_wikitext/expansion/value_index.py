"""Which of a document's entities have a date or an amount in a range, without asking each."""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from operator import itemgetter

from linked_wikitext.core.graph import Graph

_AMOUNT = itemgetter(0)
YEARS = "years"
"""Dates have this scale. An amount's scale is its unit's id, or None."""


class ValueIndex:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._waiting: list[str] = []
        self._by_scale: dict[str | None, list[tuple[float, str]]] = defaultdict(list)

    def add(self, identifier: str) -> None:
        self._waiting.append(identifier)

    def scales(self) -> list[str | None]:
        self._catch_up()
        return list(self._by_scale)

    def holders(self, scale: str | None, low: float, high: float) -> list[str]:
        self._catch_up()
        values = self._by_scale.get(scale, [])
        first = bisect_left(values, low, key=_AMOUNT)
        return [holder for _, holder in values[first : bisect_right(values, high, key=_AMOUNT)]]

    def _catch_up(self) -> None:
        """Entities are indexed only when a question comes, since many texts have none."""
        while self._waiting:
            identifier = self._waiting.pop()
            if entity := self._graph.kb.entity(identifier):
                for _, date in entity.dates:
                    insort(self._by_scale[YEARS], (date.parts[0], identifier))
                for _, quantity in entity.quantities:
                    insort(self._by_scale[quantity.unit], (float(quantity.amount), identifier))
