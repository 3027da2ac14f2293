"""Training a model from Python. torch is imported only when it is called."""

from os import fspath
from pathlib import Path

from linked_wikitext.dataset.folder import Dataset, announce_sample
from linked_wikitext.kglm.api import Model, Place
from linked_wikitext.kglm.presets import DEFAULT_BACKBONE
from linked_wikitext.util.errors import require_extra
from linked_wikitext.util.paths import DEFAULT_DATASET, DEFAULT_RUN


def train(
    dataset: Place = DEFAULT_DATASET,
    out: Place = DEFAULT_RUN,
    *,
    backbone: Place = DEFAULT_BACKBONE,
    model: str = "kglm",
    preset: str | None = None,
    passes: int | None = None,
    pieces: int | None = None,
    states: Place | None = None,
    seed: int = 0,
    kb: Place | None = None,
    device: str | None = None,
    overwrite: bool = False,
) -> Model:
    """Train a model into the run folder `out`, or resume the one there.

    `kb` says where the user's own graph now lies, if it has moved since the dataset was built.
    """
    require_extra("train", "torch", "safetensors")
    from linked_wikitext.kglm.devices import choose_device
    from linked_wikitext.kglm.recipe import make_recipe
    from linked_wikitext.kglm.training.prepare import train_run
    from linked_wikitext.run.whole_graph import whole_graph

    chosen, opened = choose_device(device), Dataset.open(dataset)
    announce_sample(opened)
    recipe = make_recipe(opened, model, fspath(backbone), preset, passes, pieces, seed)
    kept = None if states is None else Path(states)
    store = whole_graph(opened, None if kb is None else Path(kb))
    run = train_run(
        opened, recipe, Path(out), chosen, overwrite=overwrite, states=kept, store=store
    )
    return Model(run, device)
