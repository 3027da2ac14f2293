"""Writing a split's records, from the `judge` layer, as one file or as many."""

import gzip
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from linked_wikitext.dataset.manifest import FileEntry, describe_file
from linked_wikitext.run.recipe.definition import FileLayout
from linked_wikitext.run.shards.layers import Shard
from linked_wikitext.run.shards.rows import JUDGE
from linked_wikitext.util.files import write_atomically
from linked_wikitext.util.zstd import checked, zstd

_SUFFIXES = {"none": "", "gzip": ".gz", "zstd": ".zst"}


@dataclass(frozen=True)
class SplitFile:
    """`count` records of a split, from these shards, after the first `skip`."""

    path: Path
    compression: str
    split: str
    shards: tuple[Shard, ...]
    skip: int
    count: int

    def write(self) -> tuple[str, FileEntry]:
        lines = chain.from_iterable(shard.rows(JUDGE, self.split) for shard in self.shards)
        with write_atomically(self.path) as file, _compressing(file, self.compression) as stream:
            for line in islice(lines, self.skip, self.skip + self.count):
                stream.write(line)
        return self.path.name, describe_file(self.path)


def plan_files(
    folder: Path, split: str, counts: Sequence[tuple[Shard, int]], output: FileLayout
) -> Iterator[SplitFile]:
    """Cut a split, given as each shard's number of documents. An empty split has one empty file."""
    size = output.documents_per_file
    total = sum(count for _, count in counts)
    runs = _runs(counts, size or total) if total else [((), 0, 0)]
    for number, (shards, skip, count) in enumerate(runs):
        name = f"{split}{f'-{number:05}' if size else ''}.jsonl{_SUFFIXES[output.compression]}"
        yield SplitFile(folder / name, output.compression, split, shards, skip, count)


def _runs(
    counts: Iterable[tuple[Shard, int]], size: int
) -> Iterator[tuple[tuple[Shard, ...], int, int]]:
    shards: list[Shard] = []
    skip = waiting = 0
    for shard, count in counts:
        if count:
            shards.append(shard)
            waiting += count
        while waiting >= size:
            yield tuple(shards), skip, size
            waiting -= size
            shards, skip = ([shard], count - waiting) if waiting else ([], 0)
    if waiting:
        yield tuple(shards), skip, waiting


def _compressing(file: IO[bytes], compression: str) -> AbstractContextManager[Any]:
    if compression == "gzip":  # With no name and no time in its header.
        return gzip.GzipFile("", "wb", compresslevel=4, fileobj=file, mtime=0)
    if compression == "zstd":
        return zstd.ZstdFile(file, "wb", options=checked(3))
    return nullcontext(file)
