import json
import shutil

import pytest

from linked_wikitext.dataset.manifest import read_manifest
from linked_wikitext.run.folder import WORK, hold
from linked_wikitext.util.errors import LinkedWikitextError
from tests.run.builds import published, start, titles, write_files


@pytest.mark.parametrize("name", ["thesis.tex", "train.jsonl", "README.md", "manifest.json"])
def test_a_folder_with_other_files_is_left_alone(build, pages, out, name):
    write_files(out, {name: '{"version": 1}'})
    assert name in build("--pages", pages, code=1).stderr
    assert [path.name for path in out.iterdir()] == [name]


def test_a_file_is_no_folder(build, pages, out):
    out.write_text("mine")
    assert "is a file" in build("--pages", pages, code=1).stderr
    assert out.read_text() == "mine"


def test_a_rebuild_keeps_what_was_added_to_the_folder(build, pages, out):
    build("--pages", pages)
    write_files(out, {"notes.txt": "mine", "train-2024.jsonl": "mine", "train.jsonl.bak": "mine"})
    write_files(out / "vectors", {"a": "mine"})
    write_files(out / "plots", {"loss.svg": "mine"})
    build("--pages", pages, "--window", 5)
    assert list(published(out).values()).count(b"mine") == 5


def test_a_forgotten_input_does_not_replace_a_corpus_with_the_sample(cli, build, pages, out):
    build("--pages", pages)
    assert "no input is named" in cli("dataset", "--out", out, code=1).stderr
    shutil.rmtree(out / WORK)
    assert "no input is named" in cli("emit", "--out", out, code=1).stderr
    assert len(titles(out)) == 40
    cli("fetch", "sample", "--out", out)


def test_input_and_output_must_lie_apart(cli, build, pages, out):
    assert "inside" in build("--pages", pages, "--out", pages / "out", code=1).stderr
    build("--pages", pages)
    assert "inside" in build("--pages", pages, "--kb", out / "kb", code=1).stderr
    assert len(titles(out)) == 40


def test_two_builds_cannot_write_one_folder(cli, out):
    with hold(out):
        second = start("dataset", "--out", out)
        assert "Another process is writing" in second.communicate()[1]
    assert second.returncode == 1
    cli("fetch", "--out", out)


def test_newer_formats_are_refused(cli, build, pages, out):
    build("--pages", pages)
    for name in (f"{WORK}/build.json", "manifest.json"):
        (out / name).write_text(json.dumps(json.loads((out / name).read_text()) | {"version": 99}))
    assert "Upgrade" in cli("status", "--out", out, code=1).stderr
    assert "Upgrade" in build("--pages", pages, code=1).stderr


@pytest.mark.parametrize("content", ["", "[]", '{"name": "a web app"}', "[" * 100_000], ids=len)
def test_a_foreign_manifest_is_named(out, content):
    with pytest.raises(LinkedWikitextError, match=r"manifest\.json is damaged, or is no dataset"):
        read_manifest(write_files(out, {"manifest.json": content}))
