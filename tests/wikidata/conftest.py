from itertools import count

import pytest

from linked_wikitext.store import loading, runs
from linked_wikitext.store.reader import open_store
from linked_wikitext.wikidata.build import build_store
from linked_wikitext.wikidata.dump import blocks
from tests.wikidata.dump_files import dump_bytes


@pytest.fixture
def write(tmp_path):
    """`write(content)` is a new file of these bytes, this text, or a dump of these entities."""
    numbers = count()

    def write_file(content):
        path = tmp_path / f"input-{next(numbers)}"
        content = dump_bytes(content) if isinstance(content, list) else content
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture
def build(tmp_path, write):
    """`build(*contents, **options)` is a new store from one dump for each content."""
    numbers = count()

    def build_from(*contents, **options):
        path = tmp_path / f"kb-{next(numbers)}"
        build_store(list(map(write, contents)), path, **options)
        return open_store(path)

    return build_from


@pytest.fixture
def shrink(monkeypatch):
    """Calling this makes a small dump take a huge one's path: many blocks, runs and merges."""

    def apply():
        monkeypatch.setattr(blocks, "BLOCK_BYTES", 5000)
        monkeypatch.setattr(runs, "RUN_BYTES", 6000)
        monkeypatch.setattr(runs, "FAN_IN", 3)
        monkeypatch.setattr(runs, "_FRAME_BYTES", 500)
        monkeypatch.setattr(loading, "_BATCH_BYTES", 4000)

    return apply
