"""The LSTM that encodes each token of an entity's names, so that the token can be copied."""

from collections.abc import Sequence
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from linked_wikitext.kglm.data.batches import Integers
from linked_wikitext.kglm.data.vocabulary import Vocabulary
from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.models.lstm import LSTMBackbone
from linked_wikitext.kglm.models.ragged import indices

_MOST_REMEMBERED = 50_000


class NameReader(nn.Module):
    def __init__(
        self, backbone: LSTMBackbone, world: World, vocabulary: Vocabulary, *, both_ways: bool
    ) -> None:
        super().__init__()
        # Read forwards alone, the unknown first words of "9 May 1934" and of "1934" look the same.
        width = backbone.width
        self.lstm = nn.LSTM(
            width, width // 2 if both_ways else width, bidirectional=both_ways, batch_first=True
        )
        self._embed, self._world, self._vocabulary = backbone.embed, world, vocabulary
        self._remembered: dict[str, tuple[Tensor, Tensor]] = {}

    def train(self, mode: bool = True) -> Self:
        self._remembered.clear()
        return super().train(mode)

    def forward(self, entities: Sequence[str]) -> tuple[Tensor, Tensor, Integers]:
        """The word id and the encoding a_j of every name token, and how many each entity has."""
        if self.training or not entities:
            return self._read(entities)
        # Outside training the weights stand still, so an entity is read only once.
        if len(self._remembered) > _MOST_REMEMBERED:
            self._remembered.clear()
        if missing := [entity for entity in entities if entity not in self._remembered]:
            words, encodings, sizes = self._read(missing)
            parts = (whole.split(sizes.tolist()) for whole in (words, encodings))
            self._remembered.update(zip(missing, zip(*parts, strict=True), strict=True))
        each_words, each_encodings = zip(*map(self._remembered.__getitem__, entities), strict=True)
        sizes = np.array([part.shape[0] for part in each_words])
        return torch.cat(each_words), torch.cat(each_encodings), sizes

    def _read(self, entities: Sequence[str]) -> tuple[Tensor, Tensor, Integers]:
        named = [self._world.names(entity) for entity in entities]
        sizes = np.array([sum(map(len, names)) for names in named], dtype=np.int64)
        names = [name for names in named for name in names]
        weights = next(self.parameters())
        words = indices([self._vocabulary.id(word) for name in names for word in name], weights)
        if not names:
            return words, weights.new_zeros(0, self.lstm.input_size), sizes
        lengths = torch.tensor(list(map(len, names)))
        is_token = (torch.arange(int(lengths.max())) < lengths[:, None]).to(words.device)
        embedded = self._embed(words.new_zeros(is_token.shape).masked_scatter(is_token, words))
        packed = pack_padded_sequence(embedded, lengths, batch_first=True, enforce_sorted=False)
        with torch.autocast(words.device.type, enabled=False):  # As in the backbone.
            encodings, _ = pad_packed_sequence(self.lstm(packed.float())[0], batch_first=True)
        return words, encodings[is_token], sizes
