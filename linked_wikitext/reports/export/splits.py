"""The records to export, by split and in batches that bound memory."""

from collections.abc import Iterable, Iterator
from itertools import chain

from linked_wikitext.core.corpus import SPLITS, Record
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.progress import track


def export_splits(dataset: Dataset) -> dict[str, Iterator[Record]]:
    """The splits that have records. A lone file is `corpus`, unless it is named after a split."""
    splits = {}
    for split in dataset.splits:
        if next(dataset.records(split), None) is not None:
            name = split.partition(".")[0]
            splits[name if name in SPLITS else "corpus"] = _tracked(dataset, split)
    if not splits:
        raise LinkedWikitextError(
            f"{dataset.path} holds no documents. Name a corpus that has some."
        )
    return splits


def batches(records: Iterable[Record], tokens: int) -> Iterator[Iterator[Record]]:
    """Runs of records, each closed once it has this many tokens. Read one before the next."""
    remaining = iter(records)

    def run(first: Record) -> Iterator[Record]:
        size = 0
        for record in chain([first], remaining):
            yield record
            size += len(record.tokens)
            if size >= tokens:
                return

    return map(run, remaining)


def _tracked(dataset: Dataset, split: str) -> Iterator[Record]:
    with track(f"Exporting the documents of {split}") as advance:
        for record in dataset.records(split):
            yield record
            advance(1)
