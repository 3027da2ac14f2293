"""What each release stored and answered. `make_fixtures.py` made the archives, which stay."""

import json
import tarfile
from pathlib import Path

import pytest

FIRST, LAST = "1.0.0", "a2b5a3f"


def archive_of(release):
    return tarfile.open(Path(__file__).with_name(f"{release}.tar.xz"))


def expected_of(release):
    with archive_of(release) as archive:
        return json.load(archive.extractfile("expected.json"))


EXPECTED = {release: expected_of(release) for release in (FIRST, LAST)}


@pytest.fixture
def release():
    return FIRST


@pytest.fixture
def released(release, tmp_path, monkeypatch):
    """A copy of the stored folders, as the working folder. The live sites are their cache."""
    with archive_of(release) as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LINKED_WT2_CACHE", str(tmp_path / "cache"))
    return tmp_path


@pytest.fixture
def cached_sites(released, monkeypatch):
    """The cache is filed under these addresses. Nothing listens there, so use `--offline`."""
    for name, url in EXPECTED[FIRST]["live"]["sites"].items():
        monkeypatch.setenv(name, url)
