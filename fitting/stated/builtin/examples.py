"""Judgments and unlabelled edges, as the arrays that the built-in judge trains on."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from fitting.stated.builtin.network import Claims
from fitting.stated.labelled import Judgment
from fitting.stated.real import Corpus, claims_of
from linked_wikitext.core.corpus import Record
from linked_wikitext.core.graph import Graph
from linked_wikitext.stated.builtin.lexicon import Floats, KnownWords, RelationWords, relation_names
from linked_wikitext.stated.builtin.reading import read
from linked_wikitext.stated.candidates import CandidateFact, find_candidates


class Pairing(NamedTuple):
    """One pair of mentions that might state an edge."""

    window: NDArray[np.int16]
    is_reversed: int
    features: Floats


class Example(NamedTuple):
    pairings: list[Pairing]
    relation: int
    stated: bool | None
    """None for an edge that nobody judged."""
    source: str
    document: str


class Reader:
    """Numbers the relations as it meets them."""

    def __init__(self, lexicon: KnownWords) -> None:
        self._lexicon = lexicon
        self.numbers: dict[str, int] = {}
        self.words: list[RelationWords] = []

    def judged(self, judgments: Iterable[Judgment], part: str) -> Iterator[Example]:
        for each in judgments:
            pairings = self._pairings(each.record, each.graph) if each.candidates else {}
            relation = self._number(each.graph, each.candidates[0].relation) if pairings else -1
            own = [pairings[candidate] for candidate in each.candidates]
            yield Example(own, relation, each.stated, f"{part} {each.source}", each.record.title)

    def unlabelled(self, corpus: Corpus) -> Iterator[Example]:
        for record in corpus.dataset.records("train"):
            if claims := claims_of(record, corpus.graph):
                pairings = self._pairings(record, corpus.graph)
                for (_, _, name, _), candidates in claims.items():
                    own = [pairings[candidate] for candidate in candidates]
                    yield Example(own, self._number(corpus.graph, name), None, "", record.title)

    def _number(self, graph: Graph, relation: str) -> int:
        if relation not in self.numbers:
            self.numbers[relation] = len(self.words)
            self.words.append(self._lexicon.relation_words(relation_names(graph, relation)))
        return self.numbers[relation]

    def _pairings(self, record: Record, graph: Graph) -> dict[CandidateFact, Pairing]:
        candidates = list(find_candidates(record, graph))
        padded, lengths, window_of, is_reversed, features = read(
            record, candidates, candidates, self._lexicon
        )
        windows = [
            row[:length].astype(np.int16) for row, length in zip(padded, lengths, strict=True)
        ]
        return {
            candidate: Pairing(windows[window_of[row]], int(is_reversed[row]), features[row])
            for row, candidate in enumerate(candidates)
        }


def batch_of(examples: Sequence[Example]) -> tuple[Claims, Tensor]:
    """Every pairing of the examples, and the example that each belongs to."""
    owners = [number for number, example in enumerate(examples) for _ in example.pairings]
    windows, is_reversed, features = zip(
        *(p for each in examples for p in each.pairings), strict=True
    )
    lengths = torch.tensor([len(window) for window in windows])
    padded = np.zeros((len(windows), int(lengths.max()), windows[0].shape[1]), np.int64)
    for row, window in zip(padded, windows, strict=True):
        row[: len(window)] = window
    claims = Claims(
        torch.from_numpy(padded),
        torch.arange(padded.shape[1]) < lengths[:, None],
        torch.tensor([examples[owner].relation for owner in owners]),
        torch.tensor(is_reversed),
        torch.from_numpy(np.stack(features)),
    )
    return claims, torch.tensor(owners)
