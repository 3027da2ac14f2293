"""What all stored things share: a versioned header, and for a folder, an owner and a lock."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from filelock import FileLock, Timeout

from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import write_atomically

Header = TypeVar("Header")

UNREADABLE = (ValueError, msgspec.MsgspecError, RecursionError)
"""What decoding JSON or MessagePack raises for bad content."""

_LEFT_BY_THE_SYSTEM = {"desktop.ini", "lost+found", "Thumbs.db"}
_SECONDS_FOR_LOCK = 0.5  # Whoever asks whether a folder is busy holds its lock for an instant.


class NewerFormatError(LinkedWikitextError):
    """The content is sound but from a later release, so it must not be written over."""


class _Versioned(msgspec.Struct):
    format: str | int | None = None
    """A header's tag. In a store, which has no `version`, it is the version."""
    version: int | None = None


@dataclass(frozen=True, kw_only=True)
class Format:
    name: str
    version: int
    """This is the newest version. An older header is read into today's type, with its defaults."""
    remedy: str
    """What to do about one that is missing or damaged."""
    tag: str | None = None
    """The `format` of the header, where other programs write files of the same name."""
    upgrade: Callable[[dict[str, Any]], None] | None = None
    """This changes the fields of an older header into today's."""

    def check(self, version: int, place: object) -> None:
        if version > self.version:
            raise NewerFormatError(
                f"{place} has {self.name} format version {version}, and this linked-wt2 reads up "
                f"to {self.version}. Upgrade linked-wt2."
            )

    def decode(self, content: bytes | str, header: type[Header], place: object) -> Header:
        try:
            found = msgspec.json.decode(content, type=_Versioned)
            if self.tag and found.format != self.tag:
                raise ValueError("another program wrote it")
            self.check(found.format if isinstance(found.format, int) else found.version or 1, place)
            if self.upgrade:
                self.upgrade(fields := msgspec.json.decode(content))
                content = msgspec.json.encode(fields)
            return msgspec.json.decode(content, type=header)
        except NewerFormatError:
            raise
        except (*UNREADABLE, LinkedWikitextError) as error:
            raise self.damaged(place, error) from error

    def damaged(self, place: object, cause: object) -> LinkedWikitextError:
        return LinkedWikitextError(
            f"{place} is damaged, or is no {self.name} file ({str(cause).rstrip('.')}). "
            + self.remedy
        )


@dataclass(frozen=True, kw_only=True)
class FolderFormat(Format):
    header_file: str
    lock_file: str
    marker: str | None = None
    """A name that only such a folder has, from the moment that it is begun."""
    owns: tuple[str, ...]
    """Patterns for the paths in the folder that no other output may take."""

    def is_finished(self, folder: Path) -> bool:
        """Whether the folder has a header with this format's tag, of any version."""
        try:
            content = (folder / self.header_file).read_bytes()
            return msgspec.json.decode(content, type=_Versioned).format == self.tag
        except (OSError, *UNREADABLE):
            return False

    def holds(self, folder: Path) -> bool:
        """Whether the folder is of this format, finished or not."""
        begun = self.marker is not None and (folder / self.marker).exists()
        return begun or (self.tag is not None and self.is_finished(folder))

    def claims(self, folder: Path, path: Path) -> bool:
        name = path.relative_to(folder).as_posix().lower()
        return any(fnmatchcase(name, pattern) for pattern in self.owns) and self.holds(folder)

    def open(self, folder: Path, header: type[Header]) -> Header:
        path = folder / self.header_file
        if not path.is_file():
            raise LinkedWikitextError(
                f"{folder} is no finished {self.name} folder: it has no {self.header_file}. "
                + self.remedy
            )
        return self.decode(path.read_bytes(), header, path)

    def save(self, folder: Path, header: object) -> None:
        """The header is written last, so a folder that has one is whole."""
        with write_atomically(folder / self.header_file) as stream:
            stream.write(msgspec.json.format(msgspec.json.encode(header), indent=2) + b"\n")

    @contextmanager
    def writing(self, folder: Path) -> Iterator[None]:
        """Take a folder that is new, empty or ours, and keep other writers out."""
        if folder.exists() and not folder.is_dir():
            raise LinkedWikitextError(f"{folder} is a file. Give --out a new or empty folder.")
        if self.tag and self.is_finished(folder):
            self.open(folder, _Versioned)  # Refuses a newer version's folder.
        elif folder.exists() and not self.holds(folder):
            others = {path.name for path in folder.glob("[!.]*")} - _LEFT_BY_THE_SYSTEM
            if others:
                raise LinkedWikitextError(
                    f"{folder} is no {self.name} folder, and holds other files, such as "
                    f"{min(others)!r}. Give --out a new or empty folder."
                )
        with self.locked(folder):
            if self.marker and not (folder / self.marker).exists():
                (folder / self.marker).touch()
            yield

    @contextmanager
    def locked(self, folder: Path) -> Iterator[None]:
        (folder / self.lock_file).parent.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(folder / self.lock_file).acquire(timeout=_SECONDS_FOR_LOCK)
        except Timeout:
            raise LinkedWikitextError(
                f"Another process is writing {folder}. Wait for it to end, or name another folder."
            ) from None
        with lock:
            yield

    def remove_lock(self, folder: Path) -> None:
        """The lock's holder removes it. Windows cannot, and there the lock's release does."""
        with suppress(PermissionError):
            (folder / self.lock_file).unlink(missing_ok=True)

    def is_locked(self, folder: Path) -> bool:
        try:
            with FileLock(folder / self.lock_file).acquire(timeout=0):
                return False
        except Timeout:
            return True
        except OSError:  # The folder is another user's, or read-only.
            return False
