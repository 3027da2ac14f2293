"""Fitting the heads that ship, as `linked-wt2 train` does, on the leads and on prompts."""

import logging
import shutil
from dataclasses import replace
from pathlib import Path

import msgspec
import torch

from fitting.model.leads import judged_excerpts
from fitting.model.prompts import edit_prompts, lead_prompts, prompt_example
from fitting.model.relations import Inventory
from fitting.stated.real import Corpus
from fitting.stores import store_of
from linked_wikitext.core.formats import RUN
from linked_wikitext.core.graph import Graph
from linked_wikitext.core.settings import Settings
from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.presets import DEFAULT_PIECES
from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone
from linked_wikitext.kglm.pretrained.states import StateFiles
from linked_wikitext.kglm.pretrained.training import (
    PIECES_FOR_EACH_OF_VALID,
    HeadsTask,
    examples_of,
    fill_states,
    untrained_model,
)
from linked_wikitext.kglm.recipe import make_recipe
from linked_wikitext.kglm.run import (
    CONFIG,
    LEXICON,
    QUESTIONS,
    READY_FOLDER,
    WEIGHTS,
    Run,
    open_run,
)
from linked_wikitext.kglm.training.prepare import begin_run
from linked_wikitext.kglm.training.trainer import Trainer, is_finished
from linked_wikitext.util.files import file_digest

BACKBONE = "HuggingFaceTB/SmolLM2-135M"

_log = logging.getLogger(__name__)


def fit_heads(data: Path, leads: Corpus, inventory: Inventory, scratch: Path) -> Run:
    backbone, folder = FrozenBackbone(BACKBONE, torch.device("cpu")), scratch / "run"
    if not (folder / CONFIG).exists():
        recipe = make_recipe(leads.dataset, "kglm", BACKBONE, None, None, None, seed=0)
        recipe = msgspec.structs.replace(recipe, backbone_digest=backbone.digest)
        with RUN.writing(folder):
            begin_run(leads.dataset, recipe, folder, None)
    run = open_run(folder, leads.store.path)
    if is_finished(folder):
        return run
    train = judged_excerpts(leads, "train", backbone.tokenizer, DEFAULT_PIECES, scratch)
    budget = DEFAULT_PIECES // PIECES_FOR_EACH_OF_VALID
    valid = judged_excerpts(leads, "valid", backbone.tokenizer, budget, scratch)
    files = StateFiles(backbone, scratch / "states")
    fill_states(files, [each.pieces for each in (*train, *valid)], backbone)
    model = untrained_model(run, backbone, files, train)
    examples, held_out = (examples_of(run, model, each, files) for each in (train, valid))

    store = store_of([data / "edits" / "train.graph.jsonl.gz"], scratch / "edits-kb")
    edited = World(Graph(store, Settings().max_incoming), store.entities, store.entity_count)
    records = list(leads.dataset.records("train"))
    for world, prompts in (
        (edited, list(edit_prompts(data, edited))),
        (run.world, list(lead_prompts(inventory, records, run.world))),
    ):
        texts = [backbone.tokenizer.encode(each.whole) for each in prompts]
        files.fill(texts)
        on_world = replace(model, candidates=model.candidates.of_world(world))
        made = (
            prompt_example(on_world, p, files.read(t)) for p, t in zip(prompts, texts, strict=True)
        )
        usable = list(filter(None, made))
        _log.info("%d of %d prompts can be learned from.", len(usable), len(prompts))
        examples += usable
    task = HeadsTask(model.heads, files, examples, held_out, run.config.recipe.preset.batch_size)
    Trainer(model.heads, run, task, folder).fit()
    return run


def ship(run: Run) -> None:
    """The shipped run has no graph and no dataset, and reads the package's own word vectors."""
    shutil.copyfile(run.folder / WEIGHTS, READY_FOLDER / WEIGHTS)
    (READY_FOLDER / LEXICON).write_bytes(msgspec.json.encode(run.lexicon))
    files = {name: file_digest(READY_FOLDER / name) for name in (LEXICON, QUESTIONS)}
    config = msgspec.structs.replace(
        run.config, data="", settings=Settings(), splits={}, files=files
    )
    RUN.save(READY_FOLDER, config)
