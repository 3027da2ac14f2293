"""The one rule for which edges exist, shared by the annotator, `verify` and the trainer."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from linked_wikitext.core.facts import REVERSE, Entity
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.core.policy import LENIENT, STRICT
from linked_wikitext.core.schema import Schema
from linked_wikitext.core.wikidata_schema import WIKIDATA

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_REMEMBERED = 1 << 15


class Graph:
    """Every statement is an edge. It is one in reverse too, unless its tail is a hub for it.

    An entity is a hub for a relation when more than `max_incoming` items have that relation to it.
    """

    def __init__(self, kb: KnowledgeBase, max_incoming: int) -> None:
        self.kb = kb
        self.max_incoming = max_incoming
        self.schema = schema_of(kb)
        self.has_articles: bool = getattr(kb, "has_articles", self.schema.relations is None)
        """With no articles in the graph, a missing title says nothing against an entity."""
        self.policy = LENIENT if self.schema.is_own else STRICT
        self.view = lru_cache(_REMEMBERED)(partial(EntityView, self))
        self.memos: dict[Hashable, Callable[..., Any]] = {}

    def reverses(self, parent: str, relation: str) -> bool:
        """Whether the `relation` edges that point at `parent` can be followed backwards."""
        return 0 < self.max_incoming >= self.kb.incoming_counts(parent).get(relation, 0)

    def settled(self, identifier: str) -> Entity | None:
        """The entity, with no tail under an id that has since been merged into another.

        On the live site that costs the names of all its tails, so ask only about what is mentioned.
        """
        read: Callable[[str], Entity | None] = getattr(self.kb, "settled", self.kb.entity)
        return read(identifier)

    def named(self, identifiers: Sequence[str]) -> list[Entity]:
        """Return these entities with their names alone, which on the live site cost a fraction."""
        if outlines := getattr(self.kb, "outlines", None):
            return list(filter(None, map(outlines(identifiers).get, identifiers)))
        return list(filter(None, map(self.kb.entity, identifiers)))

    def forward_edges(self, parent: str) -> list[tuple[str, str]]:
        """The (relation, tail id) pairs of an entity's own statements, literals included."""
        entity = self.settled(parent)
        return [*entity.edges, *entity.literal_edges()] if entity else []

    def edges(self, parent: str) -> list[tuple[str, str]]:
        """Every distinct (relation, tail id) pair that leaves `parent`, forward ones first."""
        return self.forward_edges(parent) + [
            (REVERSE + relation, source)
            for relation in sorted(self.kb.incoming_counts(parent))
            if self.reverses(parent, relation)
            for source in self.kb.incoming(parent, relation)
        ]

    def has_edge(self, parent: str, relation: str, tail: str) -> bool:
        if not relation.startswith(REVERSE):
            return relation in self.view(parent).relations_to.get(tail, ())
        forward = relation.removeprefix(REVERSE)
        return self.has_edge(tail, forward, parent) and self.reverses(parent, forward)


class EntityView:
    """An entity's outgoing edges, indexed by tail. Each index is built when it is first needed."""

    def __init__(self, graph: Graph, identifier: str) -> None:
        self._graph, self._id = graph, identifier

    @cached_property
    def tails(self) -> frozenset[str]:
        """The items that it points at. The live site is not asked whether any has been merged."""
        entity = self._graph.kb.entity(self._id)
        return frozenset([tail for _, tail in entity.edges] if entity else ())

    @cached_property
    def relations_to_items(self) -> dict[str, list[str]]:
        entity = self._graph.settled(self._id)
        return _by_tail(entity.edges if entity else ())

    @cached_property
    def relations_to_literals(self) -> dict[str, list[str]]:
        entity = self._graph.kb.entity(self._id)
        return _by_tail(entity.literal_edges() if entity else ())

    @cached_property
    def relations_to(self) -> dict[str, list[str]]:
        return self.relations_to_items | self.relations_to_literals


def _by_tail(edges: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    relations: dict[str, list[str]] = {}
    for relation, tail in edges:
        relations.setdefault(tail, []).append(relation)
    return relations


def schema_of(kb: KnowledgeBase) -> Schema:
    """A knowledge base that has no `schema` holds Wikidata."""
    return getattr(kb, "schema", WIKIDATA)


def memoised(
    derive: Callable[Concatenate[Graph, Arguments], Result],
) -> Callable[Concatenate[Graph, Arguments], Result]:
    """Keep a function's latest answers in the graph that it is given, so that they go with it."""

    @wraps(derive)
    def remembered(graph: Graph, /, *arguments: Any) -> Any:
        try:
            memo = graph.memos[derive]
        except KeyError:
            memo = graph.memos[derive] = lru_cache(_REMEMBERED)(partial(derive, graph))
        return memo(*arguments)

    return remembered  # type: ignore[return-value]
