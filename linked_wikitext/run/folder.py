"""The output folder: whether it is ours, who holds it, and how finished files enter it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from linked_wikitext.core.corpus import SPLITS
from linked_wikitext.dataset.manifest import MANIFEST, is_dataset, read_manifest
from linked_wikitext.run.recipe.definition import SAMPLE, Recipe
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import write_atomically

WORK = ".linked-wt2"
SAVED_BUILD_VERSION = 1

_SAVED_BUILD = "build.json"
_LEFT_BY_THE_SYSTEM = {".DS_Store", ".gitkeep", "desktop.ini", "lost+found", "Thumbs.db"}
_SPLIT_FILE = re.compile(rf"({'|'.join(SPLITS)})(-[0-9]{{5}})?\.jsonl(\.gz|\.zst)?")
_SECONDS_FOR_LOCK = 0.5  # `status` holds the lock for an instant.


class SavedBuild(Struct, frozen=True):
    """The last build in a folder, for `status` and for a stage that continues it."""

    recipe: Recipe
    as_of: date | None = None
    error: str | None = None
    """What stopped it."""
    version: int = SAVED_BUILD_VERSION


class _Version(Struct):
    version: int


@contextmanager
def hold(out: Path) -> Iterator[None]:
    """Keep other builds out of a folder that is new, empty or ours."""
    _check_is_ours(out)
    (out / WORK).mkdir(parents=True, exist_ok=True)
    lock = _lock(out)
    try:
        lock.acquire(timeout=_SECONDS_FOR_LOCK)
    except Timeout:
        raise LinkedWikitextError(
            f"Another build is writing {out}. Wait for it to end, or choose another --out."
        ) from None
    try:
        for partial in [*(out / WORK).glob(".*.partial"), *(out / WORK).glob("*/.*.partial")]:
            partial.unlink(missing_ok=True)
        yield
    finally:
        lock.release()


def is_held(out: Path) -> bool:
    try:
        with _lock(out).acquire(timeout=0):
            return False
    except Timeout:
        return True
    except OSError:  # The folder is another user's, or read-only.
        return False


def save_build(out: Path, saved: SavedBuild) -> None:
    with write_atomically(out / WORK / _SAVED_BUILD) as stream:
        stream.write(msgspec.json.format(msgspec.json.encode(saved)))


def load_build(out: Path) -> SavedBuild | None:
    path = out / WORK / _SAVED_BUILD
    if not path.is_file():
        return None
    content = path.read_bytes()
    try:
        if msgspec.json.decode(content, type=_Version).version <= SAVED_BUILD_VERSION:
            return msgspec.json.decode(content, type=SavedBuild)
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        raise LinkedWikitextError(
            f"{path} is damaged ({error}). Run `linked-wt2 dataset` with its options again."
        ) from error
    raise LinkedWikitextError(f"A newer linked-wt2 wrote {path}. Upgrade this one.")


def check_holds_no_other_pages(out: Path) -> None:
    """A forgotten --pages must not put the sample in the place of hours of work."""
    if saved := load_build(out):
        holds_others = saved.recipe.pages != SAMPLE
    else:
        holds_others = is_dataset(out) and not read_manifest(out).sample
    if holds_others:
        raise LinkedWikitextError(
            f"{out} holds a build of other pages, and no input is named. Name the pages again to "
            "resume it, or name the recipe `sample` to replace it with the sample."
        )


def publish(staged: Path, out: Path) -> None:
    """Move a finished dataset in. The manifest leaves first and comes last: no mix looks whole."""
    (out / MANIFEST).unlink(missing_ok=True)
    for path in out.iterdir():
        if _SPLIT_FILE.fullmatch(path.name):
            path.unlink()
    names = [name for name, _ in files_in(staged) if name != MANIFEST]
    for name in (*names, MANIFEST):
        if (folder := (out / name).parent) != out and folder.is_symlink():
            folder.unlink()  # What it points at is not ours, and may be the full store.
        folder.mkdir(exist_ok=True)
        (staged / name).replace(out / name)


def files_in(folder: Path) -> list[tuple[str, Path]]:
    """Each file under a folder, with its relative name. A killed worker's partial one is none."""
    paths = sorted(path for path in folder.rglob("[!.]*") if path.is_file())
    return [(path.relative_to(folder).as_posix(), path) for path in paths]


def _lock(out: Path) -> FileLock:
    return FileLock(out / WORK / "lock")


def _check_is_ours(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise LinkedWikitextError(f"{out} is a file. Give --out a new or empty folder.")
    if is_dataset(out):
        read_manifest(out)  # Refuses a newer version's dataset.
    elif out.exists() and not (out / WORK).is_dir():
        others = sorted({path.name for path in out.iterdir()} - _LEFT_BY_THE_SYSTEM - {WORK})
        if others:
            raise LinkedWikitextError(
                f"{out} is no dataset folder, and holds other files, such as {others[0]!r}. "
                "Give --out a new or empty folder."
            )
