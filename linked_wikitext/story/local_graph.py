"""The entities that a document has mentioned so far, and the edges that leave them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from linked_wikitext.facts import REFLEXIVE, REVERSE, kind_of
from linked_wikitext.graph import Graph


class LocalGraph:
    """Grows left to right. It never lists incoming edges, so a hub costs what any entity does."""

    def __init__(self, graph: Graph, window: int | None = None) -> None:
        self._graph = graph
        self._window = window
        self._last_seen: dict[str, int] = {}
        self._parents_of: dict[str, list[str]] = defaultdict(list)

    def add(self, identifier: str, end: int) -> None:
        """Note a mention that ends at this token. Dates and quantities are never parents."""
        if self._last_seen.pop(identifier, None) is None:
            if kind_of(identifier) != "entity":
                return
            for tail in _relations_to_items(self._graph, identifier):
                self._parents_of[tail].append(identifier)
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

    def explain(self, identifier: str, position: int) -> list[tuple[str, str]]:
        """Every (relation, parent) that leads here: a repeat first, then nearest parent first."""
        if kind_of(identifier) != "entity":
            return [
                (relation, parent)
                for parent, _ in self.parents(position)
                for relation in _relations_to_literals(self._graph, parent).get(identifier, ())
            ]
        graph, seen = self._graph, self._last_seen
        edges = [
            (relation, parent)
            for parent in self._parents_of.get(identifier, ())
            for relation in _relations_to_items(graph, parent)[identifier]
        ]
        tails = _relations_to_items(graph, identifier)
        edges += [
            (REVERSE + relation, parent)
            for parent in tails.keys() & seen.keys()
            for relation in tails[parent]
            if graph.reverses(parent, relation)
        ]
        edges.sort(key=lambda edge: -seen[edge[1]])
        if identifier in seen:
            edges.insert(0, (REFLEXIVE, identifier))
        if self._window is None:
            return edges
        return [edge for edge in edges if self.last_seen(edge[1], position) is not None]


@lru_cache(maxsize=8192)
def _relations_to_items(graph: Graph, identifier: str) -> dict[str, list[str]]:
    entity = graph.kb.entity(identifier)
    relations: dict[str, list[str]] = {}
    for relation, tail in entity.edges if entity else ():
        relations.setdefault(tail, []).append(relation)
    return relations


@lru_cache(maxsize=2048)
def _relations_to_literals(graph: Graph, identifier: str) -> dict[str, list[str]]:
    relations: dict[str, list[str]] = {}
    for relation, tail in graph.forward_edges(identifier):
        if kind_of(tail) != "entity":
            relations.setdefault(tail, []).append(relation)
    return relations
