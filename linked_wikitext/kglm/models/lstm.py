"""An LSTM with a tied word softmax, and as much of AWD's regularisation as its preset asks for."""

from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.func import functional_call
from torch.nn import functional

from linked_wikitext.kglm.data.batches import Window
from linked_wikitext.kglm.data.vocabulary import Vocabulary
from linked_wikitext.kglm.models.ragged import indices
from linked_wikitext.kglm.models.word_softmax import WordSoftmax
from linked_wikitext.kglm.presets import Preset

State = dict[str, Tensor]
"""A model carries this from one window to the next. It is empty before the first."""


class Encoded(NamedTuple):
    hidden: Tensor
    """It has a row for each token of the window: the paper's hx, then hp, then hr."""
    penalty: Tensor
    state: State


class LSTMBackbone(nn.Module):
    """It reads words and never annotations, so one pass serves every annotation of a text."""

    def __init__(self, vocabulary: Vocabulary, preset: Preset) -> None:
        super().__init__()
        shape, word_count = preset.shape, vocabulary.size
        self.vocabulary, self.rates = vocabulary, preset.regularisation
        self.width = shape.word_width
        spread = 2 / shape.word_width**0.5  # AWD-LSTM's 0.1 at its width of 400.
        embedding = torch.empty(word_count, shape.word_width).uniform_(-spread, spread)
        self.embedding = nn.Parameter(embedding)
        output_width = shape.word_width + 2 * shape.entity_width
        last_width = shape.hidden_width if shape.adapters else output_width
        widths = (shape.word_width, *[shape.hidden_width] * (shape.layers - 1), last_width)
        self.layers = nn.ModuleList(nn.LSTM(*pair, batch_first=True) for pair in pairwise(widths))
        self.readout = nn.Linear(last_width, output_width) if shape.adapters else nn.Identity()
        self.softmax = WordSoftmax(word_count, shape)

    def log_probs(self, queries: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
        return self.softmax.forward(self.embedding, queries, words)

    def distribution(self, queries: Tensor) -> tuple[Tensor, Tensor]:
        return self.softmax.distribution(self.embedding, queries)

    def embed(self, words: Tensor) -> Tensor:
        words = self.vocabulary.known(words)
        embedded = functional.embedding(words, self.embedding)
        if not (self.training and self.rates.words):
            return embedded
        kept = functional.dropout(embedded.new_ones(len(self.embedding), 1), self.rates.words)
        return embedded * kept[words]

    def read(self, window: Window, state: State, shift: int) -> Encoded:
        """The hidden state at each token, once the word `shift` places from it has been read."""
        lengths, lanes = (indices(part, self.embedding) for part in (window.lengths, window.lanes))
        is_token = torch.arange(window.lengths.max(), device=lengths.device) < lengths[:, None]
        words = indices(window.column("words", shift), lengths)
        padded = words.new_zeros(is_token.shape).masked_scatter(is_token, words)
        goes_on = indices([row.start > 1 for row in window.rows], lengths)[None, :, None]

        output = self._drop(self.embed(padded), self.rates.inputs)
        carried: State = {}
        for depth, layer in enumerate(self.layers):
            assert isinstance(layer, nn.LSTM)
            if depth:
                output = self._drop(output, self.rates.between_layers)
            empty = self.embedding.new_zeros(2, window.lane_count, layer.hidden_size)
            stored = state.get(f"lstm.{depth}", empty)
            output, last = self._run(layer, output, (stored[:, lanes] * goes_on).split(1))
            carried[f"lstm.{depth}"] = stored.index_copy(1, lanes, torch.cat(last).detach().float())
        dropped = self._drop(output, self.rates.outputs).flatten(0, 1)
        dropped = dropped.index_select(0, is_token.flatten().nonzero()[:, 0])
        return Encoded(
            self.readout(dropped).float(), self._penalty(output, dropped, is_token), carried
        )

    def _run(
        self, layer: nn.LSTM, inputs: Tensor, state: tuple[Tensor, ...]
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        weights = {}
        if self.training and self.rates.recurrent_weights:
            recurrent = layer.get_parameter("weight_hh_l0")
            weights["weight_hh_l0"] = functional.dropout(recurrent, self.rates.recurrent_weights)
        # Autocast may run an LSTM in float16, whatever type it was asked for.
        with torch.autocast(inputs.device.type, enabled=False):
            output, last = functional_call(layer, weights, (inputs.float(), state))
        return output, last

    def _drop(self, values: Tensor, rate: float) -> Tensor:
        """Dropout with one mask for the whole window."""
        if not (self.training and rate):
            return values
        return values * functional.dropout(values.new_ones(len(values), 1, values.shape[2]), rate)

    def _penalty(self, output: Tensor, dropped: Tensor, is_token: Tensor) -> Tensor:
        penalty = self.embedding.new_zeros(())
        if self.training and self.rates.output_penalty:
            penalty = penalty + self.rates.output_penalty * dropped.float().square().mean()
        if self.training and self.rates.step_penalty and output.shape[1] > 1:
            steps = output.diff(dim=1)[is_token[:, 1:]]
            penalty = penalty + self.rates.step_penalty * steps.float().square().mean()
        return penalty
