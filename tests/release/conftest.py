"""What release 1.0.0 stored and answered. `make_fixtures.py` made the archive, which stays."""

import json
import tarfile
from pathlib import Path

import pytest

ARCHIVE = Path(__file__).with_name("1.0.0.tar.xz")

with tarfile.open(ARCHIVE) as archive:
    EXPECTED = json.load(archive.extractfile("expected.json"))


@pytest.fixture
def released(tmp_path, monkeypatch):
    """A copy of the stored folders, as the working folder. The live sites are their cache."""
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LINKED_WT2_CACHE", str(tmp_path / "cache"))
    return tmp_path


@pytest.fixture
def cached_sites(released, monkeypatch):
    """The cache is filed under these addresses. Nothing listens there, so use `--offline`."""
    for name, url in EXPECTED["live"]["sites"].items():
        monkeypatch.setenv(name, url)
