"""The fitted network. `fitting/stated/builtin/network.py` is the same one in torch, for training.

A two-way GRU reads each window once. A relation, known by the words of its names, then attends to
the window and weighs what it finds.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from linked_wikitext.stated.builtin.lexicon import Floats, Integers, RelationWords
from linked_wikitext.stated.builtin.reading import FARTHEST, Reading

Flags = NDArray[np.bool_]

_CANDIDATES_AT_ONCE = 128


class Query(NamedTuple):
    """What a relation asks of a window."""

    vectors: Floats
    """A row for each order of the ends."""
    likeness: Floats


class Network:
    def __init__(self, weights: Mapping[str, Floats], word_vectors: Floats) -> None:
        self._weights = weights
        self._as_first = self._layer("first_word", word_vectors)
        self._as_last = self._layer("last_word", word_vectors)
        self._as_last[: len(weights["common_words.weight"])] += weights["common_words.weight"]
        self._marks = (
            weights["kinds.weight"][:, None, None]
            + weights["from_first.weight"][:, None]
            + weights["from_second.weight"]
        )
        # Laid out as (way, gate, input, output), so that each gate's values lie together.
        self._incoming, self._kept, self._incoming_bias, self._kept_bias = (
            _by_gate([weights[f"{way}.{name}_l0"] for way in ("onward", "backward")])
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )

    def query(self, words: RelationWords, known_as: int | None) -> Query:
        """`known_as` is the relation's number among those that the network was fitted on."""
        hidden = self._layer("relation", words.meaning)
        if known_as is not None:
            hidden += self._weights["known_relations.weight"][known_as]
        return Query(self._layer("query", hidden.clip(0)).reshape(2, -1), words.likeness**2)

    def log_odds(self, reading: Reading, queries: Sequence[Query]) -> Floats:
        """Candidates go through in order of their windows' length, which spares most padding."""
        lengths = reading.lengths[reading.window_of]
        order, logits = np.lexsort((reading.window_of, lengths)), np.empty(len(queries), np.float32)
        for first in range(0, len(order), _CANDIDATES_AT_ONCE):
            part = order[first : first + _CANDIDATES_AT_ONCE]
            logits[part] = self._logits(reading, part, [queries[each] for each in part])
        return logits

    def _logits(self, reading: Reading, part: Integers, queries: list[Query]) -> Floats:
        used, window_of = np.unique(reading.window_of[part], return_inverse=True)
        lengths = reading.lengths[used]
        windows = reading.windows[used, : lengths.max()]
        present = np.arange(windows.shape[1]) < lengths[:, None]
        states = self._encode(windows, present)
        at_first, at_second = ((windows[..., end] == FARTHEST) & present for end in (3, 4))
        strongest = (states - np.float32(1e9) * ~present[..., None]).max(1)
        of_window = np.hstack([states[at_first], states[at_second], strongest])

        windows, present, states = windows[window_of], present[window_of], states[window_of]
        width = states.shape[2]
        asked = np.stack(
            [q.vectors[way] for q, way in zip(queries, reading.is_reversed[part], strict=True)]
        )
        likeness = _likeness(queries, windows) * present[:, None]
        attention = (states @ asked[:, :width, None])[..., 0] / 4
        attention += (likeness * (asked[:, width : width + 2, None] + 2)).sum(1)
        attention[~present] = -np.inf
        attention = np.exp(attention - attention.max(1, keepdims=True))[:, None]
        attention /= attention.sum(2, keepdims=True)
        found = [
            of_window[window_of],
            (attention @ states)[:, 0],
            (attention * likeness).sum(2),
            *((likeness * stretch[:, None]).max(2) for stretch in _stretches(windows)),
            reading.features[part],
        ]
        plain, gated = np.hsplit(self._layer("pair", np.hstack(found)), 2)
        gate, bias = np.hsplit(asked[:, width + 2 :], 2)
        hidden = (plain + bias + gated * gate).clip(0)
        return self._layer("verdict", hidden + self._layer("deeper", hidden).clip(0))[:, 0]

    def _encode(self, windows: Integers, present: Flags) -> Floats:
        first, last, kinds, from_first, from_second = windows.transpose(2, 1, 0)
        inputs: Floats = self._as_first[first]
        inputs += self._as_last[last]
        inputs += self._marks[kinds, from_first, from_second]
        steps, count, width = inputs.shape
        both_ways = np.stack([inputs, inputs[::-1]], 1)[:, :, None]
        state, states = np.zeros((2, 1, count, width // 2), np.float32), []
        has_begun = present.T[::-1, :, None].astype(np.float32)
        for step in range(steps):
            given, kept = both_ways[step] @ self._incoming, state @ self._kept
            given += self._incoming_bias
            kept += self._kept_bias
            opened = sigmoid(given[:, :2] + kept[:, :2])
            new = np.tanh(given[:, 2:] + opened[:, :1] * kept[:, 2:])
            state = new + opened[:, 1:] * (state - new)
            state[1] *= has_begun[step]
            states.append(state)
        onward, backward = np.concatenate(states, 1)
        inputs += np.concatenate([onward, backward[::-1]], 2)
        return inputs.transpose(1, 0, 2)

    def _layer(self, name: str, inputs: Floats) -> Floats:
        return inputs @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]


def _likeness(queries: list[Query], windows: Integers) -> Floats:
    """For each candidate, how like its relation's label and its names each unit is."""
    rows: dict[int, list[int]] = {}
    for row, query in enumerate(queries):
        rows.setdefault(id(query), []).append(row)
    likeness = np.empty((*windows.shape[:2], 2), np.float32)
    for same in rows.values():
        table, words = queries[same[0]].likeness, windows[same]
        likeness[same] = np.maximum(*table.take(words.transpose(2, 0, 1)[:2], 0))
    return np.ascontiguousarray(likeness.transpose(0, 2, 1))


def _stretches(windows: Integers) -> list[Flags]:
    """Before the ends, between them, after them, and the ends themselves."""
    first, second = windows[..., 3] - FARTHEST, windows[..., 4] - FARTHEST
    return [first < 0, (first > 0) & (second < 0), second > 0, (first == 0) | (second == 0)]


def _by_gate(ways: list[Floats]) -> Floats:
    gates = np.stack(ways).reshape(2, 3, len(ways[0]) // 3, -1)
    return np.ascontiguousarray(gates.transpose(0, 1, 3, 2))


def sigmoid(values: Floats) -> Floats:
    squashed: Floats = np.tanh(values * 0.5)
    squashed *= 0.5
    squashed += 0.5
    return squashed
