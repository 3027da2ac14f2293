"""What TransE trains on: the graph around a corpus, or a plain file of triples."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from linked_wikitext.errors import LinkedWikitextError
from linked_wikitext.facts import REVERSE, kind_of
from linked_wikitext.files import read_lines
from linked_wikitext.graph import Graph
from linked_wikitext.kglm.vectors import DATE, QUANTITY, inverse, vector_key
from linked_wikitext.progress import track

HOPS = 2

Triple = tuple[str, str, str]


@dataclass(frozen=True)
class TripleSet:
    """Distinct forward triples, with their entities and relations in a fixed order."""

    entity_ids: tuple[str, ...]
    relation_ids: tuple[str, ...]
    triples: tuple[Triple, ...]

    @classmethod
    def of(cls, triples: Iterable[Triple], other_entities: Iterable[str] = ()) -> "TripleSet":
        distinct = tuple(sorted(set(triples)))
        ends = {end for head, _, tail in distinct for end in (head, tail)}
        relations = {relation for _, relation, _ in distinct}
        return cls(tuple(sorted(ends.union(other_entities))), tuple(sorted(relations)), distinct)

    def numbered(self, triples: Iterable[Triple]) -> Tensor:
        """Rows of (head, relation, tail) numbers. Triples with a name not in the set drop out."""
        entities = {name: row for row, name in enumerate(self.entity_ids)}
        relations = {name: row for row, name in enumerate(self.relation_ids)}
        rows = [
            (entities[head], relations[relation], entities[tail])
            for head, relation, tail in triples
            if head in entities and relation in relations and tail in entities
        ]
        return torch.tensor(rows, dtype=torch.long).reshape(-1, 3)


def _forward(head: str, relation: str, tail: str) -> Triple:
    if relation.startswith(REVERSE):
        return vector_key(tail), inverse(relation), vector_key(head)
    return vector_key(head), relation, vector_key(tail)


def neighbourhood(graph: Graph, corpus_entities: Iterable[str], max_entities: int) -> TripleSet:
    """The corpus's entities, and the edges of every path of at most two hops that leaves one.

    A hop that would pass `max_entities` keeps the entities that most of its edges reach.
    """
    frontier = sorted({name for name in corpus_entities if kind_of(name) == "entity"})
    chosen = {DATE, QUANTITY, *frontier}
    triples: set[Triple] = set()
    for hop in range(1, HOPS + 1):
        graph.kb.prefetch(frontier)
        edges: list[Triple] = []
        with track(f"Reading hop {hop} of the graph", len(frontier)) as advance:
            for head in frontier:
                edges += ((head, name, vector_key(tail)) for name, tail in graph.edges(head))
                advance(1)
        arrivals = Counter(tail for _, _, tail in edges if tail not in chosen)
        room = max(max_entities - (len(chosen) - 2), 0)
        # Shorter ids are older items, which are the better known.
        frontier = sorted(arrivals, key=lambda name: (-arrivals[name], len(name), name))[:room]
        chosen.update(frontier)
        triples.update(_forward(*edge) for edge in edges if edge[2] in chosen)
    return TripleSet.of(triples, chosen)


def read_triples(path: Path) -> list[Triple]:
    """A head, a relation and a tail a line, between tabs or, on a line with no tab, spaces."""
    triples = list(_parse_triples(path))
    if not triples:
        raise LinkedWikitextError(f"{path} is empty. Put a head, a relation and a tail on a line.")
    return triples


def _parse_triples(path: Path) -> Iterator[Triple]:
    for number, line in read_lines(path):
        fields = [field.strip() for field in line.strip().split("\t" if "\t" in line else None)]
        if len(fields) != 3 or not all(fields):
            raise LinkedWikitextError(
                f"{path}, line {number} is no triple: {line[:60]!r}. "
                "Give a head, a relation and a tail, separated by tabs."
            )
        yield _forward(*fields)
