"""The entities that a document has mentioned so far, and the edges that leave them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from operator import itemgetter

from linked_wikitext.core.facts import REFLEXIVE, REVERSE, Quantity, kind_of, parse_literal
from linked_wikitext.core.graph import Graph
from linked_wikitext.expansion.value_index import YEARS, ValueIndex

_Explanation = tuple[str, str]
_Arrivals = dict[str, list[_Explanation]]
"""The edges that arrive at one entity, by parent."""

MAX_PARENTS = 64
"""A mention lists the edges of this many parents at most, so that a record grows linearly."""

# An entity with more tails than this is asked about each newcomer instead of being indexed.
_FEW_TAILS = 100
_ROUNDING = 1e-4  # An id has four decimals.


class LocalGraph:
    """It grows left to right and lists no incoming edges, so a hub costs nothing extra."""

    def __init__(self, graph: Graph, window: int | None = None) -> None:
        self._graph = graph
        self._window = window
        self.values = ValueIndex(graph)
        self._last_seen: dict[str, int] = {}
        self._tails: dict[str, dict[str, list[str]]] = {}
        self._arrivals: dict[str, _Arrivals] = {}
        self._narrow_parents_of: dict[str, list[str]] = defaultdict(list)
        self._wide_parents: list[str] = []
        self._latest: tuple[str, int, _Arrivals] = ("", 0, {})

    def add(self, identifier: str, end: int) -> None:
        """Note a mention that ends at this token. Dates and quantities are never parents."""
        if self._last_seen.pop(identifier, None) is None:
            if kind_of(identifier) != "entity":
                return
            self._join(identifier)
            self.values.add(identifier)
        self._last_seen[identifier] = end

    def last_seen(self, identifier: str, position: int) -> int | None:
        """Where the entity's latest mention ended, if it may be a parent at `position`."""
        end = self._last_seen.get(identifier)
        too_far = end is not None and self._window is not None and position - end >= self._window
        return None if too_far else end

    def parents(self, position: int) -> Iterator[tuple[str, int]]:
        """Each possible parent and the end of its latest mention, nearest first."""
        for identifier, end in reversed(self._last_seen.items()):
            if self._window is not None and position - end >= self._window:
                return
            yield identifier, end

    def among(self, identifiers: Iterable[str], position: int) -> list[tuple[str, int]]:
        """Return the possible parents among these, with their latest ends, nearest first."""
        ends = ((each, self.last_seen(each, position)) for each in set(identifiers))
        return sorted(
            ((each, end) for each, end in ends if end is not None), key=lambda pair: -pair[1]
        )

    def explain(self, identifier: str, position: int) -> list[_Explanation]:
        """Each (relation, parent) that leads here: a repeat first, then the nearest parents'."""
        seen = self._last_seen
        if identifier in seen:
            edges, arrivals = [(REFLEXIVE, identifier)], self._arrivals[identifier]
        elif kind_of(identifier) == "entity":
            edges, arrivals = [], self._arriving(identifier)
        else:
            return self._explain_literal(identifier, position)
        if arrivals:
            edges += chain.from_iterable(map(arrivals.__getitem__, self._nearest(arrivals)))
        if self._window is None:
            return edges
        return [edge for edge in edges if self.last_seen(edge[1], position) is not None]

    def _nearest(self, parents: _Arrivals) -> list[str]:
        """A hub's nearest parents are mostly recent, so they need not all be sorted."""
        seen = self._last_seen
        if len(parents) > MAX_PARENTS:
            latest = (each for each in islice(reversed(seen), len(parents)) if each in parents)
            if len(found := list(islice(latest, MAX_PARENTS))) == MAX_PARENTS:
                return found
        return sorted(parents, key=seen.__getitem__, reverse=True)[:MAX_PARENTS]

    def _explain_literal(self, identifier: str, position: int) -> list[_Explanation]:
        value = parse_literal(identifier)
        if isinstance(value, Quantity):
            amount = float(value.amount)
            reach = max(_ROUNDING, abs(amount) * 1e-12)
            holders = self.values.holders(value.unit, amount - reach, amount + reach)
        else:
            holders = self.values.holders(YEARS, value.parts[0], value.parts[0]) if value else []
        found = (
            (parent, self._graph.view(parent).relations_to_literals.get(identifier, ()))
            for parent, _ in self.among(holders, position)
        )
        return [
            (relation, parent)
            for parent, relations in islice(filter(itemgetter(1), found), MAX_PARENTS)
            for relation in relations
        ]

    def _neighbours(self, identifier: str) -> set[str]:
        """The entities so far that share a statement with one that is not among them."""
        tails = self._tails
        found = self._graph.view(identifier).relations_to_items.keys() & tails.keys()
        found.update(self._narrow_parents_of.get(identifier, ()))
        found.update([parent for parent in self._wide_parents if identifier in tails[parent]])
        return found

    def _arriving(self, identifier: str) -> _Arrivals:
        # `add` follows `explain` for the same entity, so the last answer is kept.
        if self._latest[:2] != (identifier, len(self._tails)):
            own = self._graph.view(identifier).relations_to_items
            arrivals = {
                parent: self._edges(parent, self._tails[parent], identifier, own)
                for parent in self._neighbours(identifier)
            }
            self._latest = identifier, len(self._tails), arrivals
        return self._latest[2]

    def _edges(
        self,
        parent: str,
        parents_tails: dict[str, list[str]],
        child: str,
        childs_tails: dict[str, list[str]],
    ) -> list[_Explanation]:
        edges = [(relation, parent) for relation in parents_tails.get(child, ())]
        for relation in childs_tails.get(parent, ()):
            if self._graph.reverses(parent, relation):
                edges.append((REVERSE + relation, parent))
        return edges

    def _join(self, identifier: str) -> None:
        own = self._graph.view(identifier).relations_to_items
        arrivals = self._arriving(identifier)
        for other in arrivals:
            if edges := self._edges(identifier, own, other, self._tails[other]):
                self._arrivals[other][identifier] = edges
        self._arrivals[identifier] = {parent: edges for parent, edges in arrivals.items() if edges}
        self._tails[identifier] = own
        if len(own) > _FEW_TAILS:
            self._wide_parents.append(identifier)
        else:
            for tail in own:
                self._narrow_parents_of[tail].append(identifier)
