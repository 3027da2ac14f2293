"""What a model's heads ask of the network under them."""

from typing import NamedTuple, Protocol

from torch import Tensor

from linked_wikitext.kglm.data.batches import Window

State = dict[str, Tensor]
"""What a model carries from one window to the next. Empty before the first."""


class Encoded(NamedTuple):
    hidden: Tensor
    """A row for each token of the window: hx, then hp and hr of the preset's entity width."""
    penalty: Tensor
    state: State


class Backbone(Protocol):
    """An `nn.Module` that reads words, never annotations. A word may lie beyond the vocabulary."""

    width: int
    """Of hx, of a word's embedding and of a query."""

    def read(self, window: Window, state: State, shift: int) -> Encoded:
        """The hidden state at each token, once the word `shift` places from it has been read."""

    def embed(self, words: Tensor) -> Tensor: ...

    def log_probs(self, queries: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
        """Of each row's word, which is in the vocabulary, and the log of each row's normaliser."""

    def distribution(self, queries: Tensor) -> tuple[Tensor, Tensor]:
        """As `log_probs`, for every word of the vocabulary."""
