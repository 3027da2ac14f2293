"""What a model trains on: a dataset folder, or the 2019 bundle."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import msgspec

from linked_wikitext.core.corpus import Record
from linked_wikitext.core.formats import DATASET
from linked_wikitext.core.graph import Graph
from linked_wikitext.core.settings import Settings
from linked_wikitext.dataset.bundle import ALIASES, EDGES, BundleGraph, is_bundle
from linked_wikitext.dataset.folder import Dataset, read_corpus
from linked_wikitext.dataset.manifest import read_manifest
from linked_wikitext.kglm.data.world import World
from linked_wikitext.store.reader import open_store
from linked_wikitext.transe.embed import (
    dataset_vectors,
    ensure_vectors,
    source_digest,
    vectors_path,
)
from linked_wikitext.transe.vectors import Vectors
from linked_wikitext.util.errors import LinkedWikitextError


class _Export(msgspec.Struct):
    sample: bool = False


def open_world(folder: Path, settings: Settings) -> World:
    """The graph in a store's folder, or in a folder with the bundle's two pickles."""
    kb = BundleGraph(folder) if is_bundle(folder) else open_store(folder)
    return World(Graph(kb, settings.max_incoming), kb.entities, kb.entity_count)


@dataclass(frozen=True)
class Source:
    folder: Path
    world: World
    graph_files: list[Path]
    settings: Settings
    sample: bool = False
    full_entity_count: int = 0
    """The size of the knowledge base that the folder's graph was cut from, where that is known."""

    def records(self, split: str) -> list[Record]:
        """A split's documents. There are none when the folder lacks the split."""
        has_split = split in Dataset.open(self.folder).splits
        return list(read_corpus(self.folder, split)) if has_split else []

    def digest(self) -> str:
        """Of the graph and the train split."""
        digest = hashlib.sha256(self.world.graph.kb.digest.encode())
        for path in Dataset.open(self.folder).splits.get("train", ()):
            with path.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
        return digest.hexdigest()

    def vectors(self, dimension: int) -> Vectors:
        """TransE vectors around the train split, trained now if they are missing."""
        if DATASET.is_finished(self.folder):
            return dataset_vectors(self.folder, dimension)
        entities = {a.id for record in self.records("train") for a in record.annotations}
        path = vectors_path(self.folder, source_digest(self.world.graph, entities), dimension)
        return ensure_vectors(self.world.graph, entities, path, dimension=dimension)


def _exports_sample(folder: Path) -> bool:
    """Our own exports say so. The authors' bundle has no such file."""
    try:
        return msgspec.json.decode((folder / "export.json").read_bytes(), type=_Export).sample
    except (OSError, ValueError, msgspec.MsgspecError):
        return False


def open_source(folder: Path) -> Source:
    if "train" not in Dataset.open(folder).splits or not folder.is_dir():
        raise LinkedWikitextError(
            f"{folder} is no folder with a train split. Name a dataset folder, "
            f"or one with train.jsonl, {ALIASES} and {EDGES}."
        )
    if is_bundle(folder) and not DATASET.is_finished(folder):
        settings = Settings(max_incoming=0)
        files = [folder / ALIASES, folder / EDGES]
        return Source(
            folder, open_world(folder, settings), files, settings, _exports_sample(folder)
        )
    manifest = read_manifest(folder)
    world = open_world(folder / "kb", manifest.settings)
    files = sorted(path for path in (folder / "kb").iterdir() if path.is_file())
    return Source(folder, world, files, manifest.settings, manifest.sample, manifest.kb.entities)
