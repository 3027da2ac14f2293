"""How far a build has read its dumps, so that a stopped one resumes."""

import logging
import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from linked_wikitext.core.formats import STORE
from linked_wikitext.store.workspace import Workspace
from linked_wikitext.wikidata.dump.blocks import Bookmark
from linked_wikitext.wikidata.entities import ENTITY_VERSION

_log = logging.getLogger(__name__)


class DumpProgress(msgspec.Struct):
    bookmark: Bookmark = Bookmark()
    file_bytes: int = 0
    record_bytes: int = 0
    lines: int = 0
    entities: int = 0
    lexemes: int = 0
    bad_lines: int = 0
    examples: list[tuple[int, str]] = []
    last_fault: str = ""
    ends_with_newline: bool = True
    array_open: bool = False
    finished: bool = False


class Checkpoint(msgspec.Struct):
    """How far the dumps have been read into the sorted runs on disk."""

    inputs: list[str]
    dumps: list[DumpProgress]
    runs: int = 0


def load_checkpoint(workspace: Workspace, dumps: Sequence[Path]) -> Checkpoint:
    """Load the checkpoint of an earlier build from these very files, or else give a blank one."""
    inputs = [f"format {STORE.version}, entity rules {ENTITY_VERSION}", *map(_fingerprint, dumps)]
    with suppress(FileNotFoundError, msgspec.DecodeError):
        checkpoint = msgspec.json.decode(workspace.checkpoint_file.read_bytes(), type=Checkpoint)
        if checkpoint.inputs == inputs and all(dump.is_file() for dump in dumps):
            done = sum(progress.entities for progress in checkpoint.dumps)
            _log.info("Resuming an unfinished build after %s entities.", f"{done:,}")
            return checkpoint
        _log.warning(
            "Starting anew: the unfinished build in %s read other files.", workspace.target
        )
    shutil.rmtree(workspace.entity_runs, ignore_errors=True)
    return Checkpoint(inputs, [DumpProgress() for _ in dumps])


def save_checkpoint(workspace: Workspace, checkpoint: Checkpoint) -> None:
    partial = workspace.checkpoint_file.with_suffix(".partial")
    with partial.open("wb") as file:
        file.write(msgspec.json.encode(checkpoint))
        file.flush()
        os.fsync(file.fileno())
    partial.replace(workspace.checkpoint_file)


def _fingerprint(dump: Path) -> str:
    status = dump.stat()
    return f"{dump.name}, {status.st_size} bytes, changed at {status.st_mtime_ns}"
