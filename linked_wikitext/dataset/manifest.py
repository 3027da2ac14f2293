"""`manifest.json`: how a dataset was made. It holds no time, absolute path or worker count."""

from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from linked_wikitext.core.formats import DATASET
from linked_wikitext.core.settings import Settings
from linked_wikitext.util.files import file_digest

MANIFEST = DATASET.header_file
ERRORS = "errors.jsonl"
REVISIONS = "revisions.jsonl"


class PagesSource(Struct, frozen=True):
    kind: Literal["files", "live", "sample"] = "files"
    name: str = ""
    """The last part of the input's path, when it is a file or a folder."""
    digest: str = ""
    """The digest is of the pages' content or, for the live site, of their revisions."""


class SplitsSource(Struct, frozen=True):
    kind: Literal["lists", "hash", "none"] = "none"
    digest: str | None = None
    """The digest is of the title lists."""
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
    format: str | None = DATASET.tag
    version: int = DATASET.version
    recipe: str | None = None
    command: str = ""
    """The command rebuilds the dataset. A word in capitals, such as KB, stands for a path."""
    sample: bool = False
    """Whether the pages are the sample's, which were written for this project."""
    language: str = "en"
    pages: PagesSource = field(default_factory=PagesSource)
    splits: SplitsSource = field(default_factory=SplitsSource)
    kb: KbSource = field(default_factory=KbSource)
    revisions: str = REVISIONS
    """The file that lists each page's revision."""
    settings: Settings = field(default_factory=Settings)
    versions: dict[str, str] = {}
    """These are the versions of the package, the record and each stage's rules."""
    documents: dict[str, int] = {}
    """The documents are counted by split."""
    stages: dict[str, StageCounts] = {}
    """The stages are in the order in which they run."""
    rejections: dict[str, int] = {}
    """The proposed mentions that `expand` dropped, by rule."""
    files: dict[str, FileEntry] = {}
    """The files go by their paths. The card is made from the manifest, so it is not listed."""


def read_manifest(folder: Path) -> Manifest:
    return DATASET.open(folder, Manifest)


def describe_file(path: Path) -> FileEntry:
    return FileEntry(path.stat().st_size, file_digest(path))
