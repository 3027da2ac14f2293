"""A run folder: all that a trained model needs, its graph included."""

import hashlib
import logging
import math
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct
from torch import Tensor, nn

from linked_wikitext.core.formats import RUN
from linked_wikitext.core.graph import Graph
from linked_wikitext.core.settings import Settings
from linked_wikitext.dataset.bundle import ALIASES, EDGES, BundleGraph, is_bundle
from linked_wikitext.dataset.folder import SLICE, Dataset
from linked_wikitext.kglm.data.lexicon import Lexicon
from linked_wikitext.kglm.data.vocabulary import Vocabulary
from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.models.entity_nlm.model import EntityNLM
from linked_wikitext.kglm.models.kglm.entities import Entities
from linked_wikitext.kglm.models.kglm.model import KGLM
from linked_wikitext.kglm.models.language_model import LanguageModel
from linked_wikitext.kglm.models.lstm import LSTMBackbone
from linked_wikitext.kglm.presets import MODELS
from linked_wikitext.kglm.recipe import RunRecipe, data_digest
from linked_wikitext.lang.word_vectors import WORD_VECTORS_FILE
from linked_wikitext.migrations import upgrade_weights
from linked_wikitext.store.layout import DATA_FILE
from linked_wikitext.store.reader import holds_store, open_store
from linked_wikitext.transe.tensor_files import load_tensors
from linked_wikitext.transe.vectors import Vectors, is_withheld
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import CHEAP_TO_HASH_BYTES, file_digest
from linked_wikitext.util.paths import PACKAGE_DATA

CONFIG = RUN.header_file
LEXICON = "lexicon.json"
VECTORS = "vectors.safetensors"
CUE_WORDS = "words.npz"
QUESTIONS = "questions.safetensors"
WEIGHTS = "weights.safetensors"
CHECKPOINT = "checkpoint.safetensors"
METRICS = "metrics.jsonl"
LOSS_PLOT = "loss.svg"
GRAPH = "kb"
PROPOSAL = "proposal"
STATES = "states"
READY_FOLDER = PACKAGE_DATA / "model"
"""This is the run that ships. Each new run copies its question encoder."""

Network = TypeVar("Network", bound=nn.Module)


_log = logging.getLogger(__name__)


class Config(Struct, frozen=True, kw_only=True):
    version: int = RUN.version
    recipe: RunRecipe
    data: str
    """The dataset's folder, relative to the run's."""
    settings: Settings
    sample: bool
    outside_count: int
    """This many items lie beyond the new-entity set."""
    splits: dict[str, str] = {}
    """This has the digest of each split when training began. Version 1 has none."""
    files: dict[str, str] = {}
    """This has the digests of the lexicon, the vectors and the graph. Weights carry their own."""
    store: str | None = None
    """A user's own graph, relative to the run, which keeps only what the texts mention of it."""
    store_digest: str | None = None
    withholds_edges: bool = True
    """Whether the edges that a live slice owes to the held-out splits are hidden from the model."""


class Stamp(Struct, frozen=True):
    """The header of a file of weights."""

    recipe: str
    passes: int


