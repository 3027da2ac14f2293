"""How a graph uses each relation: on what, towards what, and with how many values."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from linked_wikitext.core.facts import Kind, is_qualifier, kind_of
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.store.reader import Store

MOST_ENTITIES, MOST_EDGES, MOST_RELATIONS = 6_000, 60_000, 2_000
"""A larger graph is known by this much of it, so its size adds nothing to the cost."""

_MOST_TRAITS, _MOST_OWN_RELATIONS = 12, 64


class Trait(NamedTuple):
    """An entity is the `subject` of a relation, the `object` of one, or of a `type`."""

    role: str
    id: str


class Usage:
    def __init__(self, graph: Graph) -> None:
        self.subjects = Counter[str]()
        """This counts the entities that have each relation."""
        self.with_several = Counter[str]()
        """This counts those that have more than one value of it."""
        self.kinds: dict[str, set[Kind]] = defaultdict(set)
        self._bearers = Counter[Trait]()
        self._together = Counter[tuple[Trait, Trait]]()
        for identifier in _sample(graph):
            for relation, values in values_of(graph, identifier).items():
                self.subjects[relation] += 1
                self.kinds[relation].update(map(kind_of, values))
                if len(values) > 1:
                    self.with_several[relation] += 1
            traits = traits_of(graph, identifier)
            self._bearers.update(traits)
            self._together.update((one, other) for one in traits for other in traits)

    def fit(self, traits: Sequence[Trait], wanted: Trait) -> float:
        """Estimate how often an entity with one of these traits also has the wanted one."""
        shares = (self._together[each, wanted] / (self._bearers[each] + 1) for each in traits)
        return max(shares, default=0.0)


usage_of = memoised(Usage)


def _sample(graph: Graph) -> Iterator[str]:
    """A store begins with Wikidata's best known items, or with random ones of an own graph."""
    if not isinstance(graph.kb, Store):
        return  # The live site cannot be listed, so there only a text's own entities count.
    edges = 0
    items = (each for each in graph.kb.entities() if graph.schema.is_item(each.id))
    for entity in islice(items, MOST_ENTITIES):
        if (edges := edges + len(entity.edges)) > MOST_EDGES:
            return
        yield entity.id


@memoised
def values_of(graph: Graph, identifier: str) -> dict[str, tuple[str, ...]]:
    """Return an entity's values by relation, without its qualifiers."""
    values = defaultdict(list)
    for relation, tail in graph.forward_edges(identifier):
        if not is_qualifier(relation):
            values[relation].append(tail)
    return {relation: tuple(tails) for relation, tails in values.items()}


def own_relations(graph: Graph, identifier: str) -> list[str]:
    return list(islice(values_of(graph, identifier), _MOST_OWN_RELATIONS))


def arriving_relations(graph: Graph, identifier: str) -> list[str]:
    """Return the relations that lead to an entity, the commonest first."""
    counts = Counter(graph.kb.incoming_counts(identifier)).most_common(_MOST_TRAITS)
    return [relation for relation, _ in counts if not is_qualifier(relation)]


@memoised
def traits_of(graph: Graph, identifier: str) -> tuple[Trait, ...]:
    values, type_relation = values_of(graph, identifier), graph.schema.type_relation
    types = [Trait("type", each) for each in values.get(type_relation, ())[:2]]
    outgoing = [Trait("subject", each) for each in values if each != type_relation]
    incoming = [Trait("object", each) for each in arriving_relations(graph, identifier)]
    return (*types, *outgoing[:_MOST_TRAITS], *incoming[: _MOST_TRAITS // 2])
