"""The graph as a model sees it: each id's tokenised names, and its tails by relation."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cached_property
from itertools import takewhile

from linked_wikitext.core.facts import REFLEXIVE, REVERSE, Entity, kind_of
from linked_wikitext.core.graph import Graph
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.lang.en.tokens import tokenize
from linked_wikitext.lang.names import names_of
from linked_wikitext.util.progress import track

MAX_NAMES = 16
MAX_NAME_TOKENS = 12

Name = tuple[str, ...]


class World:
    """This caches a graph. Edits change the cache, and never the knowledge base."""

    def __init__(
        self,
        graph: Graph,
        entities: Callable[[], Iterable[Entity]],
        size: int,
        withholds: Callable[[str, str], bool] = lambda relation, tail: False,
    ) -> None:
        """`entities` lists the knowledge base, and `size` is how many that gives."""
        self.graph, self.withholds = graph, withholds
        self.is_item = graph.schema.is_item
        self._size = size
        self._entities = entities
        self._names: dict[str, tuple[Name, ...]] = {}
        self._name_words: dict[str, frozenset[str]] = {}
        self._tails: dict[str, dict[str, list[str]]] = {}
        self.added: dict[str, str] = {}
        """These are the entities that edits brought in, by the keys of their names."""

    def for_edits(self) -> "World":
        """Return a copy whose edits leave this one as it is."""
        world = copy(self)
        world._tails, world.added = {}, {}
        return world

    def add_entity(self, name: str) -> str:
        """A new entity is a string value, whose id is its name in quotes."""
        return self.added.setdefault(name_key(name), f'"{name}"')

    def entities_named(self, names: Sequence[str]) -> dict[str, tuple[str, ...]]:
        added = {
            name: (self.added[name_key(name)],) for name in names if name_key(name) in self.added
        }
        return self.graph.kb.candidates(names) | added

    @cached_property
    def relations_by_name(self) -> dict[str, list[str]]:
        """This gives the relations that have each name key. A store lists them before its items."""
        found: dict[str, list[str]] = {}
        for relation in takewhile(lambda each: not self.is_item(each.id), self._entities()):
            for key in dict.fromkeys(map(name_key, relation.names)):
                found.setdefault(key, []).append(relation.id)
        return found

    @cached_property
    def items(self) -> list[str]:
        """Every item of the knowledge base."""
        items = []
        with track("Listing the knowledge base", self._size) as advance:
            for entity in self._entities():
                advance(1)
                if self.is_item(entity.id):
                    items.append(entity.id)
        return items

    def count_beyond(self, listed: Iterable[str], whole_size: int = 0) -> int:
        """How many entities are not among these, here or in the whole that this was cut from."""
        return max(self._size, whole_size) - sum(map(self.has_item, listed))

    def has_item(self, identifier: str) -> bool:
        return self.is_item(identifier) and self.graph.kb.entity(identifier) is not None

    def names(self, identifier: str) -> tuple[Name, ...]:
        if identifier not in self._names:
            # The 2019 bundle spells its literals itself.
            entity = self.graph.kb.entity(identifier)
            spelt = (entity and entity.names) or names_of(self.graph.kb, identifier)
            names = (tuple(tokenize(name)[:MAX_NAME_TOKENS]) for name in spelt[:MAX_NAMES])
            self._names[identifier] = tuple(dict.fromkeys(filter(None, names)))
        return self._names[identifier]

    def name_words(self, identifier: str) -> frozenset[str]:
        """The words that a mention of this id can copy."""
        if identifier not in self._name_words:
            self._name_words[identifier] = frozenset().union(*self.names(identifier))
        return self._name_words[identifier]

    def tails(self, parent: str) -> dict[str, list[str]]:
        """The distinct tails of each relation that leaves `parent`, the reflexive one first."""
        if parent not in self._tails:
            tails = self._tails[parent] = {REFLEXIVE: [parent]}
            if kind_of(parent) == "entity":
                for relation, tail in self.graph.edges(parent):
                    if not self.withholds(relation, tail):
                        tails.setdefault(relation, []).append(tail)
        return self._tails[parent]

    def set_tails(self, parent: str, relation: str, tails: Sequence[str]) -> None:
        """Replace an entity's statements of one relation, and the reverse edges that they gave."""
        reverse = REVERSE + relation
        for old in self.tails(parent).get(relation, ()):
            others = [head for head in self.tails(old).pop(reverse, ()) if head != parent]
            if others:
                self.tails(old)[reverse] = others
        if not tails:
            self.tails(parent).pop(relation, None)
            return
        self.tails(parent)[relation] = list(dict.fromkeys(tails))
        for tail in filter(self.is_item, self.tails(parent)[relation]):
            incoming = self.graph.kb.incoming_counts(tail).get(relation, 0)
            if incoming < self.graph.max_incoming:
                self.tails(tail).setdefault(reverse, []).append(parent)
