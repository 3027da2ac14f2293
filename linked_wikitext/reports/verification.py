"""Checking a whole corpus: its files against the manifest, and its records against the graph."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from linked_wikitext.core.corpus import corpus_splits, read_corpus
from linked_wikitext.core.graph import Graph
from linked_wikitext.dataset.manifest import Manifest, is_dataset, read_manifest
from linked_wikitext.reports.surroundings import Surroundings, announce_sample
from linked_wikitext.store.reader import open_store
from linked_wikitext.story.verify import faults
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.paths import default_kb
from linked_wikitext.util.progress import track


class Verification:
    """What is not given comes from the dataset that the corpus is, or lies in."""

    def __init__(
        self, path: Path, kb: Path | None, window: int | None, max_incoming: int | None
    ) -> None:
        self._path = path
        self._files = [file for files in corpus_splits(path).values() for file in files]
        folder = path if path.is_dir() else path.parent
        self._manifest = read_manifest(folder) if is_dataset(folder) else Manifest()
        settings = self._manifest.settings
        store = open_store(kb or (folder / "kb" if is_dataset(folder) else default_kb()))
        self._graph = Graph(store, settings.max_incoming if max_incoming is None else max_incoming)
        self._window = window or settings.window
        self.documents = 0
        self.annotations = 0
        announce_sample(Surroundings(sample=self._manifest.sample))

    def faults(self) -> Iterator[str]:
        if self._path.is_dir():
            yield from self._changed_files()
        with track("Verifying") as advance:
            for file in self._files:
                for number, record in enumerate(read_corpus(file), 1):
                    self.documents += 1
                    self.annotations += len(record.annotations)
                    for fault in faults(record, self._graph, self._window):
                        yield f"{file}, document {number} ({record.title}): {fault}"
                    advance(1)
        if not self.documents:
            raise LinkedWikitextError(
                f"{self._path} holds no documents. Name a corpus that has some."
            )

    def _changed_files(self) -> Iterator[str]:
        for name, entry in self._manifest.files.items():
            file = self._path / name
            if not file.is_file():
                yield f"{file} is in the manifest, but missing"
                continue
            with file.open("rb") as stream:
                if hashlib.file_digest(stream, "sha256").hexdigest() != entry.sha256:
                    yield f"{file} has changed since it was built"
