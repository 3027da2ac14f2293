"""`evaluate` on models that were trained on a source whose probabilities are known."""

import shutil

import pytest
from msgspec.structs import replace

from linked_wikitext.core.corpus import encode_record
from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.kglm.evaluation.perplexity import Method, log_probabilities
from linked_wikitext.kglm.models.language_model import UPP
from linked_wikitext.kglm.presets import ESTIMATORS, MODELS
from tests.kglm.toy import printed_json

LATENT = [name for name in MODELS if name != "awd-lstm"]


def estimates(run, records, **method):
    return log_probabilities(run, run.model(), records, Method(**method), run.data)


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


def test_upp_shares_the_unknown_word_among_the_types_of_training_and_text(toy_run, tmp_path, cli):
    run = toy_run("awd-lstm")
    words = [f"w{letter}" for letter in "abcdefghijklmnop"]
    (text := tmp_path / "own.TXT").write_bytes(f"\ufeffsend Ann {' '.join(words)} wa\r\n".encode())
    result = printed_json(cli("evaluate", run.folder, "--data", text, "--json"))
    assert (result["tokens"], result["unknown_tokens"], result["kind"]) == (20, 17, "exact")
    assert run.lexicon.unknown_words == [] and result["unknown_types"] == 16
    assert result["upp"] / result["ppl"] == pytest.approx(16 ** (17 / 20))


def test_a_changed_split_is_scored_only_when_named(bundle, tmp_path, cli):
    data, run = shutil.copytree(bundle.folder, tmp_path / "data"), tmp_path / "run"
    cli("train", data, "--out", run, "--model", "awd-lstm", "--preset", "tiny", "--passes", 1)
    assert "differs" not in cli("evaluate", run, "--data", data).stderr
    shutil.copy(data / "train.jsonl", data / "test.jsonl")
    assert f"--data {data}" in cli("evaluate", run, code=1).stderr
    for named in (data, data / "test.jsonl"):
        assert "differs from the data" in cli("evaluate", run, "--data", named).stderr
    cli("evaluate", run, "--split", "valid")


def test_results_name_the_data_and_the_graph(toy_run, bundle, cli):
    folder = toy_run("kglm").folder
    for options, graph, searches_slice in (
        ((), folder / "kb", True),
        (("--kb", bundle.folder), bundle.folder, False),
        (("--estimator", "joint"), folder / "kb", False),
    ):
        command = ("evaluate", folder, "--split", "valid", *options)
        result, shown = printed_json(cli(*command, "--json")), cli(*command).stdout
        assert (result["data"], result["split"]) == (str(bundle.folder), "valid")
        assert (result["graph"], result["searches_slice"]) == (str(graph), searches_slice)
        assert f"{bundle.folder}, valid split" in shown and str(graph) in shown
        assert ("annotations cut" in shown) == searches_slice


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
