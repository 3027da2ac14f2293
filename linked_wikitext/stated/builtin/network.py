"""The fitted network. `fitting/stated/network.py` is the same one in torch, for training.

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

_CANDIDATES_AT_ONCE = 256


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
        self._gates = {
            name: np.stack([weights[f"{way}.{name}_l0"].T for way in ("onward", "backward")])
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        }

    def query(self, words: RelationWords, known_as: int | None) -> Query:
        """`known_as` is the relation's number among those that the network was fitted on."""
        hidden = self._layer("relation", words.meaning)
        if known_as is not None:
            hidden += self._weights["known_relations.weight"][known_as]
        return Query(self._layer("query", hidden.clip(0)).reshape(2, -1), words.likeness**2)

    def scores(self, reading: Reading, queries: Sequence[Query]) -> Floats:
        """Candidates go through in order of their windows' length, which spares most padding."""
        lengths = reading.lengths[reading.window_of]
        order, logits = np.lexsort((reading.window_of, lengths)), np.empty(len(queries), np.float32)
        for first in range(0, len(order), _CANDIDATES_AT_ONCE):
            part = order[first : first + _CANDIDATES_AT_ONCE]
            logits[part] = self._logits(reading, part, [queries[each] for each in part])
        return _sigmoid(logits)

    def _logits(self, reading: Reading, part: Integers, queries: list[Query]) -> Floats:
        used, window_of = np.unique(reading.window_of[part], return_inverse=True)
        lengths = reading.lengths[used]
        windows = reading.windows[used, : lengths.max()]
        present = np.arange(windows.shape[1]) < lengths[:, None]
        states = self._encode(windows, present)
        at_first, at_second = ((windows[..., end] == FARTHEST) & present for end in (3, 4))
        strongest = states.max(1, where=present[..., None], initial=-np.inf)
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
        inputs: Floats = self._as_first[first] + self._as_last[last]
        for name, rows in (
            ("kinds", kinds),
            ("from_first", from_first),
            ("from_second", from_second),
        ):
            inputs += self._weights[f"{name}.weight"][rows]
        steps, count, width = inputs.shape
        half, gates = width // 2, self._gates
        both_ways = np.stack([inputs, inputs[::-1]]).reshape(2, -1, width)
        incoming = both_ways @ gates["weight_ih"] + gates["bias_ih"][:, None]
        incoming = incoming.reshape(2, steps, count, -1)
        state, states = np.zeros((2, count, half), np.float32), []
        has_begun = present.T[::-1, :, None].astype(np.float32)
        for step in range(steps):
            given, kept = incoming[:, step], state @ gates["weight_hh"] + gates["bias_hh"][:, None]
            opened = _sigmoid(given[..., :width] + kept[..., :width])
            new = np.tanh(given[..., width:] + opened[..., :half] * kept[..., width:])
            state = new + opened[..., half:] * (state - new)
            state[1] *= has_begun[step]
            states.append(state)
        onward, backward = np.stack(states, 1)
        inputs[..., :half] += onward
        inputs[..., half:] += backward[::-1]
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
        likeness[same] = np.maximum(table[words[..., 0]], table[words[..., 1]])
    return np.ascontiguousarray(likeness.transpose(0, 2, 1))


def _stretches(windows: Integers) -> list[Flags]:
    """Before the ends, between them, after them, and the ends themselves."""
    first, second = windows[..., 3] - FARTHEST, windows[..., 4] - FARTHEST
    return [first < 0, (first > 0) & (second < 0), second > 0, (first == 0) | (second == 0)]


def _sigmoid(values: Floats) -> Floats:
    squashed: Floats = np.tanh(values * 0.5) * 0.5 + 0.5
    return squashed
