"""The live sites as a knowledge base. Each answer fetches all that it rests on."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import filterfalse
from urllib.parse import urlsplit

from msgspec.structs import replace

from linked_wikitext.core.facts import Entity
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.live.client import client_for
from linked_wikitext.live.entities import CACHED_ENTITY_VERSION, EntitySource
from linked_wikitext.live.gaps import allows_gaps
from linked_wikitext.live.neighbours import NeighbourNames
from linked_wikitext.live.options import LiveOptions
from linked_wikitext.live.titles import TitleLookup
from linked_wikitext.mentions.people import without_qualifier

_ENTITIES_IN_MEMORY = 20_000


class LiveKnowledge:
    """A `KnowledgeBase` with no index of names and no incoming edges."""

    knows_incoming = False

    def __init__(self, options: LiveOptions) -> None:
        self._options = options
        hosts = "+".join(str(urlsplit(site).hostname) for site in options.sites)
        with_gaps = allows_gaps(options)
        # A build that passed over gaps is done again when they can be filled.
        gaps = "-with-gaps" if with_gaps else ""
        self.digest = f"live-{CACHED_ENTITY_VERSION}{gaps}:{hosts}"
        """The sites change all the time, so this names them and not their content."""
        self._titles = TitleLookup(options, client_for(options), with_gaps)
        self._source = EntitySource(options, client_for(options), with_gaps)
        self._neighbours = NeighbourNames(options, client_for(options), self._source, with_gaps)
        self._remembered = lru_cache(_ENTITIES_IN_MEMORY)(self._entity)

    def __reduce__(self) -> tuple[Callable[..., "LiveKnowledge"], tuple[LiveOptions]]:
        return open_live, (self._options,)

    def entity(self, identifier: str) -> Entity | None:
        return self._remembered(identifier)

    def settled(self, identifier: str) -> Entity | None:
        if (entity := self.entity(identifier)) is None:
            return None
        now = {tail: found.id for tail, found in self._neighbours.of([entity]).items()}
        edges = ((relation, now.get(tail, tail)) for relation, tail in entity.edges)
        return replace(entity, edges=tuple(dict.fromkeys(e for e in edges if e[1] != entity.id)))

    def prefetch(self, identifiers: Iterable[str]) -> None:
        """Fetch these entities and their units."""
        wanted = list(identifiers)
        self._source.outlines(filter(_is_property, wanted))
        entities = self._source.whole(filterfalse(_is_property, wanted)).values()
        self._source.whole(unit for one in entities for unit in _units(one))

    def neighbours(self, identifiers: Iterable[str]) -> dict[str, Entity]:
        """What these entities point at, with names and descriptions alone."""
        return self._neighbours.of(self._source.whole(identifiers).values())

    def outlines(self, identifiers: Iterable[str]) -> dict[str, Entity]:
        """Each entity that exists without its facts, at a fraction of the cost."""
        return self._source.outlines(identifiers)

    def resolve_titles(self, titles: Iterable[str]) -> dict[str, str]:
        facts = self._titles.look_up(titles)
        items = {title: fact.item for title, fact in facts.items() if fact.item}
        # Wikipedia may still name an item that has been merged or deleted.
        entities = self._source.whole(items.values())
        return {title: entities[item].id for title, item in items.items() if item in entities}

    def candidates(
        self, names: Iterable[str], near: Collection[str] = ()
    ) -> dict[str, tuple[str, ...]]:
        """The item whose article has the name or a redirect from it, and the neighbours' names."""
        keys = {name: key for name in names if (key := name_key(name))}
        neighbours = self._neighbours_by_key(near)
        titles = self._titles.look_up(keys)
        items = {name: list(neighbours.get(key, ())) for name, key in keys.items()}
        for name, facts in titles.items():
            if facts.item and not facts.disambiguation and facts.namespace == 0:
                items[name].append(facts.item)
        entities = self._source.whole(item for found in items.values() for item in found)
        ranked = {
            name: _best_first(
                entities[item]
                for item in found
                if item in entities and keys[name] in _name_keys(entities[item])
            )
            for name, found in items.items()
        }
        return {name: found for name, found in ranked.items() if found}

    def incoming_counts(self, identifier: str) -> Mapping[str, int]:
        return {}

    def incoming(self, identifier: str, relation: str) -> Sequence[str]:
        return ()

    def _entity(self, identifier: str) -> Entity | None:
        if _is_property(identifier):
            return self._source.outlines([identifier]).get(identifier)
        entity = self._source.whole([identifier]).get(identifier)
        if entity is None:
            return None
        units = self._source.whole(_units(entity))
        merged = {cited: unit.id for cited, unit in units.items() if unit.id != cited}
        return _with_units_replaced(entity, merged) if merged else entity

    def _neighbours_by_key(self, near: Collection[str]) -> dict[str, list[str]]:
        neighbours = defaultdict(list)
        for outline in self.neighbours(sorted(near)).values():
            for key in _name_keys(outline):
                neighbours[key].append(outline.id)
        return neighbours


@cache
def open_live(options: LiveOptions) -> LiveKnowledge:
    """Opening sends no request, so it needs no contact yet."""
    return LiveKnowledge(options)


def _is_property(identifier: str) -> bool:
    """Only a property's names are ever read, and its constraints make it large."""
    return identifier.startswith("P")


def _units(entity: Entity) -> list[str]:
    return [quantity.unit for _, quantity in entity.quantities if quantity.unit]


def _name_keys(entity: Entity) -> set[str]:
    titles = (entity.title, without_qualifier(entity.title)) if entity.title else ()
    return set(map(name_key, {*entity.names, *titles}))


def _best_first(entities: Iterable[Entity]) -> tuple[str, ...]:
    ranked = sorted(entities, key=lambda entity: (-entity.sitelinks, int(entity.id[1:])))
    return tuple(dict.fromkeys(entity.id for entity in ranked))


def _with_units_replaced(entity: Entity, merged: Mapping[str, str]) -> Entity:
    quantities = (
        (relation, replace(value, unit=merged.get(value.unit or "", value.unit)))
        for relation, value in entity.quantities
    )
    return replace(entity, quantities=tuple(dict.fromkeys(quantities)))