@dataclass(frozen=True)
class Run:
    folder: Path
    config: Config
    lexicon: Lexicon
    kb: Path | None = None
    """A knowledge base to use in place of the run's own."""
    backbone: str | None = None
    """Where its pretrained backbone now lies."""

    @cached_property
    def graph_folder(self) -> Path:
        if self.kb or self.config.store is None:
            return self.kb or self.folder / GRAPH
        store = Path(os.path.normpath(self.folder.resolve() / self.config.store))
        if holds_store(store) and open_store(store).digest == self.config.store_digest:
            return store
        _log.warning(
            "%s was trained with the graph at %s, which is gone or has changed. It now has only "
            "the facts that its texts mention. Name the whole graph with --kb.",
            self.folder,
            store,
        )
        return self.folder / GRAPH

    @cached_property
    def world(self) -> World:
        folder = self.graph_folder
        for name in self.config.files:
            if (self.folder / name).parent == folder:
                _checked(self.folder, self.config, name, CHEAP_TO_HASH_BYTES)
        kb = BundleGraph(folder) if is_bundle(folder) else open_store(folder)
        graph = Graph(kb, self.config.settings.max_incoming)
        if not self.config.withholds_edges:
            return World(graph, kb.entities, kb.entity_count)
        withholds = partial(is_withheld, graph, set(self.lexicon.mentioned))
        return World(graph, kb.entities, kb.entity_count, withholds)

    @property
    def data(self) -> Path:
        return Path(os.path.normpath(self.folder.resolve() / self.config.data))

    @property
    def is_ready(self) -> bool:
        """Say whether this is the model that ships."""
        return False

    @property
    def searches_slice(self) -> bool:
        return self.config.recipe.reads_graph and self.kb is None

    def for_text(self, data: Path | None) -> "Run":
        """Return this run with the graph that goes with a text to be scored."""
        return self

    def find_dataset(self, elsewhere: Path | None = None) -> Dataset | None:
        """The folder with the graph and the train split that it was trained on, moved or not."""
        for folder in filter(Path.is_dir, filter(None, (elsewhere, self.data))):
            with suppress(LinkedWikitextError):
                dataset = Dataset.open(folder, allow_changes=True)
                if data_digest(dataset) == self.config.recipe.data_digest:
                    return dataset
        return None

    @cached_property
    def stamp(self) -> str:
        """The digest of the recipe as it is stored, which no later field of a recipe changes."""
        stored = RUN.open(self.folder, dict[str, msgspec.Raw])["recipe"]
        return hashlib.sha256(msgspec.json.format(stored, indent=-1)).hexdigest()

    def checked(self, name: str) -> Path:
        """The path of one of its files, unless that has changed."""
        return _checked(self.folder, self.config, name)

    def untrained_model(
        self, *, proposal: bool = False, world: World | None = None
    ) -> LanguageModel:
        recipe = self.config.recipe
        vocabulary = Vocabulary(self.lexicon.words, self.lexicon.unknown_types)
        backbone = LSTMBackbone(vocabulary, recipe.preset)
        parts = vocabulary, backbone, recipe.preset.shape
        if not recipe.reads_graph:
            kind = EntityNLM if recipe.model == "entity-nlm" else LanguageModel
            return kind(*parts, proposal=proposal)
        new, outside_count = self.lexicon.new_entities, self.config.outside_count
        if self.kb:
            outside_count = max(outside_count, self.world.count_beyond(new))
        vectors = Vectors.load(self.checked(VECTORS))
        entities = Entities(world or self.world, vectors, new, outside_count)
        return KGLM(*parts, entities, follows_edges=recipe.model == "kglm", proposal=proposal)

    def model(self, *, proposal: bool = False, world: World | None = None) -> LanguageModel:
        """`world` is this run's graph after some edits."""
        folder = self.folder / PROPOSAL if proposal else self.folder
        return self.restored(lambda: self.untrained_model(proposal=proposal, world=world), folder)

    def restored(self, untrained: Callable[[], Network], folder: Path) -> Network:
        """A network with the best weights so far, ready to evaluate."""
        if not (folder / WEIGHTS).is_file():
            raise LinkedWikitextError(
                f"{folder} has no {WEIGHTS}: its first pass did not finish. "
                "Repeat the `linked-wt2 train` command that began it."
            )
        weights, stamp = load_tensors(folder / WEIGHTS, Stamp)
        if (folder / CHECKPOINT).exists():
            _log.warning("%s is unfinished. Its weights are from pass %d.", folder, stamp.passes)
        model = untrained()
        self.load_weights(model, weights, stamp.recipe, folder / WEIGHTS)
        return model.eval().requires_grad_(False)

    def load_weights(
        self, model: nn.Module, weights: dict[str, Tensor], stamp: str, path: Path
    ) -> None:
        weights = upgrade_weights(weights)
        shapes = {key: tensor.shape for key, tensor in model.state_dict().items()}
        if stamp != self.stamp or shapes != {key: value.shape for key, value in weights.items()}:
            raise LinkedWikitextError(
                f"{path} does not match the run around it: it comes from another model, preset, "
                "seed or dataset. Put the run's own file back, or start afresh with: "
                "linked-wt2 train --overwrite"
            )
        model.load_state_dict(weights)


def _checked(folder: Path, config: Config, name: str, hash_up_to: float = math.inf) -> Path:
    path, digest = folder / name, config.files.get(name)
    is_lost = not path.is_file()
    if is_lost or (digest and path.stat().st_size <= hash_up_to and file_digest(path) != digest):
        raise RUN.damaged(path, "it is missing" if is_lost else "it has changed since training")
    return path


def open_run(folder: Path, kb: Path | None = None, backbone: str | None = None) -> Run:
    config = RUN.open(folder, Config)
    if config.recipe.model not in MODELS:
        raise LinkedWikitextError(
            f"{folder / CONFIG} names the model {config.recipe.model!r}. "
            f"Make it one of {', '.join(MODELS)}."
        )
    if backbone and not config.recipe.is_pretrained:
        raise LinkedWikitextError(f"{folder} has no pretrained backbone. Leave --backbone out.")
    path = _checked(folder, config, LEXICON)
    return Run(folder, config, RUN.decode(path.read_bytes(), Lexicon, path), kb, backbone)


def create_run(
    folder: Path, config: Config, dataset: Dataset, lexicon: Lexicon, vectors: Vectors | None
) -> None:
    """Replace whatever run the folder holds. The config comes last, and marks the run as begun."""
    for name in (CONFIG, CHECKPOINT, WEIGHTS, METRICS, LOSS_PLOT, VECTORS, CUE_WORDS, QUESTIONS):
        (folder / name).unlink(missing_ok=True)
    for name in (GRAPH, PROPOSAL):
        shutil.rmtree(folder / name, ignore_errors=True)
    (folder / GRAPH).mkdir()
    for name in (ALIASES, EDGES) if dataset.is_bundle else (f"{SLICE}/{DATA_FILE}",):
        shutil.copyfile(dataset.folder / name, folder / GRAPH / Path(name).name)
    (folder / LEXICON).write_bytes(msgspec.json.format(msgspec.json.encode(lexicon), indent=1))
    if vectors:
        vectors.save(folder / VECTORS)
    if config.recipe.is_pretrained:
        shutil.copyfile(WORD_VECTORS_FILE, folder / CUE_WORDS)
    if config.recipe.is_pretrained and config.recipe.reads_graph:
        shutil.copyfile(READY_FOLDER / QUESTIONS, folder / QUESTIONS)
    optional = *folder.glob(VECTORS), *folder.glob(CUE_WORDS), *folder.glob(QUESTIONS)
    written = [folder / LEXICON, *optional, *sorted((folder / GRAPH).iterdir())]
    files = {path.relative_to(folder).as_posix(): file_digest(path) for path in written}
    RUN.save(folder, msgspec.structs.replace(config, files=files))
