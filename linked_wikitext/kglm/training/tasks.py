"""What the trainer needs of a model and its data, and that task for the word-level models."""

from collections.abc import Sequence
from random import Random
from typing import Protocol, TypeVar

from torch import Tensor

from linked_wikitext.kglm.data.batches import Example, Window, windows
from linked_wikitext.kglm.devices import mixed_precision
from linked_wikitext.kglm.models.joint import joint_scores, token_count
from linked_wikitext.kglm.models.language_model import UPP, LanguageModel
from linked_wikitext.kglm.models.lstm import State
from linked_wikitext.kglm.presets import Preset

Batch = TypeVar("Batch")


class Task(Protocol[Batch]):
    tokens: int
    """One pass over the data has this many tokens."""

    def batches(self, order: Random) -> Sequence[Batch]: ...

    def size(self, batch: Batch) -> int: ...

    def loss(self, batch: Batch, state: State) -> tuple[Tensor, Tensor, State]:
        """Return the batch's summed loss, a penalty for each token, and the next batch's state."""

    def valid_loss(self) -> float | None:
        """Return the valid split's loss for each token, or None if there is no such split."""


class WindowTask:
    def __init__(
        self,
        model: LanguageModel,
        preset: Preset,
        train: Sequence[Example],
        valid: Sequence[Example],
    ) -> None:
        self._model, self._preset, self._train, self._valid = model, preset, train, valid
        self.tokens = token_count(train)

    def batches(self, order: Random) -> list[Window]:
        return list(windows(self._train, self._preset.batch_size, self._preset.window, order))

    def size(self, batch: Window) -> int:
        return int(batch.lengths.sum())

    def loss(self, batch: Window, state: State) -> tuple[Tensor, Tensor, State]:
        with mixed_precision(next(self._model.parameters()).device):
            scores, penalty, state = self._model.forward(batch, state)
        return -scores[:, UPP].sum(), penalty, state

    def valid_loss(self) -> float | None:
        if not (tokens := token_count(self._valid)):
            return None
        scores = joint_scores(self._model, self._valid, self._preset.batch_size)
        return float(-scores[:, UPP].sum() / tokens)
