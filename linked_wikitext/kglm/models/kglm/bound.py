"""A strict lower bound on KGLM's P(x): the summed probability of a set of distinct annotations.

All that the future needs from an annotation is S and the entity of the open mention. Annotations
that agree in those are merged exactly, so the beam has to choose only between different sets S.
Whatever it drops can only lower the sum, which is why the search may use any hint in the text.
"""

import math
from itertools import pairwise

import numpy as np

from linked_wikitext.kglm.data.batches import CONTINUE, NEW, NONE, RELATED, Floats, Integers
from linked_wikitext.kglm.models.kglm.lattice import Segment

_FAMILIAR_SHARE = 0.05
_SHARE_WORTH_MERGING = 0.1


class Beam:
    """The beam has a row for each set S of entities. Masses are relative to `log_total`."""

    def __init__(self, width: int, score: int, tracks_parents: bool) -> None:
        self._width, self._score, self._tracks_parents = width, score, tracks_parents
        self.log_total = 0.0
        self._entities: list[str] = []
        self._sets: Floats = np.zeros((1, 0))
        """An entry is one where its column's entity is in its row's S."""
        self._outside: Floats = np.ones(1)
        """The mass of the annotations whose last token is in no mention."""
        self._inside: Floats = np.zeros((1, 0))
        """This is the mass of the annotations that end in a mention of each entity of `_open`."""
        self._open: Integers = np.zeros(0, dtype=np.int64)

    def needed(self) -> list[str]:
        """The entities that the next segment must have a column for."""
        needed = self._sets.sum(0) > 0
        needed[self._open] = True
        return [self._entities[column] for column in np.flatnonzero(needed)]

    def cross(self, segment: Segment) -> list[str]:
        """Advance over a segment, and return the entities that it may well have mentioned."""
        self._move_to(segment.entities)
        lookaheads, heuristic = self._lookaheads(segment), segment.heuristic[:, self._score]
        shares = np.zeros(len(segment.columns))
        for position, (first, last) in enumerate(pairwise(segment.first_cells.tolist())):
            self._extend(segment, position, first, last)
            if first < last:
                shares[first:last] = self._inside.sum(0)
                if self._tracks_parents:
                    self._branch(lookaheads[first:last], heuristic)
        return [segment.entities[column] for column in segment.columns[shares > _FAMILIAR_SHARE]]

    def _move_to(self, entities: list[str]) -> None:
        column_of = {entity: column for column, entity in enumerate(entities)}
        moved = np.array([column_of.get(entity, -1) for entity in self._entities], dtype=np.int64)
        sets = np.zeros((len(self._sets), len(entities)))
        sets[:, moved[moved >= 0]] = self._sets[:, moved >= 0]
        self._entities, self._sets, self._open = entities, sets, moved[self._open]

    def _extend(self, segment: Segment, position: int, first: int, last: int) -> None:
        """The forward algorithm's step: every annotation, by every choice in the lattice."""
        parent_totals = self._sets @ segment.parents[position]
        types = segment.types[position, (parent_totals > 0).astype(int)]
        closed, still_open = types[:, 0], types[:, 1]
        masses = self._outside[:, None] * closed + self._inside.sum(1, keepdims=True) * still_open
        outside = masses[:, NONE] * segment.plain[position, self._score]

        columns, inside = segment.columns[first:last], self._inside[:, :0]
        if first < last:
            offsets = segment.first_edges[first : last + 1]
            edges = slice(offsets[0], offsets[-1])
            weights = self._sets[:, segment.edge_parents[edges]] * segment.edge_weights[edges]
            related = np.add.reduceat(weights, offsets[:-1] - offsets[0], 1)
            continued = self._inside @ (self._open[:, None] == columns)
            inside = segment.words[first:last, self._score] * (
                masses[:, NEW, None] * segment.new[first:last]
                + (masses[:, RELATED] / np.maximum(parent_totals, 1e-300))[:, None] * related
                + still_open[:, CONTINUE, None] * continued
            )
        total = outside.sum() + inside.sum()
        self._outside, self._inside, self._open = outside / total, inside / total, columns
        self.log_total += math.log(total)

    def _branch(self, lookahead: Floats, heuristic: Floats) -> None:
        """An entity that a mention has just brought in joins S. Then the best sets are kept."""
        joining = self._inside * (1 - self._sets[:, self._open])
        self._inside -= joining
        heuristics = self._sets @ heuristic
        prospects = np.exp(heuristics - heuristics.max())
        ranks = (self._outside + self._inside @ lookahead) * prospects
        joining_ranks = joining * (lookahead * np.exp(heuristic[self._open])) * prospects[:, None]
        # A set outside a full beam's ranks may still add to one that is in it.
        floor = ranks.min() * _SHARE_WORTH_MERGING if len(ranks) == self._width else 0.0
        rows, cells = np.nonzero(joining_ranks > floor)
        if not len(rows):
            return
        best = np.argsort(-joining_ranks[rows, cells], kind="stable")[: 2 * self._width]
        rows, cells = rows[best], cells[best]

        grown = self._sets[rows]
        grown[np.arange(len(rows)), self._open[cells]] = 1
        sets = np.concatenate([self._sets, grown])
        first_rows: dict[bytes, int] = {}
        keys = map(bytes, np.packbits(sets > 0, 1))
        targets = [first_rows.setdefault(key, row) for row, key in enumerate(keys)][len(ranks) :]
        outside = np.concatenate([self._outside, np.zeros(len(rows))])
        inside = np.concatenate([self._inside, np.zeros((len(rows), len(self._open)))])
        ranks = np.concatenate([ranks, np.zeros(len(rows))])
        np.add.at(inside, (np.array(targets), cells), joining[rows, cells])
        np.add.at(ranks, targets, joining_ranks[rows, cells])

        kept = np.argsort(-ranks, kind="stable")[: min(self._width, np.count_nonzero(ranks))]
        self._sets, self._outside, self._inside = sets[kept], outside[kept], inside[kept]

    def _lookaheads(self, segment: Segment) -> Floats:
        """Estimate how much likelier the words after a cell are inside its mention."""
        lookaheads, ahead = np.ones(len(segment.columns)), np.zeros(len(segment.entities))
        for position in reversed(range(len(segment.plain))):
            cells = slice(*segment.first_cells[position : position + 2])
            columns = segment.columns[cells]
            lookaheads[cells] += ahead[columns]
            odds = segment.types[position, 1, 1, CONTINUE] / segment.plain[position, self._score]
            ahead = np.zeros(len(ahead))
            gains = odds * segment.words[cells, self._score] * lookaheads[cells]
            ahead[columns] = np.minimum(gains, 1e100)
        return lookaheads
