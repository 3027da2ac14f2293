"""From a dataset folder to a run folder."""

import logging
from pathlib import Path

import msgspec
import torch

from linked_wikitext.core.formats import RUN
from linked_wikitext.kglm.data.lexicon import make_lexicon
from linked_wikitext.kglm.data.sources import Source, open_source
from linked_wikitext.kglm.recipe import RunRecipe
from linked_wikitext.kglm.run import (
    CONFIG,
    PROPOSAL,
    Run,
    check_names,
    create_run,
    open_run,
)
from linked_wikitext.kglm.training.trainer import Trainer, is_finished
from linked_wikitext.util.errors import LinkedWikitextError

_log = logging.getLogger(__name__)


def train_run(
    source: Source,
    recipe: RunRecipe,
    folder: Path,
    device: torch.device,
    *,
    overwrite: bool = False,
) -> Run:
    """Begin a run, or resume the one in `folder`. A finished one is left as it is."""
    check_names(recipe, "The command")
    with RUN.writing(folder):
        if (folder / CONFIG).exists() and not overwrite:
            run = open_run(folder)
            _require_same(run, recipe)
        else:
            run = _begin(source, recipe, folder)
        if is_finished(folder):
            _log.info("%s is already trained. To train it again, add --overwrite.", folder)
        else:
            _fit(run, source, device, proposal=False)
    return run


def ensure_proposal(run: Run, device: torch.device, data: Path | None = None) -> None:
    """Train the proposal, unless the run has one. `data` may be where its dataset has moved."""
    if is_finished(run.folder / PROPOSAL):
        return
    for folder in filter(None, (run.data, data)):
        if folder.is_dir() and (source := open_source(folder)).digest() == (
            run.config.recipe.data_digest
        ):
            _log.info("Training the proposal, once, for %s", run.folder)
            with RUN.locked(run.folder):
                _fit(run, source, device, proposal=True)
            return
    raise LinkedWikitextError(
        f"The proposal trains on the dataset that {run.folder} was trained on, and {run.data} "
        "is gone or has changed. Name that dataset with --data, or use --estimator bound."
    )


def _require_same(run: Run, recipe: RunRecipe) -> None:
    old, new = run.config.recipe, recipe
    differences = [
        {"data_digest": "dataset", "new_entities": "new-entity set"}.get(name, name)
        for name, value in msgspec.structs.asdict(new).items()
        if value != getattr(old, name)
    ]
    if differences:
        raise LinkedWikitextError(
            f"{run.folder} holds a run of {old.model} ({old.preset.name}, {old.preset.passes} "
            f"passes) with another {' and '.join(differences)}. "
            "Give another --out, or replace it with --overwrite."
        )


def _begin(source: Source, recipe: RunRecipe, folder: Path) -> Run:
    train = source.records("train")
    if not any(len(record.tokens) > 1 for record in train):
        raise LinkedWikitextError(
            f"The train split of {source.folder} has no text. Build the dataset from more pages."
        )
    held_out = [*source.records("valid"), *source.records("test")]
    lexicon = make_lexicon(train, held_out, source.world, recipe.preset, recipe.new_entities)
    width = recipe.preset.shape.entity_width
    vectors = source.vectors(width) if recipe.reads_graph else None
    return create_run(folder, recipe, source, lexicon, vectors)


def _fit(run: Run, source: Source, device: torch.device, *, proposal: bool) -> None:
    recipe = run.config.recipe
    torch.manual_seed(recipe.seed)
    model = run.untrained_model(proposal=proposal).to(device)
    train, valid = (
        model.examples(source.records(split), source.folder) for split in ("train", "valid")
    )
    if not valid:
        _log.warning("%s has no valid split, so the last weights are kept.", source.folder)
    _log.info(
        f"Training {recipe.model} ({recipe.preset.name}) on {device.type}: "
        f"{len(train):,} documents, {model.vocabulary.size:,} words in the vocabulary, "
        f"{sum(weights.numel() for weights in model.parameters()):,} parameters"
    )
    Trainer(model, run, run.folder / PROPOSAL if proposal else run.folder, train, valid).fit()
