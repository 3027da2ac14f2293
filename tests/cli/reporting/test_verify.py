import shutil

import pytest

from linked_wikitext import Settings
from linked_wikitext.inputs.sample import sample_kb_path
from tests.reports.records import IMPLYING, write_dataset
from tests.world import KB


@pytest.fixture
def dataset(sample_dataset, tmp_path):
    return shutil.copytree(sample_dataset, tmp_path / "dataset")


def test_a_built_dataset_passes(cli, sample_dataset):
    assert "passes" in cli("verify", sample_dataset).stdout


def test_a_false_fact_fails_with_its_place(cli, dataset):
    split = dataset / "test.jsonl"
    split.write_text(split.read_text().replace('"P19"', '"P20"'))
    output = cli("verify", dataset, code=1).stdout
    assert "test.jsonl has changed since it was built" in output
    assert "test.jsonl, document " in output
    assert "which the knowledge base lacks" in output


def test_a_lost_split_fails(cli, dataset):
    (dataset / "valid.jsonl").unlink()
    assert "valid.jsonl is in the manifest, but missing" in cli("verify", dataset, code=1).stdout


def test_a_lone_file_needs_its_knowledge_base_and_its_window(cli, tmp_path):
    file, kb = tmp_path / "mario.jsonl", ("--kb", sample_kb_path())
    cli("annotate", "Super Mario Land", "--window", 2, "-o", file)
    assert "no knowledge base" in cli("verify", file, code=1).stderr
    assert "new although" in cli("verify", file, *kb, code=1).stdout
    cli("verify", file, *kb, "--window", 2)


def test_an_empty_file_does_not_pass(cli, tmp_path):
    (tmp_path / "empty.jsonl").touch()
    result = cli("verify", tmp_path / "empty.jsonl", "--kb", sample_kb_path(), code=1)
    assert "no documents" in result.stderr


def test_only_the_manifest_sets_a_threshold_for_facts(cli, tmp_path):
    settings = Settings(fact_threshold=0.7)
    folder = write_dataset(tmp_path / "set", {"train.jsonl": [IMPLYING]}, KB, settings=settings)
    assert "0.6, under the threshold of 0.7" in cli("verify", folder, code=1).stdout
    lone = shutil.copy(folder / "train.jsonl", tmp_path)
    assert "1 stated facts" in cli("verify", lone, "--kb", folder / "kb").stdout
