"""Opening a corpus with all that lies beside it: a dataset folder, a 2019 bundle or one file."""

import hashlib
import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path

from msgspec import Struct

from linked_wikitext.core.corpus import SPLIT_FILE, SPLITS, Record, read_records
from linked_wikitext.core.formats import DATASET, EXPORT
from linked_wikitext.core.graph import Graph
from linked_wikitext.core.settings import Settings
from linked_wikitext.dataset.anchor_table import ANCHORS_FILE, AnchorTable
from linked_wikitext.dataset.bundle import ALIASES, EDGES, BundleGraph, is_bundle
from linked_wikitext.dataset.manifest import Manifest, read_manifest
from linked_wikitext.inputs.sample import SAMPLE_NOTICE
from linked_wikitext.store.layout import DATA_FILE
from linked_wikitext.store.reader import Store, open_store
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import CHEAP_TO_HASH_BYTES, file_digest

SLICE = "kb"

_log = logging.getLogger(__name__)


class _Exported(Struct):
    sample: bool = False


@dataclass(frozen=True)
class Dataset:
    """Files that the manifest lists are checked against it before they are read."""

    path: Path
    folder: Path
    has_manifest: bool
    manifest: Manifest
    """A blank one, where the corpus is not in a dataset folder."""
    splits: dict[str, list[Path]]
    """Each split's files in order. A lone file is a split of its own name."""
    allow_changes: bool
    """Whether a split that differs from the manifest is read, after a warning."""

    @classmethod
    def open(cls, path: str | PathLike[str], *, allow_changes: bool = False) -> "Dataset":
        path = Path(path)
        if not path.exists():
            raise LinkedWikitextError(
                f"{path} does not exist. Name a corpus file or a dataset folder, "
                "or build one with: linked-wt2 dataset"
            )
        folder = path if path.is_dir() else path.parent
        # A folder that a build has begun must have its manifest, or its files may be a mix.
        is_ours = DATASET.holds(folder) if path.is_dir() else DATASET.is_finished(folder)
        manifest = read_manifest(folder) if is_ours else Manifest(sample=_exports_sample(folder))
        if not path.is_dir():
            return cls(path, folder, is_ours, manifest, {path.name: [path]}, allow_changes=True)
        names = manifest.files or _preferred(file.name for file in folder.iterdir())
        if not (splits := _by_split(folder, names)):
            raise LinkedWikitextError(
                f"{path} holds no train.jsonl, valid.jsonl or test.jsonl. "
                "Name a dataset folder or a corpus file."
            )
        return cls(path, folder, is_ours, manifest, splits, allow_changes)

    @property
    def is_bundle(self) -> bool:
        return self.path.is_dir() and not self.has_manifest and is_bundle(self.folder)

    @property
    def settings(self) -> Settings:
        """A bundle lists its reverse edges itself, so none is derived."""
        return Settings(max_incoming=0) if self.is_bundle else self.manifest.settings

    @cached_property
    def store(self) -> Store | None:
        """The slice of the knowledge base that the corpus was made with, if it has one."""
        if not (self.has_manifest and (self.folder / SLICE).is_dir()):
            return None
        return open_store(self.checked(f"{SLICE}/{DATA_FILE}").parent)

    @cached_property
    def kb(self) -> Store | BundleGraph:
        if self.is_bundle:
            return BundleGraph(self.folder)
        if self.store is None:
            raise LinkedWikitextError(
                f"{self.path} has no graph. Name a dataset folder, with its manifest.json and "
                f"{SLICE}/, or a folder with train.jsonl, {ALIASES} and {EDGES}."
            )
        return self.store

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.kb, self.settings.max_incoming)

    def names(self, given: Path | None) -> Store | BundleGraph | None:
        """Where labels come from: the store that the user gave, or the corpus's graph, if any."""
        if given:
            return open_store(given)
        return self.kb if self.is_bundle else self.store

    def records(self, split: str | None = None) -> Iterator[Record]:
        """The records of one split, or of all. A lone file has them whatever the split."""
        files = self._files(split)
        for file in files:  # A cut or missing file is refused now, and not after hours of work.
            if not self.allow_changes and (change := self.change_in(file, hash_up_to=-1)):
                self._report(change)
        return (record for file in files for record in self._read(file))

    def digest(self, split: str) -> str:
        """Return the digest of the split's files as they are now."""
        digests = (bytes.fromhex(file_digest(file)) for file in self.splits.get(split, ()))
        return hashlib.sha256(b"".join(digests)).hexdigest()

    def checked(self, name: str) -> Path:
        """The path of a file that is read here and there, unless it has changed."""
        if change := self.change_in(self.folder / name, CHEAP_TO_HASH_BYTES):
            raise LinkedWikitextError(f"{change}. Copy or build the dataset again.")
        return self.folder / name

    def change_in(self, file: Path, hash_up_to: float = float("inf")) -> str | None:
        """How a file differs from the manifest's entry for it, if it has one."""
        entry = self.manifest.files.get(file.relative_to(self.folder).as_posix())
        if entry is None:
            return None
        if not file.is_file():
            return f"{file} is in the manifest, but missing"
        if (size := file.stat().st_size) != entry.bytes:
            return (
                f"{file} has changed since it was built: it has {size:,} of {entry.bytes:,} bytes"
            )
        if size <= hash_up_to and file_digest(file) != entry.sha256:
            return f"{file} has changed since it was built"
        return None

    def _files(self, split: str | None) -> list[Path]:
        if split is None or not self.path.is_dir():
            return [file for files in self.splits.values() for file in files]
        if split not in self.splits:
            raise LinkedWikitextError(
                f"{self.path} has no {split} split. It has: {', '.join(self.splits)}."
            )
        return self.splits[split]

    def _read(self, file: Path) -> Iterator[Record]:
        if change := self.change_in(file):
            self._report(change)
        return read_records(file)

    def _report(self, change: str) -> None:
        if not self.allow_changes:
            raise LinkedWikitextError(
                f"{change}. Copy or build the dataset again. If the change is meant, name the "
                "file itself, or give `train` --allow-changes."
            )
        _log.warning("%s.", change)


def read_corpus(path: str | PathLike[str], split: str | None = None) -> Iterator[Record]:
    """The records of a corpus file or a dataset folder, in the flat layout, one at a time."""
    return Dataset.open(path).records(split)


def open_anchors(path: str | PathLike[str]) -> AnchorTable:
    """An anchor table, or the one that a dataset folder keeps."""
    if not Path(path).is_dir():
        return AnchorTable(Path(path))
    return AnchorTable(Dataset.open(path).checked(ANCHORS_FILE))


def announce_sample(*datasets: Dataset) -> None:
    if any(each.manifest.sample for each in datasets):
        _log.warning(SAMPLE_NOTICE)


def _exports_sample(folder: Path) -> bool:
    return EXPORT.holds(folder) and EXPORT.open(folder, _Exported).sample


def _preferred(names: Iterable[str]) -> list[str]:
    """Where a split lies there in two forms, whole comes before shards, and plain before packed."""
    by_stem = {
        name.partition(".")[0]: name
        for name in sorted(filter(SPLIT_FILE.fullmatch, names), reverse=True)
    }
    return [
        name
        for stem, name in by_stem.items()
        if stem in SPLITS or stem.partition("-")[0] not in by_stem
    ]


def _by_split(folder: Path, names: Iterable[str]) -> dict[str, list[Path]]:
    matches = list(filter(None, map(SPLIT_FILE.fullmatch, sorted(names))))
    splits = {split: [folder / m[0] for m in matches if m[1] == split] for split in SPLITS}
    return {split: files for split, files in splits.items() if files}
