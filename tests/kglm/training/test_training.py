"""Run folders: resuming, keeping the best weights, and refusing what does not fit."""

import json
import os
import pickle
import shutil
from xml.etree import ElementTree

import pytest
import torch
from filelock import FileLock
from msgspec.structs import replace

from linked_wikitext.core.corpus import encode_record
from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.kglm.models.kglm.model import KGLM
from linked_wikitext.kglm.run import CHECKPOINT, WEIGHTS, Stamp, open_run
from linked_wikitext.kglm.training import tasks, trainer
from linked_wikitext.transe.tensor_files import load_tensors
from linked_wikitext.util.errors import LinkedWikitextError
from tests.kglm.toy import printed_json

ONE_PASS = ("--preset", "tiny", "--passes", 1)


@pytest.fixture
def data(bundle, tmp_path):
    """A copy of the bundle that a test may change."""
    return shutil.copytree(bundle.folder, tmp_path / "data")


def rewrite(path, change):
    path.write_bytes(b"".join([encode_record(change(record)) for record in read_corpus(path)]))


def fail_after(patch, owner, method, calls, failure):
    original, count = getattr(owner, method), iter(range(10**6))

    def failing(*arguments):
        result = original(*arguments)
        return failure(result) if next(count) >= calls else result

    patch.setattr(owner, method, failing)


def kill(_):
    raise KeyboardInterrupt


@pytest.mark.parametrize("name", ["kglm", "entity-nlm"])
def test_a_killed_run_resumes_to_the_same_weights(name, toy_run, train_toy, tmp_path, monkeypatch):
    expected = (toy_run(name).folder / WEIGHTS).read_bytes()
    # Checkpoints then fall in the middle of passes and of documents.
    monkeypatch.setattr(trainer, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(trainer, "_STEPS_BETWEEN_METRICS", 3)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        fail_after(patch, trainer.Trainer, "step", 42, kill)
        train_toy(tmp_path, name)
    assert load_tensors(tmp_path / CHECKPOINT, dict)[1]["step_in_pass"] % 2 == 1
    train_toy(tmp_path, name)
    assert (tmp_path / WEIGHTS).read_bytes() == expected
    assert not (tmp_path / CHECKPOINT).exists()


def test_a_nan_loss_stops_and_the_last_good_weights_stay(train_toy, tmp_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(LinkedWikitextError, match="is nan at step"):
        fail_after(patch, KGLM, "forward", 40, lambda o: o._replace(scores=o.scores * torch.nan))
        train_toy(tmp_path)
    assert all(weights.isfinite().all() for weights in open_run(tmp_path).model().parameters())
    assert all(t.isfinite().all() for t in load_tensors(tmp_path / CHECKPOINT, dict)[0].values())


def test_the_best_pass_is_kept_and_logged(train_toy, tmp_path, monkeypatch):
    fail_after(monkeypatch, tasks, "joint_scores", 2, lambda scores: scores - 100)
    train_toy(tmp_path, "awd-lstm")
    log = [json.loads(line) for line in (tmp_path / "metrics.jsonl").read_text().splitlines()]
    valid = [row["loss"] for row in log if row["split"] == "valid"]
    assert len(valid) == 4
    assert load_tensors(tmp_path / WEIGHTS, Stamp)[1].passes == valid.index(min(valid)) + 1 < 3
    assert all(row["tokens_per_second"] > 0 for row in log if row["split"] == "train")
    points = ElementTree.parse(tmp_path / "loss.svg").findall("{*}circle")
    assert len(points) == len(log)


def test_another_recipe_needs_another_folder_or_overwrite(data, tmp_path, cli):
    command = ("train", data, "--out", tmp_path / "run", "--model", "awd-lstm", *ONE_PASS)
    cli(*command)
    weights = (tmp_path / "run" / WEIGHTS).read_bytes()
    assert "already trained" in cli(*command).stderr
    assert "with another seed" in cli(*command, "--seed", 1, code=1).stderr
    rewrite(data / "valid.jsonl", lambda record: replace(record, title="changed"))
    assert "with another valid split" in cli(*command, code=1).stderr
    rewrite(data / "train.jsonl", lambda record: replace(record, title="changed"))
    assert "with another dataset" in cli(*command, code=1).stderr
    assert (tmp_path / "run" / WEIGHTS).read_bytes() == weights
    cli(*command, "--seed", 1, "--overwrite")
    assert (tmp_path / "run" / WEIGHTS).read_bytes() != weights


def test_a_folder_of_other_files_is_never_written_to(data, cli):
    (data / "run.json").write_text("{}")
    before = sorted(data.iterdir())
    assert "is no run folder" in cli("train", data, "--out", data, "--overwrite", code=1).stderr
    assert sorted(data.iterdir()) == before


def test_two_trainers_cannot_share_a_folder(toy_run, train_toy):
    folder = toy_run("awd-lstm").folder
    with FileLock(folder / ".training.lock"), pytest.raises(LinkedWikitextError, match="Another"):
        train_toy(folder, "awd-lstm")


def flip_a_bit(content, _=None):
    """The lowest of some float, so that every number stays finite."""
    at = len(content) - 400 - (len(content) - 400) % 4
    return content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]


def test_a_damaged_checkpoint_or_proposal_is_refused(train_toy, tmp_path, monkeypatch, cli):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        fail_after(patch, trainer.Trainer, "step", 1, kill)
        train_toy(tmp_path)
    (tmp_path / CHECKPOINT).write_bytes(flip_a_bit((tmp_path / CHECKPOINT).read_bytes()))
    with pytest.raises(LinkedWikitextError, match=f"{CHECKPOINT} is damaged"):
        train_toy(tmp_path)
    (tmp_path / CHECKPOINT).unlink()
    train_toy(tmp_path)
    command = ("evaluate", tmp_path, "--estimator", "importance", "--samples", 1)
    cli(*command)
    path = tmp_path / "proposal" / WEIGHTS
    path.write_bytes(flip_a_bit(path.read_bytes()))
    assert f"{path} is damaged" in cli(*command, code=1).stderr


def test_a_changed_split_trains_only_by_request(sample_dataset, tmp_path, cli):
    data = shutil.copytree(sample_dataset, tmp_path / "data")
    lines = (data / "train.jsonl").read_bytes().splitlines(keepends=True)
    (data / "train.jsonl").write_bytes(b"".join(lines[:10]))
    command = ("train", data, "--out", tmp_path / "run", *ONE_PASS)
    assert "--allow-changes" in cli(*command, code=1).stderr
    message = cli(*command, "--allow-changes").stderr
    assert "has changed since it was built" in message and "10 documents" in message
    cli("evaluate", tmp_path / "run", "--split", "train", "--estimator", "joint")


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        (WEIGHTS, lambda own, other: other, "does not match the run"),
        (WEIGHTS, lambda own, other: own[:-9], "is damaged"),
        (
            "lexicon.json",
            lambda own, other: own.replace(b'"send",', b""),
            "has changed since training",
        ),
        (WEIGHTS, flip_a_bit, "does not match its digest"),
        (WEIGHTS, lambda own, other: own.replace(b'passes\\":', b'passez\\":'), "its digest"),
        ("vectors.safetensors", flip_a_bit, "has changed since training"),
        ("kb/alias.pkl", lambda own, other: own.replace(b"Bath", b"Bach"), "has changed since"),
        ("run.json", lambda own, other: own[:50], "is damaged"),
        ("run.json", lambda own, other: own.replace(b'version": ', b'version": 9'), "Upgrade"),
    ],
)
def test_a_damaged_run_is_refused(name, change, message, toy_run, tmp_path, cli):
    path = (run := shutil.copytree(toy_run("kglm").folder, tmp_path / "run")) / name
    other = (toy_run("entity-copynet").folder / name).read_bytes()
    path.write_bytes(change(path.read_bytes(), other))
    assert message in cli("complete", run, "send Ann", code=1).stderr


