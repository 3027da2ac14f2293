"""Vectors for a corpus: those on disk when they still fit it, and otherwise new ones."""

import hashlib
import logging
import os
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

import msgspec

from linked_wikitext.core.facts import REVERSE
from linked_wikitext.core.graph import Graph
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.transe.model import Training, train_transe
from linked_wikitext.transe.triples import TripleSet, corpus_items, neighbourhood
from linked_wikitext.transe.vectors import Vectors
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.paths import cache_folder
from linked_wikitext.util.stored import NewerFormatError

MAX_ENTITIES = 500_000

_log = logging.getLogger(__name__)


def train_vectors(triple_set: TripleSet, training: Training, source: str = "") -> Vectors:
    entity_ids, forward = triple_set.entity_ids, triple_set.relation_ids
    triples = triple_set.triples
    _log.info(
        "Training TransE: %s triples, %s entities", f"{len(triples):,}", f"{len(entity_ids):,}"
    )
    entities, relations = train_transe(triples, len(entity_ids), len(forward), training)
    relation_ids = (*forward, *(REVERSE + relation for relation in forward))
    settings = {**asdict(training), "epochs": training.epochs_over(len(triples))}
    return Vectors(entity_ids, entities, relation_ids, relations, source, settings)


def source_digest(graph: Graph, corpus_entities: Iterable[str]) -> str:
    content = [graph.kb.digest, graph.max_incoming, corpus_items(corpus_entities)]
    return hashlib.sha256(msgspec.json.encode(content)).hexdigest()


def _stored(path: Path, source: str, wanted: dict[str, int]) -> Vectors | None:
    if not path.is_file():
        return None
    try:
        vectors = Vectors.load(path)
    except NewerFormatError:
        raise
    except LinkedWikitextError:
        _log.warning("%s is damaged, so its vectors are not used.", path)
        return None
    fits = vectors.source == source and wanted.items() <= vectors.training.items()
    return vectors if fits else None


def ensure_vectors(
    graph: Graph,
    corpus_entities: Iterable[str],
    path: Path,
    *,
    dimension: int,
    seed: int | None = None,
    epochs: int | None = None,
) -> Vectors:
    """Load `path` if it was trained on this graph and these entities, or else train and save it.

    `corpus_entities` are the train split's. A `seed` or `epochs` left out accepts any stored one.
    """
    entities = set(corpus_entities)
    source = source_digest(graph, entities)
    given = {"dimension": dimension, "seed": seed, "epochs": epochs}
    wanted = {name: value for name, value in given.items() if value is not None}
    if vectors := _stored(path, source, wanted):
        return vectors
    # Nothing is scored here, but holding out too gives the very vectors that `embed` scores.
    triple_set, _ = neighbourhood(graph, entities, MAX_ENTITIES).hold_out()
    vectors = train_vectors(triple_set, msgspec.convert(wanted, Training), source)
    vectors.save(path)
    return vectors


def dataset_source(folder: Path) -> tuple[Graph, set[str]]:
    """A dataset's graph, and the ids that its train split mentions."""
    dataset = Dataset.open(folder)
    records = dataset.records("train")
    return dataset.graph, {mention.id for record in records for mention in record.annotations}


def vectors_path(folder: Path, source: str, dimension: int) -> Path:
    """Where a dataset's vectors are written: inside it, or in the cache when it is read-only."""
    inside = _path_inside(folder, dimension)
    if os.access(inside.parent if inside.parent.exists() else folder, os.W_OK):
        return inside
    return cache_folder() / "vectors" / f"{source[:16]}-{inside.name}"


def _path_inside(folder: Path, dimension: int) -> Path:
    return folder / "vectors" / f"transe-{dimension}.safetensors"


def folder_vectors(folder: Path, graph: Graph, entities: set[str], dimension: int) -> Vectors:
    """The vectors that `embed` made for a dataset folder, trained now if they are missing."""
    source = source_digest(graph, entities)
    path = vectors_path(folder, source, dimension)
    if not path.exists() and (shipped := _stored(_path_inside(folder, dimension), source, {})):
        return shipped
    return ensure_vectors(graph, entities, path, dimension=dimension)
