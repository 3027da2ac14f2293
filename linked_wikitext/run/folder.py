"""The output folder: whether it is ours, who holds it, and how finished files enter it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

import msgspec
from msgspec import Struct

from linked_wikitext.core.corpus import SPLITS
from linked_wikitext.core.formats import DATASET, SAVED_BUILD
from linked_wikitext.dataset.anchor_table import ANCHORS_FILE
from linked_wikitext.dataset.manifest import MANIFEST, read_manifest
from linked_wikitext.run.recipe.definition import SAMPLE, Recipe
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import write_atomically

WORK = ".linked-wt2"

_SAVED_BUILD = "build.json"
_SPLIT_FILE = re.compile(rf"({'|'.join(SPLITS)})(-[0-9]{{5}})?\.jsonl(\.gz|\.zst)?")


class SavedBuild(Struct, frozen=True):
    """The last build in a folder, for `status` and for a stage that continues it."""

    recipe: Recipe
    as_of: date | None = None
    error: str | None = None
    """This says what stopped the build."""
    version: int = SAVED_BUILD.version


@contextmanager
def hold(out: Path) -> Iterator[None]:
    """Keep other builds out of a folder that is new, empty or ours."""
    with DATASET.writing(out):
        for partial in [*(out / WORK).glob(".*.partial"), *(out / WORK).glob("*/.*.partial")]:
            partial.unlink(missing_ok=True)
        yield


def save_build(out: Path, saved: SavedBuild) -> None:
    with write_atomically(out / WORK / _SAVED_BUILD) as stream:
        stream.write(msgspec.json.format(msgspec.json.encode(saved)))


def load_build(out: Path) -> SavedBuild | None:
    path = out / WORK / _SAVED_BUILD
    if not path.is_file():
        return None
    return SAVED_BUILD.decode(path.read_bytes(), SavedBuild, path)


def check_holds_no_other_pages(out: Path) -> None:
    """A forgotten --pages must not put the sample in the place of hours of work."""
    if saved := load_build(out):
        holds_others = saved.recipe.pages != SAMPLE
    else:
        holds_others = DATASET.is_finished(out) and not read_manifest(out).sample
    if holds_others:
        raise LinkedWikitextError(
            f"{out} holds a build of other pages, and no input is named. Name the pages again to "
            "resume it, or name the recipe `sample` to replace it with the sample."
        )


def publish(staged: Path, out: Path) -> None:
    """Move a finished dataset in. The manifest leaves first and comes last: no mix looks whole."""
    (out / MANIFEST).unlink(missing_ok=True)
    for path in out.iterdir():
        if _SPLIT_FILE.fullmatch(path.name) or path.name == ANCHORS_FILE:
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
