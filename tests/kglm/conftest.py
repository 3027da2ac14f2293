from functools import cache
from types import SimpleNamespace

import pytest
import torch
from msgspec.structs import replace

from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.kglm.presets import PRESETS, Regularisation, Shape
from linked_wikitext.kglm.recipe import RunRecipe, data_digest
from linked_wikitext.kglm.training.prepare import train_run
from tests.kglm.toy import write_bundle

QUICK = replace(
    PRESETS["tiny"],
    shape=Shape(word_width=32, hidden_width=32, layers=1, entity_width=8, adapters=True),
    regularisation=Regularisation(inputs=0.02),
    batch_size=16,
    window=3,
    passes=4,
    learning_rate=0.015,
)


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """On tensors this small, more threads only wait for each other."""
    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy") / "bundle"
    return SimpleNamespace(folder=folder, test_log_probs=write_bundle(folder))


@pytest.fixture(scope="session")
def train_toy(bundle):
    def train(folder, model="kglm", **options):
        dataset = Dataset.open(bundle.folder)
        recipe = RunRecipe(
            model=model,
            preset=QUICK,
            seed=0,
            new_entities="train",
            data_digest=data_digest(dataset),
        )
        return train_run(dataset, replace(recipe, **options), folder, torch.device("cpu"))

    return train


@pytest.fixture(scope="session")
def toy_run(bundle, train_toy):
    """`toy_run("kglm")` is that model trained on the known source. Tests must not damage it."""
    return cache(lambda model: train_toy(bundle.folder.parent / model, model))
