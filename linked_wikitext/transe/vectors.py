"""Frozen TransE vectors: looking them up, inferring the missing ones, and their file."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec
import torch
from msgspec import Struct
from torch import Tensor

from linked_wikitext.core.facts import REFLEXIVE, REVERSE, kind_of
from linked_wikitext.core.formats import VECTORS
from linked_wikitext.core.graph import Graph
from linked_wikitext.transe.tensor_files import load_tensors, save_tensors
from linked_wikitext.util.stored import UNREADABLE

DATE = "@@DATE@@"
QUANTITY = "@@QUANTITY@@"


class _Header(Struct):
    version: int
    source: str = ""
    training: dict[str, int | float | str] = {}


def vector_key(identifier: str) -> str:
    """All dates share one vector, and so do all quantities."""
    return {"date": DATE, "quantity": QUANTITY}.get(kind_of(identifier), identifier)


def inverse(relation: str) -> str:
    return relation.removeprefix(REVERSE) if relation.startswith(REVERSE) else REVERSE + relation


def own_edges(graph: Graph, identifier: str) -> list[tuple[str, str]]:
    """An entity's edges, as far as they are the same whichever other entities a corpus mentions.

    A slice of the live site has incoming edges only from mentioned entities, of any split.
    """
    return graph.edges(identifier) if graph.kb.knows_incoming else graph.forward_edges(identifier)


def is_withheld(graph: Graph, trained_on: Container[str], relation: str, tail: str) -> bool:
    """Whether a slice of the live site owes this edge to a mention in the valid or test split."""
    turned_round = graph.max_incoming > 0 and not graph.kb.knows_incoming
    return turned_round and relation.startswith(REVERSE) and tail not in trained_on


@dataclass(frozen=True, eq=False)
class Vectors:
    """Row `i` of `entities` belongs to `entity_ids[i]`, and likewise for relations."""

    entity_ids: tuple[str, ...]
    entities: Tensor
    relation_ids: tuple[str, ...]
    """Every relation, and then every one again with `R:` in front."""
    relations: Tensor
    source: str
    """A digest of what the vectors were trained on."""
    training: dict[str, int | float | str]

    @property
    def dimension(self) -> int:
        return self.entities.shape[1]

    @cached_property
    def entity_rows(self) -> dict[str, int]:
        return {identifier: row for row, identifier in enumerate(self.entity_ids)}

    @cached_property
    def relation_rows(self) -> dict[str, int]:
        return {relation: row for row, relation in enumerate(self.relation_ids)}

    def entity_vectors(self, graph: Graph, identifiers: Iterable[str]) -> Tensor:
        """A row for each id, literals included. One outside the table gets `infer` of its edges."""
        keys = [vector_key(identifier) for identifier in identifiers]
        rows = [self.entity_rows.get(key, -1) for key in keys]
        found = self.entities[torch.tensor(rows, dtype=torch.long)]
        for position, (key, row) in enumerate(zip(keys, rows, strict=True)):
            if row < 0:
                found[position] = self.infer(own_edges(graph, key))
        return found

    def relation_vectors(self, relations: Iterable[str]) -> Tensor:
        """A row for each relation: zero for `@@REFLEXIVE@@`, and the mean for an unseen one."""
        count = len(self.relation_ids)
        mean = self.relations.sum(0, keepdim=True) / max(count, 1)
        table = torch.cat([self.relations, mean, torch.zeros_like(mean)])
        rows = {**self.relation_rows, REFLEXIVE: count + 1}
        return table[torch.tensor([rows.get(name, count) for name in relations], dtype=torch.long)]

    def infer(self, edges: Iterable[tuple[str, str]]) -> Tensor:
        """The vector that best fits these (relation, tail id) edges, by least squares.

        Edges with an untrained relation or tail say nothing. With no others, it is the mean entity.
        """
        relation_row, entity_row = self.relation_rows, self.entity_rows
        known = {
            (entity_row[tail], relation_row[relation], relation_row[inverse(relation)])
            for relation, tail in ((relation, vector_key(tail)) for relation, tail in edges)
            if relation in relation_row and tail in entity_row
        }
        if not known:
            return self._mean_entity.clone()
        tails, forward, backward = torch.tensor(sorted(known)).T
        guesses = self.entities[tails] + (self.relations[backward] - self.relations[forward]) / 2
        return torch.nn.functional.normalize(guesses.mean(0), dim=0)

    @cached_property
    def _mean_entity(self) -> Tensor:
        return self.entities.mean(0)

    def save(self, path: Path) -> None:
        text = bytearray(msgspec.json.encode([self.entity_ids, self.relation_ids]))
        ids = torch.frombuffer(text, dtype=torch.uint8)
        tensors = {"entities": self.entities, "relations": self.relations, "ids": ids}
        save_tensors(path, tensors, _Header(VECTORS.version, self.source, self.training))

    @classmethod
    def load(cls, path: Path) -> "Vectors":
        tensors, header = load_tensors(path, _Header, VECTORS)
        try:
            entities, relations = tensors["entities"], tensors["relations"]
            entity_ids, relation_ids = msgspec.json.decode(
                tensors["ids"].numpy().tobytes(), type=tuple[tuple[str, ...], tuple[str, ...]]
            )
            if (len(entity_ids), len(relation_ids)) != (len(entities), len(relations)):
                raise ValueError("its ids and rows differ in number")
        except (KeyError, *UNREADABLE) as error:
            raise VECTORS.damaged(path, error) from error
        return cls(entity_ids, entities, relation_ids, relations, header.source, header.training)
