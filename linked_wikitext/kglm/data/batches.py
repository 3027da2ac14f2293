"""Documents as arrays, and batches of windows that carry a backbone's state through them."""

import heapq
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

NONE, NEW, RELATED, CONTINUE = range(4)
"""A token's type: outside a mention, the first of a new or a related one, or a later token."""


class EntitySpan(NamedTuple):
    start: int
    end: int
    entity: str
    explanations: tuple[tuple[str, str], ...] = ()
    """These (relation, parent) pairs are distinct. A new mention has none."""


class Example:
    """A document's word ids, with mentions that are in order and never overlap.

    Position 0 holds the start marker, which is read but never predicted.
    """

    def __init__(
        self, words: Sequence[int] | Integers, mentions: Sequence[EntitySpan] = ()
    ) -> None:
        self.words = np.asarray(words, dtype=np.int64)
        self.mentions = mentions
        self.types = np.full(len(words), NONE)
        self.mention_at = np.full(len(words), -1)
        first_starts: dict[str, int] = {}
        for number, (start, end, entity, explanations) in enumerate(mentions):
            self.types[start:end] = CONTINUE
            self.types[start] = RELATED if explanations else NEW
            self.mention_at[start:end] = number
            first_starts.setdefault(entity, start)
        self.mentioned = list(first_starts)
        """The entities, in the order of their first mentions."""
        self.slots = {entity: slot for slot, entity in enumerate(self.mentioned)}
        self._first_starts = np.fromiter(first_starts.values(), np.int64)

    def mentioned_count(self, positions: Integers | int) -> Integers:
        """How many entities were mentioned before each position: the size of the paper's S."""
        return np.asarray(self._first_starts.searchsorted(positions))


class BatchRow(NamedTuple):
    """The positions of one document that a window predicts."""

    number: int
    """The document's place among those being batched."""
    example: Example
    start: int
    end: int


@dataclass(frozen=True)
class Window:
    """A window's tokens are the positions of its rows, row after row, with no padding."""

    rows: tuple[BatchRow, ...]
    lanes: tuple[int, ...]
    """Which row of the recurrent state each row continues."""
    lane_count: int

    def column(self, name: str, shift: int = 0) -> Integers:
        """One of the examples' arrays at each token, or at the position `shift` places from it."""
        return np.concatenate(
            [getattr(row.example, name)[row.start + shift : row.end + shift] for row in self.rows]
        )

    @property
    def lengths(self) -> Integers:
        return np.array([row.end - row.start for row in self.rows])

    def mention_tokens(self) -> list[tuple[int, int, EntitySpan]]:
        """The (token number, row number, mention) of each token inside a mention."""
        mention_at = self.column("mention_at")
        tokens = np.flatnonzero(mention_at >= 0)
        rows = self.lengths.cumsum().searchsorted(tokens, side="right")
        return [
            (token, row, self.rows[row].example.mentions[number])
            for token, row, number in np.stack([tokens, rows, mention_at[tokens]], 1).tolist()
        ]


def windows(
    examples: Sequence[Example], batch_size: int, length: int, shuffle: random.Random | None = None
) -> Iterator[Window]:
    """Deal the documents into lanes of about equal length, and cut across the lanes."""
    pieces = [
        [
            BatchRow(number, example, start, min(start + length, len(example.words)))
            for start in range(1, len(example.words), length)
        ]
        for number, example in enumerate(examples)
    ]
    # Dealing the longest first evens the lanes out; the jitter varies who shares a lane.
    pieces.sort(key=lambda rows: -len(rows) * (shuffle.uniform(0.7, 1.3) if shuffle else 1))
    dealt: list[list[list[BatchRow]]] = [[] for _ in range(min(batch_size, len(examples)))]
    shortest = [(0, lane) for lane in range(len(dealt))]
    for rows in pieces:
        load, lane = shortest[0]
        dealt[lane].append(rows)
        heapq.heapreplace(shortest, (load + len(rows), lane))
    if shuffle:
        for documents in dealt:
            shuffle.shuffle(documents)
    lanes = [[row for rows in documents for row in rows] for documents in dealt]
    for step in range(max(map(len, lanes), default=0)):
        active = tuple(lane for lane, rows in enumerate(lanes) if step < len(rows))
        yield Window(tuple(lanes[lane][step] for lane in active), active, len(lanes))
