import json

import pytest

from linked_wikitext.inputs.sample import SAMPLE_NOTICE
from tests.reports.records import (
    ADA,
    IMPLYING,
    LONDON,
    STATING_ADA,
    mention,
    record,
    write_file,
    write_folder,
)

PAPER = ("documents", "tokens", "mention_tokens", "mention_spans", "entities", "relations")


def figures(cli, path):
    return json.loads(cli("stats", path, "--json").stdout)


@pytest.mark.parametrize(
    ("split", "expected"),
    [
        ("valid", [60, 207_982, 21_293, 12_214, 5_415, 484]),
        ("test", [60, 236_062, 24_497, 15_007, 5_625, 504]),
    ],
)
def test_the_released_splits_give_the_known_figures(cli, shared, split, expected):
    counted = figures(cli, shared / "linked-wikitext-2" / f"{split}.jsonl.gz")
    assert [counted[key] for key in PAPER] == expected
    assert counted["resolved_link_share"] is None


@pytest.mark.parametrize(
    ("tokens", "span"),
    [
        (["@@START@@", "Ada", "sang", ".", "@@END@@", "York", "wept", ".", "@@END@@"], [5, 6]),
        ([["@@START@@"], ["Ada", "sang", "."], ["York", "wept", "."], ["@@END@@"]], [4, 5]),
        ([["Ada", "sang", "."], ["York", "wept", "."]], [3, 4]),
    ],
)
def test_the_three_layouts_of_2019_count_alike(cli, tmp_path, tokens, span):
    york = {"span": span, "id": "Q1", "source": "KG", "relation": ["@@NEW@@"], "parent_id": ["Q1"]}
    (tmp_path / "a.jsonl").write_text(json.dumps({"tokens": tokens, "annotations": [york]}))
    counted = figures(cli, tmp_path / "a.jsonl")
    assert [counted[key] for key in (*PAPER, "sentences")] == [1, 8, 1, 1, 1, 1, 2]


def test_a_folder_gives_one_object_a_split(cli, tmp_path):
    files = {"train-0.jsonl.gz": [ADA], "train-1.jsonl.gz": [LONDON], "test.jsonl": []}
    counted = figures(cli, write_folder(tmp_path, files))
    assert list(counted) == ["train", "test"]
    train = counted["train"]
    assert train["mentions_by_source"] == {"WIKI": 4, "NEL": 1, "COREF": 1, "KG": 1}
    assert train["mentions_by_kind"] == {"entity": 6, "date": 1, "quantity": 0}
    assert train["mentions_by_explanation"] == {"new": 2, "related": 4, "repeat": 1}
    assert train["resolved_link_share"] == 0.75
    assert train["top_relations"][0] == {"relation": "R:P19", "label": None, "count": 3}


@pytest.mark.parametrize("inside", [".", "train.jsonl"])
def test_the_sample_is_announced_and_its_relations_are_named(cli, sample_dataset, inside):
    result = cli("stats", sample_dataset / inside)
    assert SAMPLE_NOTICE in result.stderr
    assert "place of birth (P19)" in result.stdout


def test_markup_and_escapes_are_printed_as_text(cli, tmp_path):
    odd = record("", "A .", mention(1, 2, "Q1", ("[red]\x1b[2J", "Q2")))
    output = cli("stats", write_file(tmp_path / "[bold]a.jsonl", odd)).stdout
    assert "[red]\\x1b[2J" in output
    assert "[bold]a.jsonl" in output


def test_no_corpus_is_an_error(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "linked-wt2 dataset" in cli("stats", code=1).stderr
    assert "no documents" in cli("stats", write_file(tmp_path / "a.jsonl"), code=1).stderr


def test_stated_facts_are_counted_apart_from_edges(cli, tmp_path):
    path = write_file(tmp_path / "a.jsonl", STATING_ADA, LONDON, IMPLYING)
    counted = figures(cli, path)
    assert counted["facts"] == 2
    assert counted["top_fact_relations"] == [{"relation": "P19", "label": None, "count": 2}]
    assert "Stated facts 2" in " ".join(cli("stats", path).stdout.split())
