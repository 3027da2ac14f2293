"""What `embed` does: train on a dataset or on triple files, save the vectors and score them."""

import logging
from pathlib import Path

import torch
from msgspec import Struct
from torch import Tensor

from linked_wikitext.core.corpus import SPLIT_FILE, SPLITS
from linked_wikitext.transe.embed import (
    MAX_ENTITIES,
    dataset_source,
    source_digest,
    train_vectors,
    vectors_path,
)
from linked_wikitext.transe.model import Training
from linked_wikitext.transe.ranking import filtered_ranks, rank_metrics
from linked_wikitext.transe.triples import TripleSet, neighbourhood, read_triples
from linked_wikitext.util.errors import LinkedWikitextError

_log = logging.getLogger(__name__)


class Report(Struct, frozen=True):
    path: str | None
    entities: int
    relations: int
    triples: int
    training: dict[str, int | float | str]
    scores: dict[str, dict[str, float]]
    """The count of triples, filtered MRR and Hits@k, for `held-out` or for `valid` and `test`."""


def embed_and_score(
    path: Path, training: Training, out: Path | None = None, max_entities: int | None = None
) -> Report:
    """A dataset's vectors go to `out` or else where `train` finds them; others' only to `out`."""
    if out is not None and out.is_dir():
        raise LinkedWikitextError(f"{out} is a folder. Name a file to write.")
    source = ""
    if files := _triple_files(path):
        if max_entities is not None:
            _log.warning("--max-entities caps a dataset's graph. Triple files are read whole.")
        triple_set = TripleSet.of(read_triples(files.pop("train")))
    else:
        graph, entities = dataset_source(path)
        source = source_digest(graph, entities)
        out = out or vectors_path(path, source, training.dimension)
        triple_set = neighbourhood(graph, entities, max_entities or MAX_ENTITIES)
        if not len(triple_set.triples):
            _log.warning("No entity of the train split has an edge, so the vectors stay random.")
    asked = {split: _known_triples(file, triple_set) for split, file in files.items()}
    if not asked:
        triple_set, asked["held-out"] = triple_set.hold_out()
    vectors = train_vectors(triple_set, training, source)
    if out is not None:
        vectors.save(out)
    known = torch.cat([triple_set.triples, *asked.values()])
    scores = {
        split: {
            "triples": len(triples),
            **rank_metrics(filtered_ranks(vectors.entities, vectors.relations, triples, known)),
        }
        for split, triples in asked.items()
        if len(triples)
    }
    counts = len(triple_set.entity_ids), len(triple_set.relation_ids), len(triple_set.triples)
    return Report(str(out) if out else None, *counts, vectors.training, scores)


def _triple_files(path: Path) -> dict[str, Path]:
    """Each split's file of triples. Empty for a dataset folder, and for a path that is missing."""
    if not path.is_dir():
        return {"train": path} if path.exists() else {}
    if any(SPLIT_FILE.fullmatch(file.name) for file in path.iterdir()):
        return {}
    files: dict[str, Path] = {}
    for file in sorted(path.iterdir()):
        split, _, suffixes = file.name.lower().partition(".")
        if split in SPLITS and suffixes.partition(".")[0] in ("txt", "tsv"):
            files.setdefault(split, file)
    if "train" not in files:
        raise LinkedWikitextError(
            f"{path} holds neither a dataset's train.jsonl nor a train.txt of triples. "
            "Name a dataset folder, a folder of triple files or one such file."
        )
    return {split: files[split] for split in SPLITS if split in files}


def _known_triples(file: Path, trained: TripleSet) -> Tensor:
    triples = dict.fromkeys(read_triples(file))
    numbered = trained.numbered(triples)
    if unknown := len(triples) - len(numbered):
        _log.warning(
            "%s: %d of %d triples are not scored, as their entity or relation is not in train.",
            file,
            unknown,
            len(triples),
        )
    return numbered
