"""The AWD-LSTM baseline: the shared network with the word head alone. The others extend it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from linked_wikitext.kglm.data.batches import Example, Window, windows
from linked_wikitext.kglm.data.vocabulary import Vocabulary
from linked_wikitext.kglm.models.encoder import Encoded, Encoder, State
from linked_wikitext.kglm.models.ragged import indices
from linked_wikitext.kglm.models.word_softmax import WordSoftmax
from linked_wikitext.kglm.presets import Preset

UPP, PPL = range(2)
"""The columns of a score. They differ at a word outside the vocabulary: UPP's event is that very
word, and PPL's is "some unknown word", whether it is generated or copied."""

_TOKENS_READ_AT_ONCE = 1024


class Output(NamedTuple):
    scores: Tensor
    """For each token, the log probability of its word and its annotation, for UPP and for PPL."""
    penalty: Tensor
    state: State


class LanguageModel(nn.Module):
    def __init__(self, vocabulary: Vocabulary, preset: Preset, *, proposal: bool = False) -> None:
        """A `proposal` labels the token that it has just read, and scores the labels alone."""
        super().__init__()
        self.vocabulary = vocabulary
        self.shape = preset.shape
        self.proposal = proposal
        self.encoder = Encoder(vocabulary.size, preset.shape, preset.regularisation)
        self.softmax = WordSoftmax(vocabulary.size, preset.shape)

    def forward(self, window: Window, state: State) -> Output:
        hidden, penalty, state = self.encode(window, state)
        words = indices(window.column("words"), hidden)
        return Output(self.word_scores(self.cut(hidden)[0], words)[0], penalty, state)

    def encode(self, window: Window, state: State) -> Encoded:
        return self.encoder.forward(window, state, shift=0 if self.proposal else -1)

    def read(self, words: Sequence[int]) -> Tensor:
        """The hidden state for each position of one document. Row 0 is zero, and is never used."""
        state: State = {}
        width = self.shape.word_width + 2 * self.shape.entity_width
        parts = [self.encoder.embedding.new_zeros(1, width)]
        for window in windows([Example(words)], 1, _TOKENS_READ_AT_ONCE):
            hidden, _, state = self.encode(window, state)
            parts.append(hidden)
        return torch.cat(parts)

    def cut(self, hidden: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The paper's hx, hp and hr."""
        widths = [self.shape.word_width, self.shape.entity_width, self.shape.entity_width]
        hx, hp, hr = hidden.split(widths, -1)
        return hx, hp, hr

    def word_scores(self, queries: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
        """Each word's two scores under the vocabulary's softmax, and that softmax's normaliser."""
        known = self.encoder.known(words)
        log_probs, normaliser = self.softmax.forward(self.encoder.embedding, queries, known)
        share = (known != words) * math.log(self.vocabulary.unknown_types)
        return torch.stack([log_probs - share, log_probs], 1), normaliser
