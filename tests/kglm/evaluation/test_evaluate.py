"""`evaluate` on models that were trained on a source whose probabilities are known."""

import json
import shutil

import pytest
import torch
from msgspec.structs import replace

from linked_wikitext.core.corpus import encode_record
from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.kglm.evaluation.perplexity import Method, log_probabilities
from linked_wikitext.kglm.models.language_model import UPP
from linked_wikitext.kglm.presets import ESTIMATORS, MODELS
from linked_wikitext.kglm.training.prepare import ensure_proposal
from tests.kglm.toy import printed_json

LATENT = [name for name in MODELS if name != "awd-lstm"]


def estimates(run, records, **method):
    proposal = None
    if method["estimator"] == "importance" and run.config.recipe.model in LATENT:
        ensure_proposal(run, torch.device("cpu"))
        proposal = run.model(proposal=True)
    return log_probabilities(
        run.model(), proposal, run.lexicon, records, Method(**method), run.data
    )


@pytest.fixture
def few(bundle):
    return list(read_corpus(bundle.folder, "test"))[:6]


@pytest.fixture
def write(tmp_path):
    def write_records(records, name="text.jsonl"):
        (tmp_path / name).write_bytes(b"".join(map(encode_record, records)))
        return tmp_path / name

    return write_records


@pytest.mark.parametrize("estimator", ESTIMATORS)
@pytest.mark.parametrize("name", MODELS)
def test_no_estimate_beats_the_source(name, estimator, toy_run, bundle):
    records = list(read_corpus(bundle.folder, "test"))
    found = estimates(toy_run(name), records, estimator=estimator, samples=8)[:, UPP]
    gains = found - bundle.test_log_probs
    assert gains.mean() < 3 * gains.std(ddof=1) / len(gains) ** 0.5
    # A model far from the source would pass that whatever the estimator did.
    assert gains.mean() > -0.4


@pytest.mark.parametrize("estimator", ESTIMATORS)
@pytest.mark.parametrize("name", MODELS)
def test_a_document_scores_the_same_in_any_batch_and_order(name, estimator, toy_run, few):
    alone = estimates(toy_run(name), few, estimator=estimator, samples=5, batch_size=1)
    together = estimates(toy_run(name), few[::-1], estimator=estimator, samples=5, batch_size=60)
    assert together[::-1] == pytest.approx(alone, abs=1e-4)


@pytest.mark.parametrize("name", LATENT)
def test_only_joint_reads_the_annotations(name, toy_run, few, write, cli):
    scrambled = [
        replace(record, annotations=(replace(other.annotations[0], span=(1, 4)),))
        for record, other in zip(few, few[::-1], strict=True)
    ]
    bare = [replace(record, annotations=()) for record in few]

    def evaluate(records, estimator):
        options = ("--data", write(records), "--estimator", estimator, "--samples", 4, "--json")
        return printed_json(cli("evaluate", toy_run(name).folder, *options))

    for estimator in ("bound", "importance"):
        assert (
            evaluate(few, estimator) == evaluate(scrambled, estimator) == evaluate(bare, estimator)
        )
    assert evaluate(few, "joint")["upp"] < evaluate(scrambled, "joint")["upp"]


def test_upp_charges_an_unknown_word_for_its_share(toy_run, tmp_path, cli):
    run = shutil.copytree(toy_run("awd-lstm").folder, tmp_path / "run")
    lexicon = json.loads((run / "lexicon.json").read_text())
    (run / "lexicon.json").write_text(json.dumps(lexicon | {"unknown_types": 16}))
    (text := tmp_path / "own.TXT").write_bytes("\ufeffsend Ann Rome\r\n".encode())
    result = printed_json(cli("evaluate", run, "--data", text, "--json"))
    assert (result["tokens"], result["unknown_tokens"], result["kind"]) == (4, 1, "exact")
    assert result["upp"] / result["ppl"] == pytest.approx(16 ** (1 / 4))


def test_the_report_names_its_method(toy_run, cli):
    folder = toy_run("kglm").folder
    assert "upper bound, from a beam of 8" in cli("evaluate", folder, "--split", "valid").stdout
    sampled = cli("evaluate", folder, "--split", "valid", "--estimator", "importance").stdout
    assert "20 samples, averaged a document at a time" in sampled


def test_unusable_requests_say_what_to_do(toy_run, few, write, tmp_path, cli):
    folder = toy_run("kglm").folder
    bare = write([replace(record, annotations=()) for record in few])
    moved = shutil.copytree(folder, tmp_path / "a" / "run", ignore=lambda *_: ["proposal"])
    for arguments, code, message in (
        ((folder, "--data", bare, "--estimator", "joint"), 1, "no annotations for `joint`"),
        ((folder, "--data", write([], "empty.jsonl")), 1, "has no text"),
        ((moved,), 1, "Name the text with --data"),
        ((moved, "--data", bare, "--estimator", "importance"), 1, "is gone or has changed"),
        ((tmp_path,), 1, "is no finished run folder"),
        ((folder, "--facts", "--estimator", "joint"), 2, "no effect on --facts"),
    ):
        assert message in cli("evaluate", *arguments, code=code).stderr
