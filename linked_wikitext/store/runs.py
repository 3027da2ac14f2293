"""Sorting more than fits in memory: sorted runs on disk, merged a few frames at a time."""

import logging
import os
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Generic, Protocol, Self, TypeVar, overload

from msgspec import msgpack

from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.zstd import checked, zstd

_log = logging.getLogger(__name__)

RUN_BYTES = 4 << 20
FAN_IN = 96
_FRAME_BYTES = 16 << 10
_BYTES_OBJECT_OVERHEAD = 40


class DamagedRunError(LinkedWikitextError):
    """The runs cannot be trusted, so the next build must start anew."""


class _Sliceable(Protocol):
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: int, /) -> Any: ...
    @overload
    def __getitem__(self, index: slice, /) -> Self: ...


Batch = TypeVar("Batch", bound=_Sliceable)


class Codec(Protocol[Batch]):
    """What a `Sorter` needs to know about a batch of entries."""

    def size(self, batch: Batch) -> int: ...
    def merge(self, batches: list[Batch]) -> Batch: ...
    def pack(self, batch: Batch) -> bytes: ...
    def unpack(self, frame: bytes) -> Batch: ...


class BytesCodec:
    """Entries are byte strings that start with their sort key."""

    def size(self, batch: list[bytes]) -> int:
        return sum(map(len, batch)) + _BYTES_OBJECT_OVERHEAD * len(batch)

    def merge(self, batches: list[list[bytes]]) -> list[bytes]:
        return sorted(chain.from_iterable(batches))

    def pack(self, batch: list[bytes]) -> bytes:
        return msgpack.encode(batch)

    def unpack(self, frame: bytes) -> list[bytes]:
        return msgpack.decode(frame, type=list[bytes])


class Sorter(Generic[Batch]):
    """`runs` counts the runs that are in `folder` already, when a build is resumed."""

    def __init__(self, folder: Path, codec: Codec[Batch], runs: int = 0) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.runs = runs
        self._folder = folder
        self._codec = codec
        self._held: list[Batch] = []
        self._held_bytes = 0
        self._merged: list[Path] = []

    def add(self, batch: Batch) -> bool:
        """Take more entries, and say whether all so far are now on disk."""
        if len(batch):
            self._held.append(batch)
            self._held_bytes += self._codec.size(batch)
        if self._held_bytes < RUN_BYTES:
            return False
        self.spill()
        return True

    def spill(self) -> None:
        if self._held:
            self._write(self._run(self.runs), [self._codec.merge(self._held)])
            self.runs += 1
            self._held, self._held_bytes, self._merged = [], 0, []

    def sync(self) -> None:
        """Make the latest run survive a power cut."""
        if self.runs:
            with self._run(self.runs - 1).open("ab") as file:
                os.fsync(file.fileno())

    def batches(self) -> Iterator[Batch]:
        """Every entry in order. The runs stay, so this can be asked again."""
        if not self.runs:
            return iter([self._codec.merge(self._held)] if self._held else [])
        self.spill()
        self._merged = self._merged or self._merge_down()
        return self._merge(self._merged)

    def _merge_down(self) -> list[Path]:
        """Merge groups of runs until few enough files are left to read at once."""
        paths, level = [self._run(number) for number in range(self.runs)], 0
        while len(paths) > FAN_IN:
            groups = [paths[first : first + FAN_IN] for first in range(0, len(paths), FAN_IN)]
            paths = [self._folder / f"merged-{level}-{n}" for n in range(len(groups))]
            _log.info("Merging %s sorted runs.", f"{sum(map(len, groups)):,}")
            for path, group in zip(paths, groups, strict=True):
                self._write(path, self._merge(group))
                for merged in group if level else ():
                    merged.unlink()
            level += 1
        return paths

    def _run(self, number: int) -> Path:
        return self._folder / f"run-{number}"

    def _write(self, path: Path, batches: Iterable[Batch]) -> None:
        compress = partial(zstd.compress, options=checked(-1))
        with path.open("wb") as file:
            for batch in batches:
                step = max(1, len(batch) * _FRAME_BYTES // self._codec.size(batch))
                for first in range(0, len(batch), step):
                    frame = compress(self._codec.pack(batch[first : first + step]))
                    file.write(len(frame).to_bytes(4) + frame)

    def _read(self, path: Path) -> Iterator[Batch]:
        try:
            with path.open("rb") as file:
                header = file.read(4)
                while True:  # No run is empty, so a file with no frame fails too.
                    frame = zstd.decompress(file.read(int.from_bytes(header)))
                    yield self._codec.unpack(frame)
                    if not (header := file.read(4)):
                        return
        except (FileNotFoundError, zstd.ZstdError) as error:
            raise DamagedRunError(
                f"{path} was removed or changed during the build. Run the command again."
            ) from error

    def _merge(self, paths: list[Path]) -> Iterator[Batch]:
        """Each round gives out all that lies below the lowest last entry of any run's buffer."""
        readers = [self._read(path) for path in paths]
        buffers = [(next(frames), frames, 0) for frames in readers]
        while buffers:
            bound = min(buffer[-1] for buffer, _, _ in buffers)
            ready, remaining = [], []
            for buffer, frames, low_water in buffers:
                if cut := bisect_right(buffer, bound):
                    ready.append(buffer[:cut])
                    buffer = buffer[cut:]
                # Topping up before a buffer is empty keeps the rounds few and large.
                if len(buffer) <= low_water and (frame := next(frames, None)) is not None:
                    buffer, low_water = self._codec.merge([buffer, frame]), len(frame) // 2
                if len(buffer):
                    remaining.append((buffer, frames, low_water))
            buffers = remaining
            yield self._codec.merge(ready)


def sorted_entries(sorter: Sorter[list[bytes]]) -> Iterator[bytes]:
    return chain.from_iterable(sorter.batches())
