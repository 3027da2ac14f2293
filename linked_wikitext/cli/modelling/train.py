"""`linked-wt2 train`."""

import logging
from pathlib import Path

import click

from linked_wikitext.cli.options import PATH, kb_option
from linked_wikitext.kglm.presets import (
    DEFAULT_BACKBONE,
    DEFAULT_PIECES,
    MODELS,
    NEW_ENTITY_SETS,
    NO_GRAPH,
    PRESETS,
)
from linked_wikitext.util.errors import require_extra
from linked_wikitext.util.paths import DEFAULT_DATASET, DEFAULT_RUN

device_option = click.option(
    "--device",
    type=click.Choice(["cpu", "cuda"]),
    help="Where to run.  [default: cuda if there is one]",
)


states_option = click.option(
    "--states",
    type=PATH,
    metavar="DIR",
    help="Keep a frozen backbone's states here, for other commands to reuse.",
)
moved_backbone_option = click.option(
    "--backbone", metavar="NAME_OR_FOLDER", help="Where the run's frozen backbone now lies."
)


def say_if_sample(is_sample: bool) -> None:
    if is_sample:
        from linked_wikitext.inputs.sample import SAMPLE_NOTICE

        logging.getLogger(__name__).warning(SAMPLE_NOTICE)


@click.command()
@click.argument("dataset", type=PATH, default=DEFAULT_DATASET)
@click.option(
    "--model", type=click.Choice([*MODELS, NO_GRAPH]), default=MODELS[0], show_default=True
)
@click.option(
    "--backbone",
    default=DEFAULT_BACKBONE,
    show_default=True,
    metavar="NAME_OR_FOLDER",
    help="lstm, which is trained from nothing, or a Hugging Face causal model, which stays frozen.",
)
@click.option(
    "--pieces",
    type=click.IntRange(1),
    metavar="N",
    help=f"The most subword pieces that a frozen backbone reads.  [default: {DEFAULT_PIECES}]",
)
@states_option
@click.option(
    "--preset",
    type=click.Choice(list(PRESETS)),
    help="The network's size and schedule.  [default: tiny for the sample, or else small]",
)
@click.option(
    "--out",
    type=PATH,
    default=DEFAULT_RUN,
    metavar="RUN",
    show_default=True,
    help="The run folder to write.",
)
@click.option(
    "--passes",
    type=click.IntRange(1),
    metavar="N",
    help="How often to read the train split.  [default: the preset's]",
)
@click.option(
    "--new-entities",
    type=click.Choice(NEW_ENTITY_SETS),
    default=NEW_ENTITY_SETS[0],
    show_default=True,
    help="Whose entities the new-entity softmax lists. `corpus` is the paper's choice, "
    "and reads the valid and test annotations.",
)
@click.option("--seed", type=click.IntRange(0, 2**32), default=0, metavar="N", help="[default: 0]")
@kb_option(
    "Where a dataset's own graph now lies.  [default: where it was when the dataset was built]"
)
@device_option
@click.option("--overwrite", is_flag=True, help="Replace the run in --out instead of resuming it.")
@click.option("--allow-changes", is_flag=True, help="Read splits that differ from the manifest.")
def train(
    dataset: Path,
    model: str,
    backbone: str,
    pieces: int | None,
    states: Path | None,
    preset: str | None,
    out: Path,
    passes: int | None,
    new_entities: str,
    seed: int,
    kb: Path | None,
    device: str | None,
    overwrite: bool,
    allow_changes: bool,
) -> None:
    """Train KGLM or a baseline on a dataset folder, or on the 2019 bundle.

    For an LSTM, TransE vectors are trained first if they are missing. After an interruption, the
    same command resumes from the last checkpoint.

    \b
    Examples:
      linked-wt2 train
      linked-wt2 train corpus --backbone HuggingFaceTB/SmolLM2-135M --out runs/smol
      linked-wt2 train corpus --model awd-lstm --preset small --out runs/awd-lstm
    """
    require_extra("train", "torch", "safetensors")
    from linked_wikitext.dataset.folder import Dataset, announce_sample
    from linked_wikitext.kglm.devices import choose_device, suit_cpu_to
    from linked_wikitext.kglm.recipe import make_recipe
    from linked_wikitext.kglm.training.prepare import train_run
    from linked_wikitext.run.whole_graph import whole_graph

    chosen_device = choose_device(device)
    opened = Dataset.open(dataset, allow_changes=allow_changes)
    announce_sample(opened)
    recipe = make_recipe(opened, model, backbone, preset, passes, pieces, seed, new_entities)
    suit_cpu_to(recipe)
    store = whole_graph(opened, kb)
    train_run(opened, recipe, out, chosen_device, overwrite=overwrite, states=states, store=store)
    click.echo(f"The trained {recipe.model_name} is in {out}.")
