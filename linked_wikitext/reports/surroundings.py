"""What lies beside a corpus in its dataset folder: names for its ids, and where it came from."""

import logging
from dataclasses import dataclass
from pathlib import Path

from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.dataset.manifest import is_dataset, read_manifest
from linked_wikitext.inputs.sample import SAMPLE_NOTICE

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Surroundings:
    kb: KnowledgeBase | None = None
    sample: bool = False


def surroundings_of(path: Path) -> Surroundings:
    """For a dataset folder or a file in one. Any other corpus has none."""
    folder = path if path.is_dir() else path.parent
    if not is_dataset(folder):
        return Surroundings()
    sample = read_manifest(folder).sample
    if not (folder / "kb").is_dir():
        return Surroundings(None, sample)
    from linked_wikitext.store.reader import open_store

    return Surroundings(open_store(folder / "kb"), sample)


def announce_sample(*surroundings: Surroundings) -> None:
    if any(each.sample for each in surroundings):
        _log.warning(SAMPLE_NOTICE)
