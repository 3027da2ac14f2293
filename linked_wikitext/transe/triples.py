"""What TransE trains on: the graph around a corpus, or plain files of triples."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from linked_wikitext.core.facts import REVERSE, kind_of
from linked_wikitext.core.graph import Graph
from linked_wikitext.store.reader import Store
from linked_wikitext.transe.vectors import DATE, QUANTITY, inverse, own_edges, vector_key
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import read_lines
from linked_wikitext.util.progress import track

MOST_HELD_OUT = 1000

Triple = tuple[str, str, str]


class _Numbers(dict[str, int]):
    """This numbers names as they come, so that a triple takes 24 bytes and not 200."""

    def __missing__(self, name: str) -> int:
        self[name] = number = len(self)
        return number

    def in_order(self) -> tuple[tuple[str, ...], Tensor]:
        """The names, sorted, and the place among them of each number."""
        names = tuple(sorted(self))
        return names, torch.tensor([self[name] for name in names], dtype=torch.long).argsort()


@dataclass(frozen=True, eq=False)
class TripleSet:
    """Distinct forward triples, numbered in a way that does not depend on the order they had."""

    entity_ids: tuple[str, ...]
    relation_ids: tuple[str, ...]
    triples: Tensor
    """Rows of (head, relation, tail) numbers."""

    @classmethod
    def of(cls, triples: Iterable[Triple], other_entities: Iterable[str] = ()) -> "TripleSet":
        entities, relations, numbers = _Numbers(), _Numbers(), array("q")
        for head, relation, tail in triples:
            numbers.extend((entities[head], relations[relation], entities[tail]))
        for name in other_entities:
            entities.setdefault(name, len(entities))
        entity_ids, entity_places = entities.in_order()
        relation_ids, relation_places = relations.in_order()
        heads, links, tails = torch.from_numpy(np.array(numbers)).reshape(-1, 3).T
        columns = entity_places[heads], relation_places[links], entity_places[tails]
        shape = len(entity_ids), len(relation_ids), len(entity_ids)
        distinct = np.unique(np.ravel_multi_index([column.numpy() for column in columns], shape))
        rows = np.stack(np.unravel_index(distinct, shape), 1)
        return cls(entity_ids, relation_ids, torch.from_numpy(rows))

    def numbered(self, triples: Iterable[Triple]) -> Tensor:
        """Number other triples as this set does. Those with a name that it lacks drop out."""
        entities = {name: row for row, name in enumerate(self.entity_ids)}
        relations = {name: row for row, name in enumerate(self.relation_ids)}
        rows = [
            (entities[head], relations[relation], entities[tail])
            for head, relation, tail in triples
            if head in entities and relation in relations and tail in entities
        ]
        return torch.tensor(rows, dtype=torch.long).reshape(-1, 3)

    def hold_out(self) -> tuple["TripleSet", Tensor]:
        """Set 1% aside to score on, but never an entity's or a relation's last triple.

        A triple with a date or a quantity stays, since its shared tail is too easy to guess.
        """
        wanted = min(len(self.triples) // 100, MOST_HELD_OUT)
        degrees = self.triples[:, [0, 2]].flatten().bincount().tolist()
        uses = self.triples[:, 1].bincount().tolist()
        order = torch.randperm(len(self.triples), generator=torch.Generator().manual_seed(0))
        held = torch.zeros(len(self.triples), dtype=torch.bool)
        for row in order[: 100 * wanted].tolist():
            head, relation, tail = self.triples[row].tolist()
            spare = min(degrees[head], degrees[tail], uses[relation]) > 1 and head != tail
            if spare and self.entity_ids[tail] not in (DATE, QUANTITY):
                held[row] = True
                degrees[head] -= 1
                degrees[tail] -= 1
                uses[relation] -= 1
                if not (wanted := wanted - 1):
                    break
        return replace(self, triples=self.triples[~held]), self.triples[held]


def _forward(head: str, relation: str, tail: str) -> Triple:
    if relation.startswith(REVERSE):
        return vector_key(tail), inverse(relation), vector_key(head)
    return vector_key(head), relation, vector_key(tail)


def corpus_items(corpus_entities: Iterable[str]) -> list[str]:
    """The distinct ids that are no literals, in order."""
    return sorted({name for name in corpus_entities if kind_of(name) == "entity"})


def neighbourhood(graph: Graph, corpus_entities: Iterable[str], max_entities: int) -> TripleSet:
    """The corpus's entities, and the edges of every path of at most two hops that leaves one.

    A hop that would pass `max_entities` keeps the entities that most of its edges reach.
    """
    items = corpus_items(corpus_entities)
    return TripleSet.of(_walk(graph, items, max_entities), (DATE, QUANTITY, *items))


def _walk(graph: Graph, frontier: list[str], max_entities: int) -> Iterator[Triple]:
    chosen = {DATE, QUANTITY, *frontier}
    room = max(max_entities - len(frontier), 0)
    # In a large slice or a live one, a neighbour has edges only if some split mentions it.
    has_outlines = isinstance(graph.kb, Store) and graph.kb.summary.has_outlines
    for hop in (1, 2) if graph.kb.knows_incoming and not has_outlines else (1,):
        graph.kb.prefetch(frontier)
        outward: list[Triple] = []
        with track(f"Reading hop {hop} of the graph", len(frontier)) as advance:
            for head in frontier:
                for relation, tail in own_edges(graph, head):
                    if vector_key(tail) in chosen:
                        yield _forward(head, relation, tail)
                    elif room:
                        outward.append((head, relation, tail))
                advance(1)
        arrivals = Counter(tail for _, _, tail in outward)
        # Lower ids are older items, which are the better known.
        frontier = sorted(arrivals, key=lambda name: (-arrivals[name], len(name), name))[:room]
        room -= len(frontier)
        chosen.update(frontier)
        yield from (_forward(*edge) for edge in outward if edge[2] in chosen)


def read_triples(path: Path) -> Iterator[Triple]:
    """A head, a relation and a tail a line, between tabs or, on a line with no tab, spaces."""
    number = 0
    for number, line in read_lines(path):
        fields = [field.strip() for field in line.strip().split("\t" if "\t" in line else None)]
        if len(fields) != 3 or not all(fields):
            raise LinkedWikitextError(
                f"{path}, line {number} is no triple: {line[:60]!r}. Give a head, a relation and "
                "a tail, separated by tabs. For a corpus, name its dataset folder."
            )
        yield _forward(*fields)
    if not number:
        raise LinkedWikitextError(f"{path} is empty. Put a head, a relation and a tail on a line.")
