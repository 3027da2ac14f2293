"""The folder in which a store is made: its lock, its checkpoint and the final rename."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from linked_wikitext.core.formats import STORE
from linked_wikitext.store.layout import DATA_FILE, WORK_FOLDER
from linked_wikitext.store.reader import ForeignDatabaseError, holds_store, open_store
from linked_wikitext.store.runs import DamagedRunError
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.garbage import rare_collections
from linked_wikitext.util.stored import NewerFormatError


class DumpError(LinkedWikitextError):
    """The dump itself is at fault, so there is nothing to resume."""


@dataclass(frozen=True)
class Workspace:
    target: Path

    @property
    def folder(self) -> Path:
        return self.target / WORK_FOLDER

    @property
    def entity_runs(self) -> Path:
        """The one part, with the checkpoint, that a resumed build takes over."""
        return self.folder / "entities"

    @property
    def scratch(self) -> Path:
        return self.folder / "scratch"

    @property
    def data_file(self) -> Path:
        return self.scratch / DATA_FILE

    @property
    def checkpoint_file(self) -> Path:
        return self.entity_runs / "checkpoint.json"

    def require_space(self, needed: int) -> None:
        free = shutil.disk_usage(self.folder).free
        if free < needed:
            raise LinkedWikitextError(
                f"Building {self.target} needs at least {_size(needed)} more, and its disk has "
                f"{_size(free)} free. Make room and run the command again, or use another disk."
            )


@contextmanager
def building(target: Path) -> Iterator[Workspace]:
    """Lock `target`, and if the block succeeds, put the workspace's data file in its place."""
    _check_target(target)
    workspace, existed = Workspace(target), target.exists()
    try:
        with STORE.locked(target):
            try:
                yield from _build_in(workspace)
            finally:
                STORE.remove_lock(target)
    finally:
        with suppress(OSError):  # Only empty folders go.
            workspace.folder.rmdir()
            if not existed:
                target.rmdir()


def _build_in(workspace: Workspace) -> Iterator[Workspace]:
    target = workspace.target
    resumable = True
    try:
        shutil.rmtree(workspace.scratch, ignore_errors=True)
        workspace.scratch.mkdir()
        with rare_collections():
            yield workspace
        workspace.data_file.replace(target / DATA_FILE)
        resumable = False
    except (DumpError, DamagedRunError):
        resumable = False
        raise
    except OSError as error:
        cause = "its disk is full" if error.errno == errno.ENOSPC else error.strerror or error
        raise LinkedWikitextError(
            f"Cannot write {target}: {cause}. Check the disk's free space, "
            "then run the same command again: it resumes."
        ) from error
    finally:
        shutil.rmtree(workspace.scratch, ignore_errors=True)
        resumable = resumable and workspace.checkpoint_file.exists()
        if not resumable:
            shutil.rmtree(workspace.entity_runs, ignore_errors=True)


def _check_target(target: Path) -> None:
    if target.exists() and not target.is_dir():
        raise LinkedWikitextError(f"{target} is a file. Name a folder for the knowledge base.")
    if holds_store(target):
        try:
            open_store(target)
        except (ForeignDatabaseError, NewerFormatError):
            raise
        except LinkedWikitextError:
            pass  # A damaged store is what a new build mends.


def _size(count: int) -> str:
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{count / 1e6:,.1f} MB"