def test_held_out_annotations_reach_the_run_only_by_request(data, tmp_path, cli):
    def lexicon_and_vectors(name, *options):
        shutil.rmtree(data / "vectors", ignore_errors=True)
        cli("train", data, "--out", tmp_path / name, *ONE_PASS, *options)
        return [(tmp_path / name / f).read_bytes() for f in ("lexicon.json", "vectors.safetensors")]

    def relabel(record):
        return replace(record, annotations=(replace(record.annotations[0], id="Q99"),))

    names = pickle.loads((data / "alias.pkl").read_bytes())
    (data / "alias.pkl").write_bytes(pickle.dumps(names | {"Q99": ["Gus"]}))
    before = lexicon_and_vectors("before")
    for split in ("valid", "test"):
        rewrite(data / f"{split}.jsonl", relabel)
    assert lexicon_and_vectors("after") == before
    assert b"Q99" in lexicon_and_vectors("paper", "--new-entities", "corpus")[0]
    assert "whole corpus" in cli("evaluate", tmp_path / "paper", "--split", "valid").stdout


def test_a_corpus_that_does_not_fit_its_graph_is_refused(data, tmp_path, cli):
    (data / "knowledge_graph.pkl").write_bytes(pickle.dumps({}))
    message = cli("train", data, "--out", tmp_path / "run", *ONE_PASS, code=1).stderr
    assert "does not fit its knowledge base" in message and " P19 Q1" in message


class MakesFolder:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def test_a_pickle_can_call_nothing(data, tmp_path, cli):
    (data / "alias.pkl").write_bytes(pickle.dumps(MakesFolder(tmp_path / "made")))
    assert "mkdir, which is not allowed" in cli("train", data, code=1).stderr
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize("content", [b"", b"not a pickle", pickle.dumps({"Q1": "Ann"})])
def test_an_unreadable_pickle_is_named(content, data, cli):
    (data / "alias.pkl").write_bytes(content)
    assert "alias.pkl cannot be read" in cli("train", data, code=1).stderr


def test_a_train_split_alone_is_enough_but_must_have_text(data, tmp_path, cli):
    (data / "valid.jsonl").write_text("")
    (data / "test.jsonl").unlink()
    command = ("train", data, "--out", tmp_path / "run", "--model", "entity-nlm", *ONE_PASS)
    assert "no valid split" in cli(*command).stderr
    assert printed_json(cli("complete", tmp_path / "run", "send Ann", "--json"))["tokens"]
    (data / "train.jsonl").write_text("")
    assert "has no text" in cli(*command, "--overwrite", code=1).stderr
    assert (tmp_path / "run" / WEIGHTS).exists()


@pytest.mark.parametrize("command", ["train", "evaluate", "complete"])
def test_a_missing_extra_names_its_install_command(command, cli, monkeypatch):
    monkeypatch.setattr("linked_wikitext.util.errors.find_spec", lambda _: None)
    assert "pip install '.[train]'" in cli(command, code=1).stderr


def test_a_missing_gpu_is_an_error(data, cli, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert "--device cpu" in cli("train", data, "--device", "cuda", code=1).stderr
