"""Fitting the heads that ship, as `linked-wt2 train` does, on the leads and on prompts."""

import logging
import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec
import torch

from fitting.model.leads import judged_excerpts
from fitting.model.prompts import Prompt, PromptDrawer, edit_prompts, prompt_example
from fitting.model.questions import read_lines
from fitting.model.relations import Inventory
from fitting.stated.real import Corpus
from fitting.stores import store_of
from linked_wikitext.core.formats import RUN
from linked_wikitext.core.graph import Graph
from linked_wikitext.core.settings import Settings
from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.presets import DEFAULT_PIECES
from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone
from linked_wikitext.kglm.pretrained.examples import Example
from linked_wikitext.kglm.pretrained.model import PretrainedKGLM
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
from linked_wikitext.util.files import file_digest, write_atomically

BACKBONE = "HuggingFaceTB/SmolLM2-135M"

_DRAWN_PROMPTS, _EXAMPLES_A_FILE = 2000, 200

Source = TypeVar("Source")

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
    from_leads = partial(examples_of, run, model, files=files)
    examples = _kept(from_leads, train, scratch / "examples-train")
    held_out = _kept(from_leads, valid, scratch / "examples-valid")

    store = store_of([data / "edits" / "train.graph.jsonl.gz"], scratch / "edits-kb")
    edited = World(Graph(store, Settings().max_incoming), store.entities, store.entity_count)
    records = [each for each in leads.dataset.records("train") if each.id]
    on_edits, on_leads = (PromptDrawer(inventory, records, each) for each in (edited, run.world))
    subjects = [line["subject"] for line in read_lines(data / "edits" / "train.jsonl.gz")]
    for name, world, prompts in (
        ("edits", edited, list(edit_prompts(data, edited))),
        ("edited", edited, on_edits.prompts(subjects, _DRAWN_PROMPTS)),
        ("leads", run.world, on_leads.prompts([each.id or "" for each in records], _DRAWN_PROMPTS)),
    ):
        on_world = replace(model, candidates=model.candidates.of_world(world))
        from_prompts = partial(_prompt_examples, on_world, files)
        usable = _kept(from_prompts, prompts, scratch / f"examples-{name}")
        _log.info("%d of %d prompts can be learned from.", len(usable), len(prompts))
        examples += usable
    task = HeadsTask(model.heads, files, examples, held_out, run.config.recipe.preset.batch_size)
    Trainer(model.heads, run, task, folder).fit()
    return run


def _prompt_examples(
    model: PretrainedKGLM, files: StateFiles, prompts: Sequence[Prompt]
) -> list[Example]:
    texts = [model.backbone.tokenizer.encode(each.whole) for each in prompts]
    files.fill(texts)
    made = map(partial(prompt_example, model), prompts, map(files.read, texts))
    return list(filter(None, made))


def _kept(
    make: Callable[[Sequence[Source]], list[Example]], sources: Sequence[Source], folder: Path
) -> list[Example]:
    """Make the examples in parts that stay on disk, so that a kill loses few."""
    folder.mkdir(exist_ok=True)
    examples = []
    for first in range(0, len(sources), _EXAMPLES_A_FILE):
        if not (path := folder / f"{first}.pt").exists():
            with write_atomically(path) as file:
                torch.save(make(sources[first : first + _EXAMPLES_A_FILE]), file)
        examples += torch.load(path, weights_only=False)
    return examples


def ship(run: Run) -> None:
    """The shipped run has no graph and no dataset, and reads the package's own word vectors."""
    shutil.copyfile(run.folder / WEIGHTS, READY_FOLDER / WEIGHTS)
    (READY_FOLDER / LEXICON).write_bytes(msgspec.json.encode(run.lexicon))
    files = {name: file_digest(READY_FOLDER / name) for name in (LEXICON, QUESTIONS)}
    config = msgspec.structs.replace(
        run.config, data="", settings=Settings(), splits={}, files=files
    )
    RUN.save(READY_FOLDER, config)
