"""The training loop. It can be killed at any moment, and resumes to the same weights."""

import logging
import math
import random
import time
from datetime import timedelta
from pathlib import Path
from typing import Generic

import torch
from msgspec import Struct
from torch import Tensor, nn

from linked_wikitext.kglm.models.lstm import State
from linked_wikitext.kglm.run import CHECKPOINT, WEIGHTS, Run, Stamp
from linked_wikitext.kglm.training.metrics import Metric, write_metrics
from linked_wikitext.kglm.training.tasks import Batch, Task
from linked_wikitext.transe.tensor_files import load_tensors, save_tensors
from linked_wikitext.util.errors import LinkedWikitextError

SECONDS_BETWEEN_CHECKPOINTS = 30.0

_SECONDS_BETWEEN_LINES = 10.0
_STEPS_BETWEEN_METRICS = 50
_WARM_UP_SHARE = 0.02
_MAX_GRADIENT_NORM = 1.0

_log = logging.getLogger(__name__)


class _Progress(Struct):
    """The header of a checkpoint."""

    recipe: str
    step: int = 0
    passes: int = 0
    step_in_pass: int = 0
    tokens: int = 0
    best_loss: float | None = None
    metrics: list[Metric] = []


def is_finished(folder: Path) -> bool:
    return (folder / WEIGHTS).exists() and not (folder / CHECKPOINT).exists()


class Trainer(Generic[Batch]):
    def __init__(self, model: nn.Module, run: Run, task: Task[Batch], folder: Path) -> None:
        self._model, self._run, self._task, self._folder = model, run, task, folder
        self._preset, self._seed = run.config.recipe.preset, run.config.recipe.seed
        self._device = next(model.parameters()).device
        self._parameters = [weights for weights in model.parameters() if weights.requires_grad]
        self._optimiser = torch.optim.Adam(self._parameters, self._preset.learning_rate, fused=True)
        self._total_tokens = task.tokens * self._preset.passes
        self._progress = _Progress(run.stamp)
        self._state: State = {}
        self._last_line = self._last_checkpoint = time.monotonic()

    def fit(self) -> None:
        """Train to the last pass. The weights that do best on the valid split are kept."""
        if (self._folder / CHECKPOINT).exists():
            self._resume()
        else:
            self._save_checkpoint()
        while self._progress.passes < self._preset.passes:
            self._one_pass()
            self._progress.passes += 1
            self._progress.step_in_pass, self._state = 0, {}
            self._keep_if_best()
            self._report(self._progress.passes)
            self._save_checkpoint()
        (self._folder / CHECKPOINT).unlink()

    def step(self, batch: Batch) -> float:
        """Learn from one batch, and return its summed loss."""
        preset, progress = self._preset, self._progress
        progress.step += 1
        progress.step_in_pass += 1
        tokens = self._task.size(batch)
        # Seeding each step spares the checkpoint every generator's state.
        torch.manual_seed(random.Random(f"{self._seed} {progress.step}").getrandbits(63))
        if preset.decays:
            done = (progress.tokens + tokens / 2) / self._total_tokens
            factor = min(done / _WARM_UP_SHARE, (1 - done) / (1 - _WARM_UP_SHARE))
            self._optimiser.param_groups[0]["lr"] = preset.learning_rate * factor
        progress.tokens += tokens

        loss, penalty, self._state = self._task.loss(batch, self._state)
        self._optimiser.zero_grad()
        torch.autograd.backward((loss + penalty * tokens) / (preset.batch_size * preset.window))
        norm = torch.nn.utils.clip_grad_norm_(self._parameters, _MAX_GRADIENT_NORM)
        self._require_finite(float(loss.detach() + norm))
        self._optimiser.step()
        return float(loss.detach())

    def _one_pass(self) -> None:
        progress = self._progress
        self._model.train()
        batches = self._task.batches(random.Random(f"{self._seed} pass {progress.passes}"))
        for first in range(progress.step_in_pass, len(batches), _STEPS_BETWEEN_METRICS):
            began, tokens_before = time.monotonic(), progress.tokens
            loss = sum(map(self.step, batches[first : first + _STEPS_BETWEEN_METRICS]))
            tokens, now = progress.tokens - tokens_before, time.monotonic()
            self._record("train", loss / tokens, max(round(tokens / (now - began)), 1))
            if now - self._last_line >= _SECONDS_BETWEEN_LINES:
                self._report(progress.passes + 1)
            if now - self._last_checkpoint >= SECONDS_BETWEEN_CHECKPOINTS:
                self._save_checkpoint()

    def _record(self, split: str, loss: float, speed: int | None = None) -> None:
        passes = round(self._progress.tokens / self._task.tokens, 4)
        metric = Metric(split, self._progress.step, passes, round(loss, 4), speed)
        self._progress.metrics.append(metric)

    def _report(self, pass_number: int) -> None:
        progress = self._progress
        last = progress.metrics[-1]
        speed = next(m.tokens_per_second for m in reversed(progress.metrics) if m.tokens_per_second)
        left = timedelta(seconds=round((self._total_tokens - progress.tokens) / speed))
        _log.info(
            f"Pass {pass_number} of {self._preset.passes}: {last.split} loss {last.loss:.3f}, "
            f"{speed:,} tokens/s, {progress.tokens / self._total_tokens:.0%} done, {left} left"
        )
        self._last_line = time.monotonic()

    def _require_finite(self, value: float) -> None:
        if not math.isfinite(value):
            raise LinkedWikitextError(
                f"The loss or its gradient is {value} at step {self._progress.step:,}. The last "
                f"good checkpoint and the best weights stay in {self._folder}. "
                "Train again with another --seed and another --out."
            )

    def _keep_if_best(self) -> None:
        progress = self._progress
        self._model.eval()
        if (loss := self._task.valid_loss()) is not None:
            self._require_finite(loss)
            self._record("valid", loss)
            if progress.best_loss is not None and loss >= progress.best_loss:
                return
            progress.best_loss = loss
        stamp = Stamp(progress.recipe, progress.passes)
        save_tensors(self._folder / WEIGHTS, self._model.state_dict(), stamp)

    def _save_checkpoint(self) -> None:
        parts = {"model": self._model.state_dict(), "state": self._state}
        for number, moments in self._optimiser.state_dict()["state"].items():
            parts[str(number)] = moments
        tensors = {f"{part}/{name}": parts[part][name] for part in parts for name in parts[part]}
        save_tensors(self._folder / CHECKPOINT, tensors, self._progress)
        write_metrics(self._folder, self._progress.metrics)
        self._last_checkpoint = time.monotonic()

    def _resume(self) -> None:
        path = self._folder / CHECKPOINT
        tensors, self._progress = load_tensors(path, _Progress)
        parts: dict[str, dict[str, Tensor]] = {"model": {}, "state": {}}
        for key, tensor in tensors.items():
            part, _, name = key.partition("/")
            parts.setdefault(part, {})[name] = tensor.to(self._device)
        self._run.load_weights(self._model, parts.pop("model"), self._progress.recipe, path)
        self._state = parts.pop("state")
        moments = {int(number): part for number, part in parts.items()}
        self._optimiser.load_state_dict({**self._optimiser.state_dict(), "state": moments})
        _log.info("Resuming from step %s", f"{self._progress.step:,}")
