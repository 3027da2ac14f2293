"""`manifest.json`: how a dataset was made. It holds no time, absolute path or worker count."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, field

from linked_wikitext.core.settings import Settings
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import write_atomically

MANIFEST = "manifest.json"
MANIFEST_FORMAT = "linked-wt2 dataset"
MANIFEST_VERSION = 1
ERRORS = "errors.jsonl"
REVISIONS = "revisions.jsonl"


class PagesSource(Struct, frozen=True):
    kind: Literal["files", "live", "sample"] = "files"
    name: str = ""
    """The last part of the input's path, when it is a file or a folder."""
    digest: str = ""
    """Of the pages' content or, for the live site, of their revisions."""


class SplitsSource(Struct, frozen=True):
    kind: Literal["lists", "hash", "none"] = "none"
    digest: str | None = None
    """Of the title lists."""
    shares: dict[str, float] = {}
    """The share of titles that a hash sends to valid and to test."""


class KbSource(Struct, frozen=True):
    kind: Literal["store", "live", "sample"] = "store"
    digest: str = ""
    knows_incoming: bool = True
    entities: int = 0
    """How many the whole store holds, and not the slice. 0 for the live site."""


class StageCounts(Struct, frozen=True):
    """The pages that left a stage, and those that did not, by cause."""

    kept: int
    dropped: dict[str, int] = {}


class FileEntry(Struct, frozen=True):
    bytes: int
    sha256: str


class Manifest(Struct, frozen=True, kw_only=True):
    format: str = MANIFEST_FORMAT
    version: int = MANIFEST_VERSION
    recipe: str | None = None
    command: str = ""
    """Rebuilds the dataset. A word in capitals, such as KB, stands for a path of the user's."""
    sample: bool = False
    """Whether the pages are the sample's, which were written for this project."""
    pages: PagesSource = field(default_factory=PagesSource)
    splits: SplitsSource = field(default_factory=SplitsSource)
    kb: KbSource = field(default_factory=KbSource)
    revisions: str = REVISIONS
    """The file that lists each page's revision."""
    settings: Settings = field(default_factory=Settings)
    versions: dict[str, str] = {}
    """Of the package, the record and each stage's rules."""
    documents: dict[str, int] = {}
    """By split."""
    stages: dict[str, StageCounts] = {}
    """In the order in which they run."""
    rejections: dict[str, int] = {}
    """The proposed mentions that `expand` dropped, by rule."""
    files: dict[str, FileEntry] = {}
    """By path in the folder. The card is made from the manifest, and so is not listed."""


class _Header(Struct):
    format: str = ""
    version: int = 0


def is_dataset(folder: Path) -> bool:
    """Whether the folder has a manifest that some version of this package wrote."""
    try:
        header = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=_Header)
    except (OSError, ValueError, msgspec.MsgspecError, RecursionError):
        return False
    return header.format == MANIFEST_FORMAT


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise LinkedWikitextError(
            f"{folder} is no finished dataset folder: it has no {MANIFEST}. "
            "Name one, or build it with: linked-wt2 dataset"
        )
    content = path.read_bytes()
    try:
        header = msgspec.json.decode(content, type=_Header)
        if header.format != MANIFEST_FORMAT:
            raise ValueError("another program wrote it")
        if header.version <= MANIFEST_VERSION:
            return msgspec.json.decode(content, type=Manifest)
    except (ValueError, msgspec.MsgspecError, RecursionError, LinkedWikitextError) as error:
        raise LinkedWikitextError(
            f"{path} is no dataset manifest ({error}). Build or copy the dataset again."
        ) from error
    raise LinkedWikitextError(
        f"{path} has version {header.version}, and this linked-wt2 reads up to "
        f"{MANIFEST_VERSION}. Upgrade linked-wt2."
    )


def write_manifest(folder: Path, manifest: Manifest) -> None:
    with write_atomically(folder / MANIFEST) as stream:
        stream.write(msgspec.json.format(msgspec.json.encode(manifest), indent=2) + b"\n")
