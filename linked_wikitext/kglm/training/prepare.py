"""From a dataset folder to a run folder."""

import logging
import os
from pathlib import Path

import msgspec
import torch

from linked_wikitext.core.corpus import SPLITS, Record
from linked_wikitext.core.formats import RUN
from linked_wikitext.dataset.bundle import ALIASES, EDGES
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.kglm.data.lexicon import graph_lexicon, make_lexicon
from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.models.language_model import LanguageModel
from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone
from linked_wikitext.kglm.pretrained.training import fit_heads
from linked_wikitext.kglm.recipe import RunRecipe
from linked_wikitext.kglm.run import (
    CONFIG,
    PROPOSAL,
    Config,
    Run,
    create_run,
    open_run,
)
from linked_wikitext.kglm.training.tasks import WindowTask
from linked_wikitext.kglm.training.trainer import Trainer, is_finished
from linked_wikitext.store.reader import Store
from linked_wikitext.transe.embed import folder_vectors
from linked_wikitext.util.errors import LinkedWikitextError

WIKIDATA_ITEMS = 120_000_000
"""Wikidata has about this many items. A live slice or a bundle does not know the number."""

_IN_WORDS = {
    "data_digest": "dataset",
    "new_entities": "new-entity set",
    "backbone_digest": "backbone's weights",
    "pieces": "number of pieces",
}

_log = logging.getLogger(__name__)


def train_run(
    dataset: Dataset,
    recipe: RunRecipe,
    folder: Path,
    device: torch.device,
    *,
    overwrite: bool = False,
    states: Path | None = None,
    store: Store | None = None,
) -> Run:
    """Begin a run, or resume the one in `folder`. A finished one is left as it is.

    `store` is the whole of a graph of which the dataset has only what its texts mention.
    """
    if "train" not in dataset.splits or not dataset.path.is_dir():
        raise LinkedWikitextError(
            f"{dataset.path} is no folder with a train split. Name a dataset folder, "
            f"or one with train.jsonl, {ALIASES} and {EDGES}."
        )
    backbone = None
    if recipe.is_pretrained:
        _require_facts(dataset, recipe)
        backbone = FrozenBackbone(recipe.backbone, device)
        recipe = msgspec.structs.replace(recipe, backbone_digest=backbone.digest)
    elif states:
        raise LinkedWikitextError(
            "--states is for a pretrained backbone. Name one with --backbone."
        )
    with RUN.writing(folder):
        if overwrite or not (folder / CONFIG).exists():
            begin_run(dataset, recipe, folder, store)
        run = open_run(folder)
        _require_same(run, recipe, dataset)
        if is_finished(folder):
            _log.info("%s is already trained. To train it again, add --overwrite.", folder)
        elif backbone:
            fit_heads(run, dataset, backbone, states)
        else:
            _fit(run, dataset, device, proposal=False)
    return run


def proposal_of(run: Run, data: Path, device: torch.device) -> LanguageModel:
    """The proposal is trained on first use. `data` may be where the run's dataset has moved."""
    if not is_finished(run.folder / PROPOSAL):
        if not (dataset := run.find_dataset(data)):
            raise LinkedWikitextError(
                f"The proposal trains on the dataset of {run.folder}, and {run.data} is gone or "
                "has changed. Name that dataset with --data, or use --estimator bound."
            )
        _log.info("Training the proposal, once, for %s", run.folder)
        with RUN.locked(run.folder):
            _fit(run, dataset, device, proposal=True)
    return run.model(proposal=True).to(device)


def _require_facts(dataset: Dataset, recipe: RunRecipe) -> None:
    if recipe.reads_graph and not any(record.facts for record in dataset.records("train")):
        raise LinkedWikitextError(
            f"KGLM on a pretrained backbone learns from stated facts, and {dataset.path} lists "
            "none. Build the dataset again, with a --judge other than `none`."
        )


def _require_same(run: Run, recipe: RunRecipe, dataset: Dataset) -> None:
    old = run.config.recipe
    differences = [
        _IN_WORDS.get(name, name)
        for name, value in msgspec.structs.asdict(recipe).items()
        if value != getattr(old, name)
    ]
    if run.config.splits.get("valid") not in (None, dataset.digest("valid")):
        differences.append("valid split")  # It chooses which pass's weights are kept.
    if differences:
        raise LinkedWikitextError(
            f"{run.folder} holds a run of {old.model} ({old.preset.name}, {old.preset.passes} "
            f"passes) with another {' and '.join(differences)}. "
            "Give another --out, or replace it with --overwrite."
        )


def _records(dataset: Dataset, *splits: str) -> list[Record]:
    return [r for split in splits if split in dataset.splits for r in dataset.records(split)]


def begin_run(dataset: Dataset, recipe: RunRecipe, folder: Path, store: Store | None) -> None:
    if not any(len(record.tokens) > 1 for record in dataset.records("train")):
        raise LinkedWikitextError(
            f"The train split of {dataset.path} has no text. Build the dataset from more pages."
        )
    world = World(dataset.graph, dataset.kb.entities, dataset.kb.entity_count)
    vectors = None
    if recipe.is_pretrained:
        lexicon = graph_lexicon(dataset.records("train"))
    else:
        train, held_out = _records(dataset, "train"), _records(dataset, "valid", "test")
        lexicon = make_lexicon(train, held_out, world, recipe.preset, recipe.new_entities)
        if recipe.reads_graph:
            width = recipe.preset.shape.entity_width
            vectors = folder_vectors(dataset.folder, dataset.graph, set(lexicon.mentioned), width)
    # A slice's own size depends on the valid and test splits, so that of the whole is used.
    whole = dataset.manifest.kb.entities if dataset.kb.knows_incoming else WIKIDATA_ITEMS
    config = Config(
        recipe=recipe,
        data=_relative(dataset.folder, folder),
        settings=dataset.settings,
        sample=dataset.manifest.sample,
        outside_count=world.count_beyond(lexicon.new_entities, whole),
        splits={split: dataset.digest(split) for split in SPLITS},
        store=_relative(store.path, folder) if store else None,
        store_digest=store.digest if store else None,
    )
    create_run(folder, config, dataset, lexicon, vectors)


def _relative(path: Path, folder: Path) -> str:
    return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()


def _fit(run: Run, dataset: Dataset, device: torch.device, *, proposal: bool) -> None:
    recipe = run.config.recipe
    torch.manual_seed(recipe.seed)
    model = run.untrained_model(proposal=proposal).to(device)
    train, valid = (model.examples(_records(dataset, s), dataset.path) for s in ("train", "valid"))
    if not valid:
        _log.warning("%s has no valid split, so the last weights are kept.", dataset.path)
    _log.info(
        f"Training {recipe.model_name} ({recipe.preset.name}) on {device.type}: "
        f"{len(train):,} documents, {model.vocabulary.size:,} words in the vocabulary, "
        f"{sum(weights.numel() for weights in model.parameters()):,} parameters"
    )
    folder = run.folder / PROPOSAL if proposal else run.folder
    Trainer(model, run, WindowTask(model, recipe.preset, train, valid), folder).fit()
