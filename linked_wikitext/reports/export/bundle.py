"""The bundle that the KGLM authors' trainer reads: JSONL, two pickles, vectors and `vocab/`."""

import logging
import pickle
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace
from torch import Tensor

from linked_wikitext.core.corpus import UNKNOWN, Record, encode_record
from linked_wikitext.core.facts import NEW, REFLEXIVE, kind_of
from linked_wikitext.core.graph import Graph
from linked_wikitext.dataset.bundle import ALIASES, EDGES
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.dataset.tally import commonest
from linked_wikitext.expansion.local_graph import LocalGraph
from linked_wikitext.lang.names import names_of
from linked_wikitext.transe.embed import dataset_source, folder_vectors
from linked_wikitext.transe.vectors import DATE, QUANTITY, is_withheld, vector_key
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.progress import track

WINDOW = 30
MAX_EXPLANATIONS = 10
DIMENSION = 256
MIN_WORD_COUNT = 3

_PICKLE_PROTOCOL = 4  # The newest that the Python of 2019 reads.
_ROWS_AT_ONCE = 4096

_log = logging.getLogger(__name__)


def write_bundle(dataset: Dataset, splits: Mapping[str, Iterable[Record]], folder: Path) -> None:
    if not dataset.path.is_dir() or "train" not in splits:
        raise LinkedWikitextError(
            f"{dataset.path} is no dataset folder with a train split, which the bundle's graph, "
            "vocabulary and vectors come from. Name one, or export to parquet or spacy."
        )
    graph, trained_on = dataset_source(dataset.path)
    vectors = folder_vectors(dataset.path, graph, trained_on, DIMENSION)
    words, mentioned = _write_splits(splits, graph, trained_on, folder)

    edges = defaultdict(list, {key: [(REFLEXIVE, key)] for key in mentioned})
    for key, pairs in edges.items():
        pairs += (edge for edge in graph.edges(key) if not is_withheld(graph, trained_on, *edge))
    identifiers = sorted({tail for pairs in edges.values() for _, tail in pairs})
    relations = sorted({relation for pairs in edges.values() for relation, _ in pairs})
    entities = sorted({DATE, QUANTITY, *map(vector_key, identifiers)})
    aliases = {key: list(names_of(graph.kb, key) or [key]) for key in identifiers}
    for name, content in ((ALIASES, aliases), (EDGES, edges)):
        with (folder / name).open("wb") as stream:
            pickle.dump(content, stream, _PICKLE_PROTOCOL)

    _write_vectors(
        folder / "embeddings.entities.txt", entities, vectors.entity_vectors(graph, entities)
    )
    _write_vectors(
        folder / "embeddings.relations.txt", relations, vectors.relation_vectors(relations)
    )
    known = [word for word, count in commonest(words["train"]) if count >= MIN_WORD_COUNT]
    _write_lists(
        folder / "vocab",
        {
            "tokens": [UNKNOWN, *known],
            "tokens_unk": sorted(set[str]().union(*words.values()).difference(known)),
            "entity_ids": [UNKNOWN, *entities],
            "raw_entity_ids": [UNKNOWN, *identifiers],
            "relations": [UNKNOWN, NEW, *relations],
            "non_padded_namespaces": ["*tags", "*labels", "*unk"],
        },
    )


def _write_splits(
    splits: Mapping[str, Iterable[Record]], graph: Graph, trained_on: set[str], folder: Path
) -> tuple[dict[str, Counter[str]], list[str]]:
    """Returns each split's word counts, and the ids that are mentioned."""
    words: dict[str, Counter[str]] = defaultdict(Counter)
    mentioned: set[str] = set()
    left_out = 0
    for split, records in splits.items():
        with (folder / f"{split}.jsonl").open("wb") as stream:
            for record in records:
                windowed = explain_within_window(record, graph, trained_on)
                stream.write(encode_record(windowed))
                words[split].update(record.tokens)
                mentioned.update(mention.id for mention in windowed.annotations)
                left_out += len(record.annotations) - len(windowed.annotations)
    if left_out:
        _log.info(
            "Dates and quantities left out, having no parent within %d tokens: %d", WINDOW, left_out
        )
    return words, sorted(mentioned)


def explain_within_window(record: Record, graph: Graph, trained_on: set[str]) -> Record:
    """The same mentions, explained only by the parents that the authors' trainer can see.

    A date or quantity with none is left out, since no literal is ever new in their files.
    """
    local = LocalGraph(graph, WINDOW)
    annotations = []
    for mention in record.annotations:
        start, end = mention.span
        found = local.explain(mention.id, start)
        kept = [pair for pair in found if not is_withheld(graph, trained_on, pair[0], mention.id)]
        relations, parents = zip(*kept[:MAX_EXPLANATIONS] or [(NEW, mention.id)], strict=True)
        if relations[0] != NEW or kind_of(mention.id) == "entity":
            annotations.append(replace(mention, relation=relations, parent_id=parents))
            local.add(mention.id, end)
    return replace(record, annotations=tuple(annotations), facts=())


def _write_vectors(path: Path, keys: Sequence[str], matrix: Tensor) -> None:
    line = "%s" + " %.5f" * matrix.shape[1] + "\n"
    with path.open("wb") as stream, track(f"Writing {path.name}", len(keys)) as advance:
        for first in range(0, len(keys), _ROWS_AT_ONCE):
            part = slice(first, first + _ROWS_AT_ONCE)
            rows = zip(keys[part], matrix[part].tolist(), strict=True)
            stream.writelines((line % (key, *row)).encode() for key, row in rows)
            advance(len(keys[part]))


def _write_lists(folder: Path, lists: Mapping[str, Iterable[str]]) -> None:
    folder.mkdir()
    for name, items in lists.items():
        lines = (item.replace("\n", "@@NEWLINE@@") + "\n" for item in dict.fromkeys(items))
        (folder / f"{name}.txt").write_bytes("".join(lines).encode())
