"""KGLM's probabilities for one document, tabulated a segment at a time for the beam search.

Annotations never feed the backbone, so the document is read once, whatever the beam holds.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import torch
from torch import Tensor

from linked_wikitext.core.corpus import END
from linked_wikitext.kglm.data.batches import Floats, Integers
from linked_wikitext.kglm.data.lexicon import Lexicon
from linked_wikitext.kglm.models.kglm.candidates import Candidate, Candidates
from linked_wikitext.kglm.models.kglm.network import GraphNetwork
from linked_wikitext.kglm.models.language_model import UPP
from linked_wikitext.kglm.models.ragged import indices, probabilities

_SEGMENT = 64
_REFERENTS_A_HYPOTHESIS = 8
# A repeated mention costs about this many nats, so a name that costs more is worth remembering.
_COST_OF_A_REPEAT = 7.0
_MOST_SAVING = 6.0


def type_table(model: GraphNetwork, hx: Tensor) -> Floats:
    """P(type), indexed by position, by whether S has members, and by whether a mention is open."""
    tables = [
        model.type_log_probs(hx, torch.tensor(in_mention), torch.tensor(has_parents))
        for has_parents, in_mention in product((False, True), repeat=2)
    ]
    return probabilities(torch.stack(tables, 1)).reshape(-1, 2, 2, 4)


@dataclass(frozen=True)
class Segment:
    """A cell is an entity at a position. Cells are sorted by position, and edges by cell."""

    entities: list[str]
    """An entity has a column if it has a cell, or if some hypothesis has it in S."""
    types: Floats
    plain: Floats
    """P(word) outside a mention, for UPP and for PPL."""
    parents: Floats
    """P(parent) before it is normalised over S, by position and column."""
    first_cells: Integers
    """Where each position's cells begin, and then their number."""
    columns: Integers
    words: Floats
    """P(word | entity) of each cell, for UPP and for PPL."""
    new: Floats
    """P(entity | new) of each cell."""
    first_edges: Integers
    """Where each cell's edges begin, and then their number. Each has its reflexive edge."""
    edge_parents: Integers
    edge_weights: Floats
    """The parent's entry in `parents`, times P(relation, tail | parent)."""
    heuristic: Floats
    """These are the nats that each entity may save later if it is in S. Only ranking uses them."""


