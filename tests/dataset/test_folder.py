import gzip
import json
import shutil

import pytest

from linked_wikitext import LinkedWikitextError, read_corpus
from linked_wikitext.dataset.folder import Dataset


@pytest.fixture
def data(sample_dataset, tmp_path):
    return shutil.copytree(sample_dataset, tmp_path / "data")


def cut_in_half(path):
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[: len(lines) // 2]))


def change_a_letter(path):
    path.write_bytes(path.read_bytes().replace(b"London", b"Lundon"))


@pytest.mark.parametrize("stray", ["test.jsonl.gz.bak", "test.jsonl.gz", "test-00001.jsonl"])
def test_a_datasets_files_are_those_that_its_manifest_lists(cli, data, stray):
    before = cli("stats", data, "--json").stdout
    (data / stray).write_bytes(gzip.compress((data / "train.jsonl").read_bytes()))
    assert cli("stats", data, "--json").stdout == before


@pytest.mark.parametrize(
    ("names", "read"),
    [
        ("test.jsonl.gz test.jsonl.gz.bak test.jsonl~", "test.jsonl.gz"),
        ("test.jsonl test.jsonl.gz test-00000.jsonl", "test.jsonl"),
        (
            "test-00001.jsonl test-00000.jsonl.gz test-00001.jsonl.gz",
            "test-00000.jsonl.gz test-00001.jsonl",
        ),
    ],
)
def test_without_a_manifest_a_split_is_read_in_one_form(tmp_path, names, read):
    for name in names.split():
        (tmp_path / name).touch()
    assert [file.name for file in Dataset.open(tmp_path).splits["test"]] == read.split()


@pytest.mark.parametrize("damage", [cut_in_half, change_a_letter, lambda path: path.unlink()])
def test_a_changed_split_is_refused(cli, data, tmp_path, damage):
    damage(data / "train.jsonl")
    for call in (
        ("stats", data),
        ("view", data, "-o", "-"),
        ("diff", data, data),
        ("export", data, "--to", "parquet", "--out", tmp_path / "out"),
        ("train", data, "--out", tmp_path / "run"),
    ):
        assert "train.jsonl" in cli(*call, code=1).stderr
    with pytest.raises(LinkedWikitextError, match="build the dataset again"):
        list(read_corpus(data))
    assert len(list(read_corpus(data, "valid"))) == 8
    assert "train.jsonl" in cli("verify", data, code=1).stdout


def test_a_changed_file_that_is_named_itself_is_read_after_a_warning(cli, data):
    cut_in_half(data / "train.jsonl")
    result = cli("stats", data / "train.jsonl", "--json")
    assert json.loads(result.stdout)["documents"] == 40
    assert "has changed since it was built" in result.stderr


def test_a_changed_value_in_a_store_is_noticed(cli, data, tmp_path):
    content = (data / "kb" / "data.mdb").read_bytes()
    assert b"+1989-04-21" in content
    for folder in (tmp_path / "kb", data / "kb"):
        folder.mkdir(exist_ok=True)
        (folder / "new").write_bytes(content.replace(b"+1989-04-21", b"+1989-04-22"))
        (folder / "new").replace(folder / "data.mdb")
    unrelated = data / "valid.jsonl"
    assert "its digest" in cli("verify", unrelated, "--kb", tmp_path / "kb", code=1).stderr
    assert "data.mdb has changed" in cli("stats", data, code=1).stderr
