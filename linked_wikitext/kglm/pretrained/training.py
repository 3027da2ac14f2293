"""Training the heads: the backbone reads each excerpt once, and every pass reads its states."""

import logging
import shutil
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from torch import Tensor

from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.kglm.models.lstm import State
from linked_wikitext.kglm.presets import DEFAULT_PIECES
from linked_wikitext.kglm.pretrained.backbone import LIKELIEST, FrozenBackbone, join_states
from linked_wikitext.kglm.pretrained.examples import (
    Example,
    example_loss,
    excerpt_example,
    plain_example,
)
from linked_wikitext.kglm.pretrained.heads import Heads
from linked_wikitext.kglm.pretrained.model import PretrainedKGLM
from linked_wikitext.kglm.pretrained.states import Excerpt, StateFiles, choose_excerpts
from linked_wikitext.kglm.pretrained.stored import model_of, untrained_heads
from linked_wikitext.kglm.pretrained.tokenizer import Pieces
from linked_wikitext.kglm.run import STATES, Run
from linked_wikitext.kglm.training.trainer import Trainer
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.progress import track

PIECES_FOR_EACH_OF_VALID = 20

_EXAMPLES_TO_CALIBRATE = 128

_log = logging.getLogger(__name__)


class HeadsTask:
    def __init__(
        self,
        heads: Heads,
        files: StateFiles,
        train: list[Example],
        valid: list[Example],
        batch_size: int,
    ) -> None:
        self._heads, self._files, self._batch_size = heads, files, batch_size
        self._train, self._valid = train, valid
        self.tokens = self.size(train)

    def batches(self, order: Random) -> list[list[Example]]:
        examples, size = order.sample(self._train, len(self._train)), self._batch_size
        return [examples[first : first + size] for first in range(0, len(examples), size)]

    def size(self, batch: Sequence[Example]) -> int:
        return sum(len(example.pieces) for example in batch)

    def loss(self, batch: Sequence[Example], state: State) -> tuple[Tensor, Tensor, State]:
        losses = [example_loss(self._heads, each, self._files.read(each.pieces)) for each in batch]
        return torch.stack(losses).sum(), losses[0].new_zeros(()), state

    @torch.no_grad()
    def valid_loss(self) -> float | None:
        return (
            float(self.loss(self._valid, {})[0]) / self.size(self._valid) if self._valid else None
        )


def fit_heads(run: Run, dataset: Dataset, backbone: FrozenBackbone, states: Path | None) -> None:
    """States that lie in a folder of the user's own are kept, for other runs."""
    recipe, budget = run.config.recipe, run.config.recipe.pieces or DEFAULT_PIECES
    train, valid = (
        choose_excerpts(dataset.records(split), backbone.tokenizer, size)
        if split in dataset.splits
        else []
        for split, size in (("train", budget), ("valid", budget // PIECES_FOR_EACH_OF_VALID))
    )
    if not valid:
        _log.warning("%s has no valid split, so the last weights are kept.", dataset.path)
    files = StateFiles(backbone, states or run.folder / STATES)
    fill_states(files, [each.pieces for each in (*train, *valid)], backbone)
    model = untrained_model(run, backbone, files, train)
    train_examples, held_out = (examples_of(run, model, each, files) for each in (train, valid))
    facts = sum(window.mentions for example in train_examples for window in example.windows)
    if recipe.reads_graph and not facts:
        raise LinkedWikitextError(
            f"The text that was taken from {dataset.path} spells no stated fact's name. "
            "Give more --pieces, or build the dataset from more pages."
        )
    heads = model.heads
    task = HeadsTask(heads, files, train_examples, held_out, recipe.preset.batch_size)
    _log.info(
        f"Training {recipe.model_name} on {backbone.device.type}: {task.tokens:,} pieces of "
        f"{len(train):,} documents, {facts:,} stated facts, "
        f"{sum(weights.numel() for weights in heads.parameters()):,} parameters"
    )
    Trainer(heads, run, task, run.folder).fit()
    if states is None:
        shutil.rmtree(run.folder / STATES)


def fill_states(files: StateFiles, texts: Sequence[Pieces], backbone: FrozenBackbone) -> None:
    bytes_a_row = 2 * sum(backbone.widths) + 8 * (LIKELIEST + 1)
    size = bytes_a_row * sum(len(each) + 1 for each in texts)
    _log.info("The backbone's states take %s MB in %s.", f"{size / 1e6:,.0f}", files.folder)
    files.fill(texts)


def untrained_model(
    run: Run, backbone: FrozenBackbone, files: StateFiles, train: Sequence[Excerpt]
) -> PretrainedKGLM:
    torch.manual_seed(run.config.recipe.seed)
    heads = untrained_heads(run, backbone)
    states = [files.read(each.pieces) for each in train[:_EXAMPLES_TO_CALIBRATE]]
    heads.words.calibrate(join_states(states))
    return model_of(run, backbone, heads)


def examples_of(
    run: Run, model: PretrainedKGLM, excerpts: Sequence[Excerpt], files: StateFiles
) -> list[Example]:
    if not run.config.recipe.reads_graph:
        return [plain_example(each.pieces, model.backbone.device) for each in excerpts]
    # The held-out splits helped to cut the slice, so only what train mentions is found by name.
    admits, examples = set(run.lexicon.mentioned).__contains__, []
    with track("Finding the facts", len(excerpts)) as advance:
        for each in excerpts:
            examples.append(excerpt_example(model, each, files.read(each.pieces), admits))
            advance(1)
    return examples
