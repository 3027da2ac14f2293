"""The sample that ships in the package: its pages, its splits and its knowledge base."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from linked_wikitext.core.corpus import SPLITS
from linked_wikitext.core.document import RawPage
from linked_wikitext.core.formats import STORE
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.store.layout import DATA_FILE
from linked_wikitext.util.files import read_lines
from linked_wikitext.util.paths import PACKAGE_DATA, cache_folder
from linked_wikitext.version import __version__

SAMPLE_NOTICE = (
    "This is the sample: short articles written for this project, not Wikipedia text, "
    "with a few real facts from Wikidata."
)
SAMPLE_FOLDER = PACKAGE_DATA / "sample"
SAMPLE_DUMP = SAMPLE_FOLDER / "wikidata.json"


def sample_pages() -> Iterator[RawPage]:
    """Every page, in the order of the titles."""
    return (_read_page(title, path) for title, path in _page_files().items())


def sample_page(title: str) -> RawPage | None:
    """The page of this title, whatever its case, accents and punctuation."""
    for known, path in _page_files().items():
        if name_key(known) == name_key(title):
            return _read_page(known, path)
    return None


def sample_splits() -> dict[str, list[str]]:
    """The titles of each split."""
    folder = SAMPLE_FOLDER / "splits"
    return {split: [title for _, title in read_lines(folder / f"{split}.txt")] for split in SPLITS}


def sample_kb_path() -> Path:
    """The folder of the sample's knowledge base, which the first call builds."""
    # Named after what it is built from, so that an upgrade never meets a stale one.
    source = f"{__version__} {STORE.version} ".encode() + SAMPLE_DUMP.read_bytes()
    path = cache_folder() / "sample" / hashlib.sha256(source).hexdigest()[:12]
    if not (path / DATA_FILE).exists():
        from filelock import FileLock

        from linked_wikitext.wikidata.build import build_store

        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.parent / "first-use.lock"):
            if not (path / DATA_FILE).exists():
                build_store([SAMPLE_DUMP], path)
    return path


def _page_files() -> dict[str, Path]:
    files = (SAMPLE_FOLDER / "pages").glob("*.html")
    return dict(sorted((unquote(path.stem).replace("_", " "), path) for path in files))


def _read_page(title: str, path: Path) -> RawPage:
    return RawPage(f"sample/{path.name}", "html", path.read_bytes(), title)
