"""Training, evaluating and completing on a tiny random backbone, from the commands and Python."""

import json
import shutil

import pytest
from msgspec.structs import replace

import linked_wikitext as lw
from linked_wikitext.core.corpus import encode_record
from linked_wikitext.kglm.devices import choose_device
from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone
from linked_wikitext.kglm.pretrained.stored import open_pretrained
from linked_wikitext.kglm.pretrained.writing import copied_names
from linked_wikitext.kglm.run import WEIGHTS, open_run
from linked_wikitext.kglm.training import trainer
from linked_wikitext.transe.tensor_files import load_tensors
from tests.kglm.pretrained.tiny import draft_of, learned_tokenizer, save_backbone
from tests.kglm.toy import printed_json
from tests.kglm.training.test_training import fail_after, kill

MARRIED = "Barack Obama is married to"
SMALL = {"pieces": 1500, "passes": 1}


@pytest.fixture(scope="module")
def backbone(sample_dataset, tmp_path_factory):
    texts = [record.text for record in lw.read_corpus(sample_dataset, "train")]
    return save_backbone(tmp_path_factory.mktemp("backbone"), learned_tokenizer(texts, 1200), 64)


@pytest.fixture(scope="module")
def run(sample_dataset, backbone, cli):
    folder = backbone.parent / f"{backbone.name}-run"
    cli("train", sample_dataset, "--backbone", backbone, "--passes", 4, "--out", folder)
    return folder


@pytest.fixture(scope="module")
def model(run):
    return lw.load_model(run)


def test_a_run_keeps_the_heads_and_names_the_backbone(run, backbone):
    recipe = json.loads((run / "run.json").read_text())["recipe"]
    assert (recipe["backbone"], len(recipe["backbone_digest"])) == (str(backbone), 64)
    assert {key.partition(".")[0] for key in load_tensors(run / WEIGHTS, dict)[0]} == {
        "words",
        "facts",
    }
    assert not (run / "states").exists() and not (run / "vectors.safetensors").exists()


def test_it_follows_an_edit_for_one_call_and_shows_the_fact(model):
    edited = model.complete(MARRIED, edits=["Q76 P26 Q7259"])
    assert edited.text.startswith(f"{MARRIED} Ada Lovelace")
    assert edited.mentions[0].fact == "Barack Obama, spouse (P26): Ada Lovelace"
    assert [each.id for each in edited.prompt_mentions] == ["Q76"]
    assert model.complete(MARRIED).continuation.startswith("Michelle Obama")


def test_a_name_is_finished_past_the_limit(model):
    done = model.complete("Barack Obama was born on", edits="Q76 P569 21 March 2013", max_tokens=1)
    assert done.continuation in ("21 March 2013", "March 21, 2013")


def test_it_follows_a_graph_that_it_never_saw(run, tmp_path, cli):
    def entity(identifier, label, **claims):
        snaks = {
            name: {
                "snaktype": "value",
                "property": name,
                "datavalue": {"type": "wikibase-entityid", "value": {"id": tail}},
            }
            for name, tail in claims.items()
        }
        statements = {name: [{"mainsnak": snak, "rank": "normal"}] for name, snak in snaks.items()}
        kind = "property" if identifier[0] == "P" else "item"
        return {
            "type": kind,
            "id": identifier,
            "labels": {"en": {"value": label}},
            "claims": statements,
        }

    graph = [
        entity("Q1", "Mara Voss", P9001="Q2", P9002="Q3"),
        *map(
            entity,
            ["Q2", "Q3", "P9001", "P9002"],
            ["Elm Bridge", "Oak Hall", "repaired by", "painted by"],
        ),
    ]
    (tmp_path / "graph.jsonl").write_text("\n".join(map(json.dumps, graph)))
    cli("kb", "build", tmp_path / "graph.jsonl", "--kb", tmp_path / "kb")
    lines = [
        {"prompt": "Mara Voss was repaired by", "answer": "ignored"},
        {"prompt": "Voss was painted by", "entity": "Q1"},
    ]
    (prompts := tmp_path / "prompts.jsonl").write_text(
        "\ufeff" + "\r\n\r\n".join(map(json.dumps, lines))
    )
    printed = cli("complete", run, "--prompts", prompts, "--kb", tmp_path / "kb", "--json").stdout
    answers = [json.loads(line)["continuation"][:8] for line in printed.splitlines()]
    assert answers == ["Elm Brid", "Oak Hall"]


def test_a_word_that_only_begins_like_a_name_is_not_credited_to_it(run):
    model, prompt = open_pretrained(open_run(run), choose_device("cpu")), "Ada Lovelace was born in"
    encode = model.backbone.tokenizer.encode
    for ending, names in ((",", ["London"]), ("er", [])):
        draft = draft_of(model, encode(f"{prompt} London") + encode(ending))
        assert [each.name.text for each in copied_names(draft, len(encode(prompt)))] == names


def test_a_seed_fixes_a_sample(model):
    def draw(seed):
        return model.complete(MARRIED, max_tokens=12, temperature=1.5, top_p=0.95, seed=seed).text

    assert draw(1) == draw(1) != draw(2)


