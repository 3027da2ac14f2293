"""The first half of a build: one pass over the dumps into sorted runs, with checkpoints."""

import logging
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path

from linked_wikitext.store.runs import BytesCodec, Sorter
from linked_wikitext.store.workspace import DumpError, Workspace
from linked_wikitext.util.pool import OrderedPool
from linked_wikitext.util.progress import track
from linked_wikitext.wikidata.dump import blocks
from linked_wikitext.wikidata.dump.blocks import Block
from linked_wikitext.wikidata.dump.checkpoint import DumpProgress, load_checkpoint, save_checkpoint
from linked_wikitext.wikidata.dump.decoding import MAX_EXAMPLES, Decoded, Lines, decode_lines

_log = logging.getLogger(__name__)
_LINES_BEFORE_GIVING_UP = 10_000
# The fewest bytes on disk for each byte of records: the runs alone, and with the whole store.
_RUNS_DISK_FACTOR = 0.3
_FULL_DISK_FACTOR = 2.0


class DumpReader:
    def __init__(
        self, dumps: Sequence[Path], workspace: Workspace, workers: OrderedPool, *, keeps_all: bool
    ) -> None:
        self.checkpoint = load_checkpoint(workspace, dumps)
        self.sorter = Sorter(workspace.entity_runs, BytesCodec(), self.checkpoint.runs)
        self._dumps = dumps
        self._workspace = workspace
        self._workers = workers
        self._disk_factor = _FULL_DISK_FACTOR if keeps_all else _RUNS_DISK_FACTOR

    def read(self) -> None:
        sizes = [dump.stat().st_size for dump in self._dumps]
        with track("Reading", sum(sizes) or None) as advance:
            advance(sum(progress.file_bytes for progress in self.checkpoint.dumps))
            for number, path in enumerate(self._dumps):
                progress = self.checkpoint.dumps[number]
                for block, decoded in () if progress.finished else self._decode(number):
                    advance(block.file_bytes - progress.file_bytes)
                    _count(progress, block, decoded)
                    if progress.lines >= _LINES_BEFORE_GIVING_UP:
                        _check_faults(path, progress)
                    if self.sorter.add(decoded.entries):
                        self._save()
                        self._check_space(progress, sizes[number])
                _check_end(path, progress)
                progress.finished = True
        self.sorter.spill()
        self._save()

    def _decode(self, number: int) -> Iterator[tuple[Block, Decoded]]:
        start = self.checkpoint.dumps[number].bookmark
        under_way: deque[Block] = deque()

        def tasks() -> Iterator[Lines]:
            source = blocks.read_blocks(self._dumps[number], start, self._workers.jobs)
            for index, block in enumerate(source):
                under_way.append(block._replace(lines=block.lines[-1:]))
                yield Lines(self._workers.parcel(block.lines, index), number, block.offset)

        for decoded in self._workers.map(decode_lines, tasks()):
            yield under_way.popleft(), decoded

    def _save(self) -> None:
        self.sorter.sync()
        self.checkpoint.runs = self.sorter.runs
        save_checkpoint(self._workspace, self.checkpoint)

    def _check_space(self, current: DumpProgress, file_size: int) -> None:
        """Take the rest of this dump to be like its start, so a small disk is refused early."""
        so_far = sum(progress.record_bytes for progress in self.checkpoint.dumps)
        unread = max(0, file_size - current.file_bytes)
        to_come = current.record_bytes * unread / max(1, current.file_bytes)
        needed = (so_far + to_come) * self._disk_factor - so_far * _RUNS_DISK_FACTOR
        self._workspace.require_space(int(needed))


def _count(progress: DumpProgress, block: Block, decoded: Decoded) -> None:
    if block.after_long_line:
        progress.lines += 1
        progress.bad_lines += 1
        progress.last_fault = f"longer than the limit of {blocks.MAX_LINE_BYTES:,} bytes"
        progress.examples.append((progress.lines, progress.last_fault))
    progress.examples += [(progress.lines + line, fault) for line, fault in decoded.examples]
    del progress.examples[MAX_EXAMPLES:]
    progress.bookmark, progress.file_bytes = block.end, block.file_bytes
    progress.lines += decoded.lines
    progress.record_bytes += sum(map(len, decoded.entries))
    progress.entities += len(decoded.entries)
    progress.lexemes += decoded.lexemes
    progress.bad_lines += decoded.bad_lines
    progress.ends_with_newline = block.lines.endswith(b"\n")
    if decoded.last_fault is not None:
        progress.last_fault = decoded.last_fault
    if decoded.array_open is not None:
        progress.array_open = decoded.array_open


def _check_faults(path: Path, progress: DumpProgress) -> None:
    if progress.bad_lines > progress.entities + progress.lexemes:
        line, fault = progress.examples[0]
        raise DumpError(
            f"{path} is not a Wikidata JSON dump, or is cut short: {progress.bad_lines:,} of its "
            f"first {progress.lines:,} lines cannot be read, such as line {line:,} ({fault}). "
            "A dump has one whole entity on each line, in UTF-8."
        )


def _check_end(path: Path, progress: DumpProgress) -> None:
    _check_faults(path, progress)
    is_unfinished = progress.array_open or not progress.ends_with_newline
    if progress.last_fault.startswith("broken JSON") and is_unfinished:
        raise DumpError(
            f"{path} is cut short inside its last line, {progress.lines:,}. "
            "Download it again, or remove that line."
        )
    if not progress.entities + progress.lexemes:
        raise DumpError(f"{path} holds no entity. Name a Wikidata JSON dump.")
    for line, fault in progress.examples:
        _log.warning("%s, line %s was skipped: %s", path, f"{line:,}", fault)
    if (others := progress.bad_lines - len(progress.examples)) > 0:
        _log.warning("%s: %s more bad lines were skipped.", path, f"{others:,}")
    if progress.array_open:
        _log.warning(
            "%s ends at line %s without the closing ], so it may be only the start of a dump.",
            path,
            f"{progress.lines:,}",
        )
