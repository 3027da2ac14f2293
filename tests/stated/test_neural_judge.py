"""The neural judge with its real model, which the first run downloads."""

import json
import shutil
import subprocess
import sys

import pytest
import torch
from huggingface_hub import try_to_load_from_cache
from safetensors.torch import load_file, save_file

from linked_wikitext.core.graph import Graph
from linked_wikitext.inputs.sample import sample_kb_path
from linked_wikitext.stated.candidates import find_candidates
from linked_wikitext.stated.neural import loading
from linked_wikitext.stated.neural.judge import HEAD_FILE, NeuralJudge
from linked_wikitext.stated.neural.loading import FOLDER_VARIABLE, MODEL, fitted_network
from linked_wikitext.stated.neural.network import Entailer
from linked_wikitext.stated.neural.question import ask, label_in_claim
from linked_wikitext.util.errors import LinkedWikitextError
from tests.stated.world import BORN, KB
from tests.world import annotate


def stated(text):
    return annotate(text, None, KB, judge="neural").facts


def questions_in(text, title=None):
    record, split = annotate(text, title, KB, judge="none"), fitted_network(HEAD_FILE, None).split
    candidates = find_candidates(record, Graph(KB, 100))
    return [ask(record, each, label_in_claim(KB, each.relation), split) for each in candidates]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A folder of links to the model's files, which the judge is told to use."""
    NeuralJudge.check()
    for name in ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"):
        (tmp_path / name).symlink_to(try_to_load_from_cache(MODEL, name))
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    return tmp_path


def test_it_reads_a_relations_direction_and_its_qualifier():
    assert not stated("[[Mara Voss]] is the daughter of [[Jon Reed]].")
    facts = stated("[[Mara Voss]] became [[Mayor|mayor]] in 1950.")
    assert {fact.relation for fact in facts} == {"P39", "P39:P580"}


def test_only_the_sentence_is_read():
    assert questions_in(f"It rained. {BORN} It snowed.") == questions_in(BORN)


def test_an_input_is_bounded_and_keeps_its_marks():
    filler = " zqxjkvw" * 35
    network = fitted_network(HEAD_FILE, None)
    question, _ = questions_in(f"In{filler} [[Ulm]]{filler} [[Mara Voss]]{filler}.")
    assert len(question.pieces) < 128
    assert [question.pieces[question.subject_at]] == network.split("[")
    assert [question.pieces[question.object_at]] == network.split("{")


def test_batching_moves_no_score():
    network = fitted_network(HEAD_FILE, None)
    texts = (f"[[Mara Voss]] was{' really' * count} born in [[Ulm]]." for count in range(0, 40, 4))
    questions = [question for text in texts for question in questions_in(text)]
    alone = [network.probabilities([question])[0] for question in questions]
    assert network.probabilities(questions) == pytest.approx(alone, abs=1e-4)


def test_with_no_head_the_layers_give_what_transformers_gives():
    model, tokenizer = loading.pretrained(None)
    question, _ = questions_in(f"[[Mara Voss]] was{' really' * 50} born in [[Ulm]].")
    with torch.no_grad():
        theirs = model(torch.tensor([question.pieces])).logits
        whole = Entailer(model, tokenizer).features([question])[:, : model.config.hidden_size]
        assert torch.allclose(model.classifier(whole), theirs, atol=1e-3)


def test_a_dataset_names_the_judge_and_not_its_folder(cli, folder):
    out, page = folder / "out", folder / "note.txt"
    page.write_text("Ada Lovelace was born in London.")
    cli("dataset", "--pages", page, "--kb", sample_kb_path(), "--judge", "neural", "--out", out)
    manifest = (out / "manifest.json").read_text()
    assert json.loads(manifest)["versions"]["judge"] == NeuralJudge.key
    assert str(folder) not in manifest
    assert '"relation":"P19"' in "".join(path.read_text() for path in out.glob("*.jsonl"))


def test_a_folder_gives_the_scores_that_the_name_gives(folder, monkeypatch):
    from_folder = annotate(BORN, None, KB, judge="neural", fact_threshold=0).facts
    monkeypatch.delenv(FOLDER_VARIABLE)
    assert from_folder == annotate(BORN, None, KB, judge="neural", fact_threshold=0).facts


def test_other_weights_are_refused(folder):
    weights = load_file(folder / "model.safetensors")
    weights["pooler.dense.bias"] = weights["pooler.dense.bias"] + 1
    (folder / "model.safetensors").unlink()
    save_file(weights, folder / "model.safetensors", {"format": "pt"})
    with pytest.raises(LinkedWikitextError, match=f"not the model.*hf download {MODEL}"):
        stated(BORN)
    (folder / "model.safetensors").unlink()


@pytest.mark.parametrize("name", ["config.json", "model.safetensors", "tokenizer.json"])
def test_a_folder_that_lacks_a_file_is_refused(folder, name):
    (folder / name).unlink()
    with pytest.raises(LinkedWikitextError, match=FOLDER_VARIABLE):
        stated(BORN)


def test_a_damaged_head_is_refused(tmp_path):
    shutil.copy(HEAD_FILE, head := tmp_path / "head")
    head.write_bytes(head.read_bytes()[:-9])
    with pytest.raises(LinkedWikitextError, match="Install linked-wt2 again"):
        fitted_network(head, None)


def test_a_missing_extra_is_named(cli, monkeypatch):
    monkeypatch.setattr("linked_wikitext.util.errors.find_spec", lambda _: None)
    assert "'.[judge]'" in cli("annotate", "Ada Lovelace", "--judge", "neural", code=1).stderr


def test_naming_the_judge_loads_no_torch():
    script = f"import sys, {NeuralJudge.__module__}; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
