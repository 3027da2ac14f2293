"""What KGLM knows of entities and relations: their frozen vectors, and who can be new."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from linked_wikitext.core.facts import REFLEXIVE
from linked_wikitext.kglm.data.batches import Integers
from linked_wikitext.kglm.data.world import World
from linked_wikitext.transe.vectors import Vectors

_UNSEEN_RELATION = "@@UNSEEN@@"


class Entities:
    def __init__(
        self, world: World, vectors: Vectors, new: Sequence[str], outside_count: int
    ) -> None:
        """`new` is the new-entity set. `outside_count` other items, the outsiders, lie beyond."""
        self.world = world
        self.new = new
        self.outside_count = outside_count
        self._new_columns = {entity: column for column, entity in enumerate(new)}
        self._vectors = vectors
        # TransE's rows have length 1, which would keep a softmax over them nearly flat.
        self._gain = vectors.dimension**0.5 / 2
        self._cached: dict[str, int] = {}
        self._table = torch.empty(0, vectors.dimension)
        self.relations = (REFLEXIVE, _UNSEEN_RELATION, *vectors.relation_ids)
        self.relation_vectors = vectors.relation_vectors(self.relations) * self._gain
        self._relation_rows = {relation: row for row, relation in enumerate(self.relations)}
        self._relations_of: dict[str, Integers] = {}

    @cached_property
    def outsiders(self) -> list[str]:
        """The items beyond the new-entity set that are at hand. A slice has only some of them."""
        listed = set(self.new)
        return [item for item in self.world.items if item not in listed]

    def vectors(self, entities: Sequence[str]) -> Tensor:
        """A row for each id. An entity that TransE never saw is placed by its edges."""
        if missing := [entity for entity in dict.fromkeys(entities) if entity not in self._cached]:
            start, end = len(self._cached), len(self._cached) + len(missing)
            if end > len(self._table):
                self._table = torch.cat([self._table, torch.empty(end, self._table.shape[1])])
            found = self._vectors.entity_vectors(self.world.graph, missing)
            self._table[start:end] = found * self._gain
            self._cached.update(zip(missing, range(start, end), strict=True))
        rows = np.fromiter(map(self._cached.__getitem__, entities), np.int64, len(entities))
        return self._table.index_select(0, torch.from_numpy(rows))

    def new_column(self, entity: str) -> int:
        """Return the entity's column in the new-entity softmax, or -1 if it can never be new."""
        if entity not in self._new_columns:
            is_outsider = self.outside_count and self.world.has_item(entity)
            self._new_columns[entity] = len(self.new) if is_outsider else -1
        return self._new_columns[entity]

    def relation_row(self, relation: str) -> int:
        return self._relation_rows.get(relation, self._relation_rows[_UNSEEN_RELATION])

    def relations_of(self, parent: str) -> Integers:
        """The rows of a parent's relations, in the order of `World.tails`."""
        if parent not in self._relations_of:
            rows = [self.relation_row(relation) for relation in self.world.tails(parent)]
            self._relations_of[parent] = np.array(rows)
        return self._relations_of[parent]
