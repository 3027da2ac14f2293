"""A run folder: all that a trained model needs, its graph included."""

import hashlib
import logging
import os
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct
from torch import Tensor

from linked_wikitext.core.settings import Settings
from linked_wikitext.kglm.data.lexicon import Lexicon
from linked_wikitext.kglm.data.sources import Source, open_world
from linked_wikitext.kglm.data.vocabulary import Vocabulary
from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.models.awd_lstm import LanguageModel
from linked_wikitext.kglm.models.entities import Entities
from linked_wikitext.kglm.models.entity_nlm import EntityNLM
from linked_wikitext.kglm.models.kglm import KGLM
from linked_wikitext.kglm.presets import MODELS, Preset
from linked_wikitext.kglm.tensor_files import load_tensors
from linked_wikitext.transe.vectors import Vectors
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import write_atomically

RUN_VERSION = 1
CONFIG = "run.json"
LEXICON = "lexicon.json"
VECTORS = "vectors.safetensors"
WEIGHTS = "weights.safetensors"
CHECKPOINT = "checkpoint.safetensors"
METRICS = "metrics.jsonl"
LOSS_PLOT = "loss.svg"
GRAPH = "kb"
PROPOSAL = "proposal"
GRAPH_MODELS = ("kglm", "entity-copynet")

_Value = TypeVar("_Value")
_log = logging.getLogger(__name__)


class Recipe(Struct, frozen=True, kw_only=True):
    """All that decides the weights. A run resumes only under the same one."""

    model: str
    preset: Preset
    seed: int
    new_entities: str
    data_digest: str

    @property
    def digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()


class Config(Struct, frozen=True, kw_only=True):
    version: int = RUN_VERSION
    recipe: Recipe
    data: str
    """The dataset's folder, relative to the run's."""
    settings: Settings
    sample: bool
    outside_count: int
    """How many items lie beyond the new-entity set."""


class Stamp(Struct, frozen=True):
    """The header of a file of weights."""

    recipe: str
    passes: int


class _Version(Struct):
    version: int


@dataclass(frozen=True)
class Run:
    folder: Path
    config: Config
    lexicon: Lexicon
    kb: Path | None = None
    """A knowledge base to use in place of the run's own."""

    @cached_property
    def world(self) -> World:
        return open_world(self.kb or self.folder / GRAPH, self.config.settings)

    @property
    def data(self) -> Path:
        return Path(os.path.normpath(self.folder.resolve() / self.config.data))

    def untrained_model(self, *, proposal: bool = False) -> LanguageModel:
        name, preset = self.config.recipe.model, self.config.recipe.preset
        vocabulary = Vocabulary(self.lexicon.words, self.lexicon.unknown_types)
        if name not in GRAPH_MODELS:
            kind = EntityNLM if name == "entity-nlm" else LanguageModel
            return kind(vocabulary, preset, proposal=proposal)
        new, outside_count = self.lexicon.new_entities, self.config.outside_count
        if self.kb:
            outside_count = max(outside_count, self.world.count_beyond(new))
        entities = Entities(self.world, Vectors.load(self.folder / VECTORS), new, outside_count)
        return KGLM(vocabulary, preset, entities, follows_edges=name == "kglm", proposal=proposal)

    def model(self, *, proposal: bool = False) -> LanguageModel:
        """The best weights so far, ready to evaluate."""
        folder = self.folder / PROPOSAL if proposal else self.folder
        if not (folder / WEIGHTS).is_file():
            raise LinkedWikitextError(
                f"{folder} has no {WEIGHTS}: its first pass did not finish. "
                "Repeat the `linked-wt2 train` command that began it."
            )
        weights, stamp = load_tensors(folder / WEIGHTS, Stamp)
        if (folder / CHECKPOINT).exists():
            _log.warning("%s is unfinished. Its weights are from pass %d.", folder, stamp.passes)
        model = self.untrained_model(proposal=proposal)
        load_weights(model, weights, folder / WEIGHTS, stamp.recipe, self.config.recipe)
        return model.eval().requires_grad_(False)


def load_weights(
    model: LanguageModel, weights: dict[str, Tensor], path: Path, digest: str, recipe: Recipe
) -> None:
    shapes = {name: tensor.shape for name, tensor in model.state_dict().items()}
    if digest != recipe.digest or shapes != {name: value.shape for name, value in weights.items()}:
        raise LinkedWikitextError(
            f"{path} does not match the run around it: it comes from another model, preset, seed "
            "or dataset. Put the run's own file back, or start afresh with: "
            "linked-wt2 train --overwrite"
        )
    model.load_state_dict(weights)


def _read(path: Path, form: type[_Value]) -> _Value:
    try:
        return msgspec.json.decode(path.read_bytes(), type=form)
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        raise LinkedWikitextError(
            f"{path} is damaged ({error}). Copy the run again, or start afresh with: "
            "linked-wt2 train --overwrite"
        ) from error


def open_run(folder: Path, kb: Path | None = None) -> Run:
    path = folder / CONFIG
    if not path.is_file():
        raise LinkedWikitextError(
            f"{folder} is no run folder: it has no {CONFIG}. "
            "Name one, or make it with: linked-wt2 train"
        )
    if (version := _read(path, _Version).version) > RUN_VERSION:
        raise LinkedWikitextError(
            f"{path} has version {version}, and this linked-wt2 reads up to {RUN_VERSION}. "
            "Upgrade linked-wt2."
        )
    config = _read(path, Config)
    if config.recipe.model not in MODELS:
        raise LinkedWikitextError(
            f"{path} names the model {config.recipe.model!r}. Make it one of {', '.join(MODELS)}."
        )
    return Run(folder, config, _read(folder / LEXICON, Lexicon), kb)


def create_run(
    folder: Path, recipe: Recipe, source: Source, lexicon: Lexicon, vectors: Vectors | None
) -> Run:
    """Replace whatever run the folder holds. The config comes last, and marks the run as begun."""
    for name in (CONFIG, CHECKPOINT, WEIGHTS, METRICS, LOSS_PLOT, VECTORS):
        (folder / name).unlink(missing_ok=True)
    for name in (GRAPH, PROPOSAL):
        shutil.rmtree(folder / name, ignore_errors=True)
    (folder / GRAPH).mkdir(parents=True)
    for path in source.graph_files:
        shutil.copyfile(path, folder / GRAPH / path.name)
    if vectors:
        vectors.save(folder / VECTORS)
    config = Config(
        recipe=recipe,
        data=Path(os.path.relpath(source.folder.resolve(), folder.resolve())).as_posix(),
        settings=source.settings,
        sample=source.sample,
        # A slice holds the valid and test entities, so the size of the whole is the one to use.
        outside_count=source.world.count_beyond(lexicon.new_entities, source.full_entity_count),
    )
    for name, content in ((LEXICON, lexicon), (CONFIG, config)):
        with write_atomically(folder / name) as stream:
            stream.write(msgspec.json.format(msgspec.json.encode(content), indent=1) + b"\n")
    return Run(folder, config, lexicon)