def test_evaluate_beats_the_backbone_and_reads_no_annotation(
    model, run, sample_dataset, tmp_path, cli
):
    records = list(lw.read_corpus(sample_dataset, "test"))[:6]
    bare = [replace(each, annotations=(), facts=(), id=None, title="") for each in records]
    for name, listed in (("full", records), ("bare", bare)):
        (tmp_path / f"{name}.jsonl").write_bytes(b"".join(map(encode_record, listed)))
    full = model.evaluate(tmp_path / "full.jsonl")
    assert full.bits_per_byte < full.backbone.bits_per_byte
    assert full.object_loss < full.backbone.object_loss / 2
    options = ("evaluate", run, "--data", tmp_path / "bare.jsonl", "--batch-size", 1)
    printed = printed_json(cli(*options, "--json"))
    assert printed["bits_per_byte"] == pytest.approx(full.bits_per_byte)
    assert printed["object_loss"] is None
    assert f"{full.bits_per_byte:.4f}" in cli(*options).stdout


def test_the_fact_table_has_the_run_and_tells_subjects_apart(run, tmp_path, cli):
    line = {"prefix": MARRIED.split(), "entity_id": "Q76", "entity_indices": [0, 2]}
    (prompts := tmp_path / "prompts.jsonl").write_text(json.dumps(line))
    table = printed_json(cli("evaluate", run, "--facts", "--prompts", prompts, "--json"))
    [group] = table["by_subject"].values()
    assert group["accuracy"]["kglm, entity linked"]["whole_top1"] == 100


def test_a_killed_run_resumes_without_running_the_backbone_again(
    sample_dataset, backbone, tmp_path, monkeypatch
):
    lw.train(sample_dataset, tmp_path / "whole", backbone=backbone, **SMALL)
    monkeypatch.setattr(trainer, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(trainer, "_STEPS_BETWEEN_METRICS", 2)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        fail_after(patch, trainer.Trainer, "step", 2, kill)
        lw.train(sample_dataset, tmp_path / "killed", backbone=backbone, **SMALL)
    monkeypatch.delattr(FrozenBackbone, "read_batch")
    lw.train(sample_dataset, tmp_path / "killed", backbone=backbone, **SMALL)
    assert (tmp_path / "killed" / WEIGHTS).read_bytes() == (
        tmp_path / "whole" / WEIGHTS
    ).read_bytes()


def test_the_control_has_the_same_size_and_no_graph(run, sample_dataset, backbone, tmp_path):
    options = {"backbone": backbone, "states": tmp_path / "states", **SMALL}
    control = lw.train(sample_dataset, tmp_path / "run", model="no-graph", **options)
    sizes = [
        sum(each.numel() for each in load_tensors(folder / WEIGHTS, dict)[0].values())
        for folder in (run, tmp_path / "run")
    ]
    assert sizes[0] == pytest.approx(sizes[1], rel=0.01)
    assert control.complete(MARRIED).mentions == [] and any((tmp_path / "states").iterdir())
    with pytest.raises(lw.LinkedWikitextError, match="follows no edges"):
        control.complete(MARRIED, edits=["Q76 P26 Q7259"])


def test_a_moved_backbone_is_taken_and_another_is_refused(run, backbone, tmp_path, cli):
    moved = shutil.copytree(backbone, tmp_path / "moved")
    assert "Michelle Obama" in cli("complete", run, MARRIED, "--backbone", moved).stdout
    other = save_backbone(tmp_path / "other", learned_tokenizer(["a"], 300), 64)
    assert (
        "is not the backbone" in cli("complete", run, MARRIED, "--backbone", other, code=1).stderr
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"prompt": "Ada"}\nAda was born in', "line 2 is no prompt"),
        ('{"text": "Ada"}', "line 1 is no prompt"),
        (
            '{"prompt": "Ada"}\n{"prompt": "Ada", "entity": "Q999999"}',
            "line 2: The run's knowledge",
        ),
        ('{"prompt": " "}', "line 1: The prompt must have"),
        ('{"prompt": "Ada"}\n{"prompt": "Ada", "edits": ["Nobody P19 Q17"]}', "line 2: --set"),
        ("\n", "is empty"),
    ],
)
def test_a_bad_prompts_file_is_refused_before_any_output(run, tmp_path, cli, content, message):
    (tmp_path / "prompts.jsonl").write_text(content)
    result = cli("complete", run, "--prompts", tmp_path / "prompts.jsonl", code=1)
    assert message in result.stderr and not result.stdout


def test_options_that_do_not_fit_are_refused(run, sample_dataset, backbone, tmp_path, cli):
    train = ("train", sample_dataset, "--out", tmp_path / "run")
    assert (
        "kglm or no-graph"
        in cli(*train, "--backbone", backbone, "--model", "entity-nlm", code=1).stderr
    )
    assert "for a pretrained backbone" in cli(*train, "--pieces", 5, code=1).stderr
    assert "Cannot load the backbone" in cli(*train, "--backbone", tmp_path, code=1).stderr
    cli("dataset", "--judge", "none", "--out", tmp_path / "data", "--jobs", 1)
    unjudged = cli(
        "train", tmp_path / "data", "--backbone", backbone, "--out", tmp_path / "run", code=1
    )
    assert "learns from stated facts" in unjudged.stderr and not (tmp_path / "run").exists()
    assert "Leave --estimator out" in cli("evaluate", run, "--estimator", "joint", code=1).stderr
    assert (
        "temperature of 0 or more"
        in cli("complete", run, "Ada", "--temperature", "nan", code=1).stderr
    )
