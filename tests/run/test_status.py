import json

import pytest

from linked_wikitext.run.folder import hold
from tests.run.builds import page, receipts, write_files


@pytest.fixture
def status(cli, out):
    def look(*options):
        before = receipts(out)
        found = json.loads(cli("status", "--out", out, "--json", *options).stdout)
        assert receipts(out) == before
        counts = {name: tuple(stage.values()) for name, stage in found["stages"].items()}
        return found["state"], counts, found["error"]

    return look


def test_status_follows_a_build(build, cli, status, pages, out):
    write_files(pages, {"Empty.html": ""})
    build("--pages", pages, command="link")
    state, stages, _ = status()
    assert state == "unfinished"
    assert stages["extract"] == (3, 0, 0, 1)
    assert (stages["link"], stages["coref"]) == ((3, 0, 0, 0), (0, 0, 3, 0))
    with hold(out):
        assert status()[0] == "running"
    build("--pages", pages)
    assert status()[0] == "finished"
    assert "finished and up to date" in cli("status", "--out", out).stdout


def test_status_shows_what_a_change_makes_stale(build, status, pages):
    build("--pages", pages)
    state, stages, _ = status("--window", 5)
    assert (state, stages["coref"], stages["expand"]) == ("stale", (3, 0, 0, 0), (0, 3, 0, 0))
    write_files(pages, {"Town_000.html": page("Town 000", 22)})
    state, stages, _ = status()
    assert (state, stages["fetch"], stages["emit"]) == ("stale", (0, 3, 0, 0), (0, 1, 0, 0))


def test_status_says_what_stopped_a_build(build, status, tmp_path):
    build("--pages", write_files(tmp_path / "p", {"Empty.html": ""}), code=1)
    state, _, error = status()
    assert state == "failed"
    assert "1 of 1 pages failed" in error


def test_status_says_when_the_input_is_gone(build, status, pages, tmp_path):
    build("--pages", pages)
    pages.rename(tmp_path / "moved")
    assert "does not exist" in status()[2]


def test_status_of_a_folder_with_no_build(cli, out):
    assert "No build has run" in cli("status", "--out", out, code=1).stderr
    assert not out.exists()
