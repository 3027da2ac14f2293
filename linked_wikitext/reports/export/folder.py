"""Putting an export in its folder without touching a file that is not an export's own."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from msgspec import Struct

from linked_wikitext.core.formats import EXPORT
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import file_digest

_STAGING = ".export.partial"


class Exported(Struct, frozen=True):
    format: str | None
    version: int
    to: str = ""
    sample: bool = False
    files: dict[str, str] = {}
    """Each file's SHA-256, by its path in the folder."""


@contextmanager
def export_folder(out: Path, to: str, sample: bool) -> Iterator[Path]:
    """Yield a folder to write in. If the block succeeds, its files replace the last export's."""
    made, staging = not out.exists(), out / _STAGING
    try:
        with EXPORT.writing(out):
            try:
                _earlier_files(out, to)  # Refuse before the work.
                shutil.rmtree(staging, ignore_errors=True)
                staging.mkdir()
                yield staging
                _publish(staging, out, to, sample)
            finally:
                shutil.rmtree(staging, ignore_errors=True)
                EXPORT.remove_lock(out)
    finally:
        if made and out.is_dir() and not any(out.iterdir()):
            out.rmdir()


def _publish(staging: Path, out: Path, to: str, sample: bool) -> None:
    earlier = _earlier_files(out, to)
    written = sorted(path for path in staging.rglob("*") if path.is_file())
    files = {path.relative_to(staging).as_posix(): file_digest(path) for path in written}
    for name in files:
        if name not in earlier and ((out / name).exists() or (out / name).is_symlink()):
            raise _not_ours(out / name)
    # In this order, a crash leaves no file that the receipt does not account for.
    for name in earlier:
        (out / name).unlink()
        with suppress(OSError):
            (out / name).parent.rmdir()
    EXPORT.save(out, Exported(EXPORT.tag, EXPORT.version, to, sample, files))
    for name in files:
        (out / name).parent.mkdir(exist_ok=True)
        (staging / name).replace(out / name)


def _earlier_files(out: Path, to: str) -> list[str]:
    """The files that an export of this kind wrote in the folder, all still as it wrote them."""
    if not EXPORT.holds(out):
        return []
    receipt = EXPORT.open(out, Exported)
    if receipt.to != to:
        raise LinkedWikitextError(
            f"{out} holds an export of another kind. Name another folder for --out."
        )
    present = [name for name in receipt.files if (out / name).exists()]
    for name in present:
        inside = not PurePosixPath(name).is_absolute() and ".." not in PurePosixPath(name).parts
        if not (
            inside and (out / name).is_file() and file_digest(out / name) == receipt.files[name]
        ):
            raise _not_ours(out / name)
    return present


def _not_ours(path: Path) -> LinkedWikitextError:
    return LinkedWikitextError(
        f"{path} is not as an export wrote it, and would be lost. "
        "Move it away, or name another folder for --out."
    )
