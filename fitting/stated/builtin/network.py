"""The built-in judge's network in torch. `linked_wikitext.stated.builtin.network` runs it."""

import random
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, relu

from linked_wikitext.stated.builtin.lexicon import Floats
from linked_wikitext.stated.builtin.reading import (
    CAPITALISED,
    ENTITY,
    FARTHEST,
    FEATURES,
    KINDS,
    PLACES,
)

WIDTH, HIDDEN, COMMON_WORDS = 64, 96, 1500

_DROPOUT, _WORD_DROPOUT, _NAME_DROPOUT, _RELATION_DROPOUT = 0.1, 0.08, 0.05, 0.4
# Unit vectors are too short for the usual initial weights. The export folds this in.
_VECTOR_SCALE = 4


class Claims(NamedTuple):
    """A batch of candidates."""

    windows: Tensor
    present: Tensor
    relations: Tensor
    is_reversed: Tensor
    features: Tensor


class TorchNetwork(nn.Module):
    def __init__(self, vectors: Tensor, meanings: Tensor, likeness: Tensor, known: Tensor) -> None:
        """All but `vectors` have a row a relation. Only `known` ones get weights of their own."""
        super().__init__()
        self._vectors, self._meanings = vectors * _VECTOR_SCALE, meanings * _VECTOR_SCALE
        self._likeness, self._known = likeness**2, known
        self._noise = (torch.rand(1 << 21) > _DROPOUT) / (1 - _DROPOUT)
        self.first_word, self.last_word = (nn.Linear(vectors.shape[1], WIDTH) for _ in range(2))
        self.common_words = nn.Embedding(COMMON_WORDS + 1, WIDTH, padding_idx=COMMON_WORDS)
        self.kinds = nn.Embedding(KINDS, WIDTH)
        self.from_first, self.from_second = (nn.Embedding(PLACES, WIDTH) for _ in range(2))
        for table in (self.common_words, self.kinds, self.from_first, self.from_second):
            table.weight.data *= 0.1
        self.onward, self.backward = (nn.GRU(WIDTH, WIDTH // 2, batch_first=True) for _ in range(2))
        self.relation = nn.Linear(meanings.shape[1], HIDDEN)
        self.known_relations = nn.Embedding(len(meanings), HIDDEN)
        nn.init.zeros_(self.known_relations.weight)
        self.query = nn.Linear(HIDDEN, 2 * (WIDTH + 2 + 2 * HIDDEN))
        self.pair = nn.Linear(4 * WIDTH + 10 + FEATURES, 2 * HIDDEN)
        self.deeper = nn.Linear(HIDDEN, HIDDEN)
        self.verdict, self.is_edge = nn.Linear(HIDDEN, 1), nn.Linear(HIDDEN, 1)
        self.edge_share = nn.Parameter(torch.tensor(0.3))

    def encode(self, windows: Tensor, present: Tensor) -> Tensor:
        first, last, kinds, from_first, from_second = windows.unbind(2)
        if self.training:  # A dropped word becomes the unlisted word or the unlisted name.
            is_name = (kinds == CAPITALISED) | (kinds == ENTITY)
            dropped = torch.rand(kinds.shape) < _WORD_DROPOUT + _NAME_DROPOUT * is_name
            first, last = (words.where(~dropped, is_name.long()) for words in (first, last))
        inputs: Tensor = self._drop(
            self.first_word(embedding(first, self._vectors))
            + self.last_word(embedding(last, self._vectors))
            + self.common_words(last.clamp(max=COMMON_WORDS))
            + self.kinds(kinds)
            + self.from_first(from_first)
            + self.from_second(from_second)
        )
        places = torch.arange(present.shape[1])
        flipped = (present.sum(1, keepdim=True) - 1 - places).where(present, places)[..., None]
        backward = self.backward(inputs.take_along_dim(flipped, 1))[0].take_along_dim(flipped, 1)
        return inputs + torch.cat([self.onward(inputs)[0], backward], 2)

    def forward(self, states: Tensor, claims: Claims) -> tuple[Tensor, Tensor]:
        """The log-odds that each claim is stated, and that it is an edge of the graph at all."""
        windows, present, relations, is_reversed, features = claims
        is_known = self._known[relations]
        if self.training:  # So that it learns to go by a relation's names.
            is_known = is_known & (torch.rand(len(relations)) > _RELATION_DROPOUT)
        own = self.known_relations(relations) * is_known[:, None]
        asked = self.query(self._drop(relu(self.relation(self._meanings[relations]) + own)))
        asked = asked.view(len(relations), 2, -1)[torch.arange(len(relations)), is_reversed]
        sought, liked, gate, bias = asked.split([WIDTH, 2, HIDDEN, HIDDEN], 1)

        alike = (self._likeness[relations[:, None], windows[..., word]] for word in (0, 1))
        likeness = torch.maximum(*alike) * present[..., None]
        attention = (states * sought[:, None]).sum(2) / 4 + (likeness * (liked[:, None] + 2)).sum(2)
        attention = attention.masked_fill(~present, -1e9).softmax(1)[..., None]
        first, second = windows[..., 3] - FARTHEST, windows[..., 4] - FARTHEST
        stretches = first < 0, (first > 0) & (second < 0), second > 0, (first == 0) | (second == 0)
        read = [
            states[(first == 0) & present],
            states[(second == 0) & present],
            states.masked_fill(~present[..., None], -1e9).amax(1),
            (attention * states).sum(1),
        ]
        found = [
            self._drop(torch.cat(read, 1)),
            (attention * likeness).sum(1),
            *((likeness * stretch[..., None]).amax(1) for stretch in stretches),
            features,
        ]
        plain, gated = self.pair(torch.cat(found, 1)).chunk(2, 1)
        hidden = relu(plain + bias + gated * gate)
        hidden = self._drop(hidden + relu(self.deeper(hidden)))
        is_edge = self.is_edge(hidden)[:, 0]
        return self.verdict(hidden)[:, 0] + self.edge_share * is_edge, is_edge

    def export(self, sharpness: float = 1.0) -> dict[str, Floats]:
        """The weights as the package runs them, with the log-odds multiplied by `sharpness`."""
        weights = {name: tensor.clone() for name, tensor in self.state_dict().items()}
        share = weights.pop("edge_share")
        for part in ("weight", "bias"):
            mixed = weights[f"verdict.{part}"] + share * weights.pop(f"is_edge.{part}")
            weights[f"verdict.{part}"] = sharpness * mixed
        for name in ("first_word", "last_word", "relation"):
            weights[f"{name}.weight"] *= _VECTOR_SCALE
        weights["known_relations.weight"] = weights["known_relations.weight"][self._known]
        return {name: tensor.numpy() for name, tensor in weights.items()}

    def _drop(self, values: Tensor) -> Tensor:
        """Dropout from a stock of noise, since drawing it anew takes a third of the time."""
        if not self.training:
            return values
        start = random.randrange(len(self._noise) - values.numel())
        return values * self._noise[start : start + values.numel()].view_as(values)