class Lattice:
    def __init__(
        self, model: GraphNetwork, lexicon: Lexicon, tokens: Sequence[str], width: int
    ) -> None:
        self._model, self._tokens, self._width = model, tokens, width
        self._anaphors = frozenset(lexicon.anaphors)
        words = model.vocabulary.ids(tokens)
        self._hx, self._hp, self._hr = model.cut(model.read(words))
        self._words = indices(words, self._hx)
        self._types = type_table(model, self._hx)
        self._plain = probabilities(model.text_scores(self._hx, self._words))
        self._surprisal = np.cumsum(-np.log(np.vstack([[1, 1], self._plain])), 0)

        self._candidates = Candidates(model.world, model.follows_edges)
        if len(model.entities.new) + model.entities.outside_count <= width:
            self._candidates.add_everything(model.entities.new, len(tokens))
        else:
            self._candidates.add_named(lexicon, tokens, self._is_worth_trying)
        self._savings: defaultdict[str, Floats] = defaultdict(lambda: np.zeros(2))
        self._count_savings(range(len(tokens)), 1)
        self._named: defaultdict[int, dict[str, None]] = defaultdict(dict)

    def spans(self) -> Iterator[range]:
        """A segment ends with a sentence where it can, so that few names are cut."""
        start, length = 1, len(self._tokens)
        while start < length:
            end = min(start + _SEGMENT, length)
            end = next((n for n in range(end, start, -1) if self._tokens[n - 1] == END), end)
            yield range(start, end)
            start = end

    def _is_worth_trying(self, candidate: Candidate) -> bool:
        """Naming an outsider costs so much that it cannot beat words that were likely anyway."""
        start, end, entity = candidate
        entities = self._model.entities
        cost = self._surprisal[end, UPP] - self._surprisal[start, UPP]
        is_listed = entities.new_column(entity) < len(entities.new)
        return is_listed or bool(cost >= math.log(entities.outside_count) - _MOST_SAVING / 2)

    def _count_savings(self, positions: range, sign: int) -> None:
        for position in positions:
            for start, end, entity in self._candidates.at[position]:
                cost = self._surprisal[end] - self._surprisal[start]
                self._savings[entity] += sign * np.maximum(cost - _COST_OF_A_REPEAT, 0)

    def segment(self, span: range, familiar: Collection[str], needed: Sequence[str]) -> Segment:
        """The next span's tables, with a column for each entity that is `needed`.

        The search has met the `familiar` ones before, so a part of their names is enough here.
        """
        model, here = self._model, slice(span.start, span.stop)
        hx, hp, hr = self._hx[here], self._hp[here], self._hr[here]
        new = model.new_log_probs(hp, hr)
        cells = self._cells(span, [*familiar, *needed], hp, new)
        rows = np.repeat(np.arange(len(span)), list(map(len, cells)))
        cell_entities = [entity for entities in cells for entity in entities]
        entities = list(dict.fromkeys([*needed, *cell_entities]))
        column_of = {entity: column for column, entity in enumerate(entities)}
        # The floor keeps a row's sum over S above zero, which is how the beam knows S has members.
        parents = probabilities(model.parent_logits(hp, entities).double().log_softmax(1)) + 1e-300

        arrivals = {
            entity: [edge for edge in self._candidates.arrivals(entity) if edge[1] in column_of]
            for entity in dict.fromkeys(cell_entities)
        }
        edge_counts = [len(arrivals[entity]) for entity in cell_entities]
        edges = [edge for entity in cell_entities for edge in arrivals[entity]]
        edge_rows = np.repeat(rows, edge_counts)
        edge_parents = np.array([column_of[parent] for _, parent in edges], dtype=np.int64)
        edge_weights = parents[edge_rows, edge_parents]
        if edges:
            edge_weights *= probabilities(model.edge_log_probs(hr, edge_rows, edges))

        cell_rows = indices(rows, hx)
        queries, copies = model.mention_queries(hx[cell_rows], cell_entities)
        words = model.scores_with_copies(queries, copies, self._words[here][cell_rows])
        self._count_savings(span, -1)
        savings = np.array([self._savings[entity] for entity in entities]).reshape(-1, 2)
        return Segment(
            entities=entities,
            types=self._types[here],
            plain=self._plain[here],
            parents=parents,
            first_cells=np.cumsum([0, *map(len, cells)]),
            columns=np.array([column_of[entity] for entity in cell_entities], dtype=np.int64),
            words=probabilities(words),
            new=probabilities(model.new_entity_log_probs(new, cell_rows, cell_entities)),
            first_edges=np.cumsum([0, *edge_counts]),
            edge_parents=edge_parents,
            edge_weights=edge_weights,
            heuristic=savings.clip(0, _MOST_SAVING),
        )

    def _cells(
        self, span: range, familiar: Collection[str], hp: Tensor, new: Tensor
    ) -> list[list[str]]:
        """The entities to try at each position: those named there, whole or in part."""
        for position in span:
            for start, end, entity in self._candidates.at[position]:
                for covered in range(start, end):
                    self._named[covered][entity] = None
        known = list(dict.fromkeys([*familiar, *(e for n in span for e in self._named[n])]))
        words = set(self._tokens[span.start : span.stop])
        with_word = defaultdict(list)
        for entity in known:
            for word in words.intersection(self._model.world.name_words(entity)):
                with_word[word].append(entity)

        # A pronoun may stand for anything, so it gets the entities that the model expects most.
        follows_edges = self._model.follows_edges
        pool = known if follows_edges else self._model.entities.new
        expected = self._model.parent_logits(hp, known) if follows_edges else new[:, :-1]
        cells = []
        for row, position in enumerate(span):
            word = self._tokens[position]
            entities = [*self._named.pop(position), *with_word[word]]
            if word in self._anaphors:
                count = min(_REFERENTS_A_HYPOTHESIS * self._width, len(pool))
                entities += (pool[n] for n in expected[row].topk(count).indices.tolist())
            cells.append(list(dict.fromkeys(entities)))
        return cells
