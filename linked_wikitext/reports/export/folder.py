"""Putting an export in its folder without touching a file that is not an export's own."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import write_atomically

RECEIPT = "export.json"
EXPORT_FORMAT = "linked-wt2 export"
EXPORT_VERSION = 1

_STAGING = ".export.partial"
_LOCK = ".export.lock"


class Receipt(Struct, frozen=True):
    format: str
    version: int
    to: str = ""
    sample: bool = False
    files: dict[str, str] = {}
    """Each file's SHA-256, by its path in the folder."""


@contextmanager
def export_folder(out: Path, to: str, sample: bool) -> Iterator[Path]:
    """Yield a folder to write in. If the block succeeds, its files replace the last export's."""
    if out.exists() and not out.is_dir():
        raise LinkedWikitextError(f"{out} is a file. Name a folder for --out.")
    _earlier_files(out, to)  # Refuse before the work, and before anything is written there.
    made = not out.exists()
    out.mkdir(parents=True, exist_ok=True)
    staging = out / _STAGING
    try:
        with FileLock(out / _LOCK, timeout=0):
            try:
                shutil.rmtree(staging, ignore_errors=True)
                staging.mkdir()
                yield staging
                _publish(staging, out, to, sample)
            finally:
                shutil.rmtree(staging, ignore_errors=True)
                (out / _LOCK).unlink(missing_ok=True)
    except Timeout as error:
        raise LinkedWikitextError(
            f"Another export is writing to {out}. Wait for it, or name another folder."
        ) from error
    finally:
        if made and not any(out.iterdir()):
            out.rmdir()


def _publish(staging: Path, out: Path, to: str, sample: bool) -> None:
    earlier = _earlier_files(out, to)
    written = sorted(path for path in staging.rglob("*") if path.is_file())
    files = {path.relative_to(staging).as_posix(): _digest(path) for path in written}
    for name in files:
        if name not in earlier and ((out / name).exists() or (out / name).is_symlink()):
            raise _not_ours(out / name)
    # In this order, a crash leaves no file that the receipt does not account for.
    for name in earlier:
        (out / name).unlink()
        with suppress(OSError):
            (out / name).parent.rmdir()
    with write_atomically(out / RECEIPT) as stream:
        receipt = Receipt(EXPORT_FORMAT, EXPORT_VERSION, to, sample, files)
        stream.write(msgspec.json.format(msgspec.json.encode(receipt), indent=2) + b"\n")
    for name in files:
        (out / name).parent.mkdir(exist_ok=True)
        (staging / name).replace(out / name)


def _earlier_files(out: Path, to: str) -> list[str]:
    """The files that an export of this kind wrote in the folder, all still as it wrote them."""
    if not out.exists() or all(path.name.startswith(".") for path in out.iterdir()):
        return []
    receipt = _read_receipt(out)
    if receipt.version > EXPORT_VERSION:
        raise LinkedWikitextError(
            f"{out / RECEIPT} has version {receipt.version}, and this linked-wt2 reads up to "
            f"{EXPORT_VERSION}. Upgrade linked-wt2, or name another folder for --out."
        )
    if receipt.to != to:
        raise LinkedWikitextError(
            f"{out} holds an export of another kind. Name another folder for --out."
        )
    present = [name for name in receipt.files if (out / name).exists()]
    for name in present:
        inside = not PurePosixPath(name).is_absolute() and ".." not in PurePosixPath(name).parts
        if not (inside and (out / name).is_file() and _digest(out / name) == receipt.files[name]):
            raise _not_ours(out / name)
    return present


def _read_receipt(out: Path) -> Receipt:
    with suppress(OSError, ValueError, msgspec.MsgspecError, RecursionError):
        receipt = msgspec.json.decode((out / RECEIPT).read_bytes(), type=Receipt)
        if receipt.format == EXPORT_FORMAT:
            return receipt
    raise LinkedWikitextError(
        f"{out} holds files that are no export's. Name a new or empty folder for --out."
    )


def _not_ours(path: Path) -> LinkedWikitextError:
    return LinkedWikitextError(
        f"{path} is not as an export wrote it, and would be lost. "
        "Move it away, or name another folder for --out."
    )


def _digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
