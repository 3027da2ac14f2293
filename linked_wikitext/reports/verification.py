"""Checking a whole corpus: its files against the manifest, and its records against the graph."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from linked_wikitext.core.corpus import read_records
from linked_wikitext.core.graph import Graph
from linked_wikitext.dataset.folder import SLICE, Dataset, announce_sample
from linked_wikitext.expansion.verify import faults
from linked_wikitext.store.reader import open_store
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.paths import default_kb
from linked_wikitext.util.progress import track


class Verification:
    """What is not given comes from the dataset that the corpus is, or lies in."""

    def __init__(
        self, path: Path, kb: Path | None, window: int | None, max_incoming: int | None
    ) -> None:
        self._dataset = dataset = Dataset.open(path)
        settings = dataset.settings
        own = dataset.folder / SLICE if dataset.has_manifest else default_kb()
        self._store = store = open_store(kb or own)
        self._graph = Graph(store, settings.max_incoming if max_incoming is None else max_incoming)
        self._window = window or settings.window
        # Another file may have been made with any threshold, even if it lies in a dataset's folder.
        is_built = dataset.has_manifest and (path.is_dir() or path.name in dataset.manifest.files)
        self._fact_threshold = settings.fact_threshold if is_built else 0.0
        self.documents = 0
        self.annotations = 0
        self.facts = 0
        announce_sample(dataset)

    def faults(self) -> Iterator[str]:
        dataset = self._dataset
        if dataset.path.is_dir():
            listed = (dataset.folder / name for name in dataset.manifest.files)
            yield from filter(None, map(dataset.change_in, listed))
        self._store.check_digest()
        with track("Verifying") as advance:
            for file in filter(Path.exists, chain(*dataset.splits.values())):
                for number, record in enumerate(read_records(file), 1):
                    self.documents += 1
                    self.annotations += len(record.annotations)
                    self.facts += len(record.facts)
                    for fault in faults(record, self._graph, self._window, self._fact_threshold):
                        yield f"{file}, document {number} ({record.title}): {fault}"
                    advance(1)
        if not self.documents:
            raise LinkedWikitextError(
                f"{dataset.path} holds no documents. Name a corpus that has some."
            )
