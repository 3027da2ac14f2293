"""A run folder: all that a trained model needs, its graph included."""

import hashlib
import logging
import os
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec import Struct
from torch import Tensor

from linked_wikitext.core.formats import RUN
from linked_wikitext.core.settings import Settings
from linked_wikitext.kglm.data.lexicon import Lexicon
from linked_wikitext.kglm.data.sources import Source, open_world
from linked_wikitext.kglm.data.vocabulary import Vocabulary
from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.models.backbones import BACKBONES
from linked_wikitext.kglm.models.entity_nlm.model import EntityNLM
from linked_wikitext.kglm.models.kglm.entities import Entities
from linked_wikitext.kglm.models.kglm.model import KGLM
from linked_wikitext.kglm.models.language_model import LanguageModel
from linked_wikitext.kglm.presets import MODELS
from linked_wikitext.kglm.recipe import RunRecipe
from linked_wikitext.kglm.tensor_files import load_tensors
from linked_wikitext.transe.vectors import Vectors
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import write_atomically

CONFIG = RUN.header_file
LEXICON = "lexicon.json"
VECTORS = "vectors.safetensors"
WEIGHTS = "weights.safetensors"
CHECKPOINT = "checkpoint.safetensors"
METRICS = "metrics.jsonl"
LOSS_PLOT = "loss.svg"
GRAPH = "kb"
PROPOSAL = "proposal"

_VERSION_1_MODULES = {
    "encoder": "backbone",
    "softmax": "backbone.softmax",
    "way_out": "outsider_head",
}

_log = logging.getLogger(__name__)


class Config(Struct, frozen=True, kw_only=True):
    version: int = RUN.version
    recipe: RunRecipe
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


class _StoredRecipe(Struct):
    recipe: msgspec.Raw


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

    @cached_property
    def stamp(self) -> str:
        """The digest of the recipe as it is stored, which no later field of a recipe changes."""
        stored = RUN.open(self.folder, _StoredRecipe).recipe
        return hashlib.sha256(msgspec.json.format(stored, indent=-1)).hexdigest()

    def untrained_model(self, *, proposal: bool = False) -> LanguageModel:
        recipe = self.config.recipe
        vocabulary = Vocabulary(self.lexicon.words, self.lexicon.unknown_types)
        parts = (
            vocabulary,
            BACKBONES[recipe.backbone](vocabulary, recipe.preset),
            recipe.preset.shape,
        )
        if not recipe.reads_graph:
            kind = EntityNLM if recipe.model == "entity-nlm" else LanguageModel
            return kind(*parts, proposal=proposal)
        new, outside_count = self.lexicon.new_entities, self.config.outside_count
        if self.kb:
            outside_count = max(outside_count, self.world.count_beyond(new))
        entities = Entities(self.world, Vectors.load(self.folder / VECTORS), new, outside_count)
        return KGLM(*parts, entities, follows_edges=recipe.model == "kglm", proposal=proposal)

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
        self.load_weights(model, weights, stamp.recipe, folder / WEIGHTS)
        return model.eval().requires_grad_(False)

    def load_weights(
        self, model: LanguageModel, weights: dict[str, Tensor], stamp: str, path: Path
    ) -> None:
        weights = {_current_key(key): tensor for key, tensor in weights.items()}
        shapes = {key: tensor.shape for key, tensor in model.state_dict().items()}
        if stamp != self.stamp or shapes != {key: value.shape for key, value in weights.items()}:
            raise LinkedWikitextError(
                f"{path} does not match the run around it: it comes from another model, preset, "
                "seed or dataset. Put the run's own file back, or start afresh with: "
                "linked-wt2 train --overwrite"
            )
        model.load_state_dict(weights)


def _current_key(key: str) -> str:
    module, dot, rest = key.partition(".")
    return _VERSION_1_MODULES.get(module, module) + dot + rest


def check_names(recipe: RunRecipe, place: object) -> None:
    for part, names in (("model", MODELS), ("backbone", BACKBONES)):
        if (name := getattr(recipe, part)) not in names:
            raise LinkedWikitextError(
                f"{place} names the {part} {name!r}. Make it one of {', '.join(names)}."
            )


def open_run(folder: Path, kb: Path | None = None) -> Run:
    config = RUN.open(folder, Config)
    check_names(config.recipe, folder / CONFIG)
    path = folder / LEXICON
    return Run(folder, config, RUN.decode(path.read_bytes(), Lexicon, path), kb)


def create_run(
    folder: Path, recipe: RunRecipe, source: Source, lexicon: Lexicon, vectors: Vectors | None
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
