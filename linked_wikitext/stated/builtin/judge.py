"""The built-in judge."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import log

import numpy as np
from threadpoolctl import ThreadpoolController

from linked_wikitext.core.corpus import Record
from linked_wikitext.core.graph import Graph
from linked_wikitext.stated.builtin.lexicon import Floats, KnownWords, RelationNames, relation_names
from linked_wikitext.stated.builtin.network import Network, Query, sigmoid
from linked_wikitext.stated.builtin.reading import read
from linked_wikitext.stated.builtin.weights import WEIGHTS, Weights
from linked_wikitext.stated.candidates import CandidateFact
from linked_wikitext.stated.judge import Judge
from linked_wikitext.util.files import file_digest

NEVER = -30.0
CAUTION, FEW_ENTITIES = 0.6, 12
"""A long article has far more chance pairs than true facts, so its log-odds are lowered by this
much for each e-fold of entities beyond a few. That costs some facts, and spares many false ones."""

UNFAMILIAR = 2.2
"""The judge underrates relations that it never saw, as are all of a user's graph. So the likeliest
edge of each pair gains this much, which would pass 95% of such relations' stated facts in the
labelled set. `--leave-out properties` prints it."""

_CUE_COSINE = 0.6
_QUERIES_KEPT = 1024  # Each holds two numbers a word, so together they take 128 MB.


class BuiltinJudge(Judge):
    key = f"1-{file_digest(WEIGHTS)[:12]}"

    def scores(self, record: Record, candidates: Sequence[CandidateFact]) -> list[float]:
        # More threads gain nothing on matrices this small, and a build has a worker on each core.
        with _threads().limit(limits=1, user_api="blas"):
            found = _shipped().log_odds(record, candidates, self.graph)
        if self.graph.schema.is_own:
            found[_likeliest_of_each_pair(candidates, found)] += UNFAMILIAR
        scores: list[float] = sigmoid(found - caution(record)).tolist()
        return scores


def _likeliest_of_each_pair(candidates: Sequence[CandidateFact], log_odds: Floats) -> list[int]:
    best: dict[frozenset[str], int] = {}
    for row in np.argsort(log_odds, kind="stable").tolist():
        best[frozenset((candidates[row].subject.id, candidates[row].object.id))] = row
    return list(best.values())


def caution(record: Record) -> float:
    return CAUTION * log(
        max(len({each.id for each in record.annotations}), FEW_ENTITIES) / FEW_ENTITIES
    )


class FittedModel:
    def __init__(self, weights: Weights) -> None:
        header = weights.header
        self._lexicon = KnownWords(header.words, weights.vectors)
        self._network = Network(weights.arrays, weights.vectors)
        self._known = {relation: number for number, relation in enumerate(header.relations)}
        self._needing_cues = set(header.needing_cues)
        self._ask = lru_cache(_QUERIES_KEPT)(self._query)

    def log_odds(self, record: Record, candidates: Sequence[CandidateFact], graph: Graph) -> Floats:
        """A relation that needs a cue is passed over where its sentence has none."""
        is_wikidata = graph.schema.relations is None
        asked = {
            relation: self._ask(relation_names(graph, relation), relation if is_wikidata else "")
            for relation in {each.relation for each in candidates}
        }
        bounds, rows = [0, *record.sentence_ends()], []
        for row, (_, relation, _, sentence) in enumerate(candidates):
            cues = asked[relation][1]
            if not (
                cues and cues.isdisjoint(record.tokens[bounds[sentence] : bounds[sentence + 1]])
            ):
                rows.append(row)
        found = np.full(len(candidates), NEVER, np.float32)
        if chosen := [candidates[row] for row in rows]:
            reading = read(record, chosen, candidates, self._lexicon)
            found[rows] = self._network.log_odds(
                reading, [asked[each.relation][0] for each in chosen]
            )
        return found

    def _query(self, names: RelationNames, in_wikidata: str) -> tuple[Query, frozenset[str]]:
        words = self._lexicon.relation_words(names)
        alike = np.flatnonzero(words.likeness[:, 1] >= _CUE_COSINE).tolist()
        cues = [self._lexicon.words[each] for each in alike if in_wikidata in self._needing_cues]
        query = self._network.query(words, self._known.get(in_wikidata))
        return query, frozenset([*cues, *map(str.capitalize, cues)])


_threads = cache(ThreadpoolController)


@cache
def _shipped() -> FittedModel:
    return FittedModel(Weights.load(WEIGHTS))
