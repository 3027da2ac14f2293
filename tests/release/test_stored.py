"""What each release stored opens whole."""

import json
from pathlib import Path

import msgspec
import pytest
import torch
from msgspec.structs import replace
from safetensors.torch import load_file

from linked_wikitext import read_corpus
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.kglm.presets import PRESETS, Shape
from linked_wikitext.kglm.run import open_run
from linked_wikitext.run.folder import load_build
from linked_wikitext.run.recipe.definition import load_recipe
from linked_wikitext.transe.embed import dataset_source, folder_vectors
from linked_wikitext.transe.vectors import Vectors
from tests.release.conftest import EXPECTED, FIRST, LAST

pytestmark = pytest.mark.usefixtures("released")

FIRST_WORD_KEYS = ("top1", "top5", "constant_word", "top1_and_top5")
ANSWERS = [(name, *each) for name, stored in EXPECTED.items() for each in stored["answers"]]


def assert_holds(found, expected, place="the answer"):
    """Everything that the release said is still said. Keys may be added, and paths move."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            if key not in FIRST_WORD_KEYS and not str(value).startswith("/"):
                assert key in found, f"{place} has lost {key}"
                assert_holds(found[key], value, f"{place}.{key}")
    elif isinstance(expected, list):
        assert len(found) == len(expected), place
        for number, pair in enumerate(zip(found, expected, strict=True)):
            assert_holds(*pair, f"{place}[{number}]")
    elif isinstance(expected, float):
        assert found == pytest.approx(expected, rel=1e-3), place
    else:
        assert found == expected, place


@pytest.mark.parametrize(
    ("release", "arguments", "answer"), ANSWERS, ids=[" ".join([r, *a]) for r, a, _ in ANSWERS]
)
def test_each_stored_thing_gives_the_answers_that_it_gave(cli, arguments, answer):
    assert_holds(json.loads(cli(*arguments, "--json").stdout), answer)


@pytest.mark.parametrize("name", ["dataset", "zstd-dataset", "live-dataset"])
def test_a_dataset_passes_verify(cli, name):
    assert "in 8 documents" in cli("verify", name).stdout
    cli("verify", "dataset", "--kb", "kb")


def test_a_record_keeps_every_key():
    stored = list(map(json.loads, Path("dataset/train.jsonl").read_bytes().splitlines()))
    read = json.loads(msgspec.json.encode(list(read_corpus("dataset", "train"))))
    assert_holds(read, stored)


def test_a_build_goes_on_in_its_folder(cli):
    places = ("--pages", "pages", "--splits", "splits", "--kb", "kb", "--jobs", 1)
    assert "extract" in cli("status", *places, "--out", "dataset").stdout
    cli("dataset", *places, "--out", "dataset")
    cli("dataset", *places, "--out", "fresh")
    assert list(read_corpus("dataset")) == list(read_corpus("fresh"))


@pytest.mark.usefixtures("cached_sites")
def test_the_live_cache_answers_offline(cli):
    options = ("--revisions", "live-dataset/revisions.jsonl", "--offline", "--out", "again")
    assert "An earlier release filled the cache" in cli("dataset", *options).stderr
    texts = [[record.text for record in read_corpus(each)] for each in ("again", "live-dataset")]
    assert texts[0] == texts[1]

    def links(record):
        return [(a["span"], a["id"]) for a in record["annotations"] if a["source"] == "WIKI"]

    rebuilt = json.loads(Path("again/train.jsonl").read_bytes().splitlines()[0])
    assert links(rebuilt) == links(EXPECTED[FIRST]["live"]["record"]) != []


@pytest.mark.usefixtures("cached_sites")
def test_a_page_that_the_live_cache_lacks_is_still_an_error(cli):
    assert "--offline forbids" in cli("annotate", "Zanzibar", "--offline", code=1).stderr


def test_the_vectors_are_used_and_not_trained_again():
    path = Path("dataset/vectors/transe-4.safetensors")
    stamp, stored = path.stat().st_mtime_ns, load_file(path)
    graph, mentioned = dataset_source(Path("dataset"))
    for vectors in (folder_vectors(Path("dataset"), graph, mentioned, 4), Vectors.load(path)):
        assert torch.equal(vectors.entities, stored["entities"])
        assert vectors.entity_vectors(graph, ["Q8093"]).norm() == pytest.approx(1)
        assert vectors.relation_vectors(["R:P176"]).shape == (1, 4)
    assert "Q8093" in mentioned and path.stat().st_mtime_ns == stamp


def test_a_finished_run_is_not_trained_again(cli):
    before = Path("runs/tiny/weights.safetensors").read_bytes()
    result = cli("train", "dataset", "--preset", "tiny", "--passes", 2, "--out", "runs/tiny")
    assert "already trained" in result.stderr
    assert Path("runs/tiny/weights.safetensors").read_bytes() == before


def test_a_killed_run_resumes_to_what_an_unbroken_one_reached(cli, monkeypatch):
    shape = Shape(word_width=8, hidden_width=8, layers=1, entity_width=4, adapters=True)
    monkeypatch.setitem(PRESETS, "tiny", replace(PRESETS["tiny"], shape=shape, passes=4))
    assert "Resuming" in cli("train", "dataset", "--preset", "tiny", "--out", "runs/killed").stderr
    resumed, unbroken = (
        json.loads(cli("evaluate", f"runs/{name}", "--json").stdout) for name in ("killed", "kglm")
    )
    assert resumed["upp"] == pytest.approx(unbroken["upp"], rel=1e-3)


def test_a_run_of_a_live_dataset_completes(cli):
    completion = json.loads(cli("complete", "runs/live", "Ada Lovelace was", "--json").stdout)
    assert completion["prompt_mentions"][0]["id"] == "Q7259"
    assert json.loads(cli("evaluate", "runs/live", "--json").stdout)["upp"] > 1


def test_a_bundle_trains_and_an_export_is_replaced(cli):
    cli("train", "bundle", "--preset", "tiny", "--passes", 1, "--out", "runs/new")
    cli("export", "zstd-dataset", "--to", "parquet", "--out", "parquet")
    assert [path.name for path in Path("parquet").glob("*.parquet")] == ["train.parquet"]


@pytest.mark.parametrize("release", [LAST])
def test_an_own_graphs_store_and_dataset_annotate_verify_and_train(cli):
    assert "birthPlace" in cli("annotate", "texts.jsonl", "--kb", "own-kb").stdout
    assert "in 4 documents" in cli("verify", "own-dataset", "--kb", "own-kb").stdout
    cli("train", "own-dataset", "--preset", "tiny", "--passes", 1, "--out", "new")
    assert "Mara Voss, in the prompt" in cli("complete", "new", "Mara Voss was born in").stdout


@pytest.mark.parametrize("release", [LAST])
@pytest.mark.parametrize("table", ["anchors.sqlite", "dataset"])
def test_an_anchor_table_still_guides_the_linker(cli, table):
    Path("note.txt").write_text("We went to London.")
    shown = cli("explain", "note.txt", "London", "--kb", "kb", "--anchors", table).stdout
    assert "links on this name lead to" in shown


@pytest.mark.parametrize("release", [LAST])
def test_what_names_the_neural_judge_opens_with_the_builtin_one():
    for path in map(
        Path, ("dataset/manifest.json", "dataset/.linked-wt2/build.json", "run/run.json")
    ):
        assert '"judge": "builtin"' in path.read_text()
        path.write_text(path.read_text().replace('"judge": "builtin"', '"judge": "neural"'))
    Path("recipe.toml").write_text('[settings]\njudge = "neural"\n')
    recipes = load_recipe("recipe.toml"), load_build(Path("dataset")).recipe
    for stored in (Dataset.open("dataset"), open_run(Path("run")).config, *recipes):
        assert stored.settings.judge == "builtin"
