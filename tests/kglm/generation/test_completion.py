"""`complete` and `evaluate --facts`, with the models that the sample trains."""

import json
import shutil
from contextlib import chdir

import pytest

from linked_wikitext.core.facts import Date, Entity, Quantity
from linked_wikitext.core.graph import Graph
from linked_wikitext.inputs.sample import SAMPLE_NOTICE
from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.evaluation.fact_prompts import (
    TEMPLATES,
    read_prompts,
    right_names,
)
from linked_wikitext.kglm.generation.edits import apply_edits
from linked_wikitext.util.errors import LinkedWikitextError
from tests.kglm.toy import printed_json
from tests.memory_kb import MemoryKB

SAGAN = "Carl Sagan was born on"


@pytest.fixture(scope="module")
def checkout(sample_dataset, tmp_path_factory, cli):
    """A folder in which `dataset` and then `train` have run with no options."""
    folder = tmp_path_factory.mktemp("checkout")
    shutil.copytree(sample_dataset, folder / "output" / "dataset")
    with chdir(folder):
        assert SAMPLE_NOTICE in cli("train").stderr
        cli("train", "--model", "awd-lstm", "--out", "awd")
    return folder


@pytest.fixture
def wt2(checkout, cli, monkeypatch):
    monkeypatch.chdir(checkout)
    return cli


@pytest.fixture
def world():
    kb = MemoryKB(
        [
            Entity("P19", ("place of birth", "origin")),
            Entity("P495", ("country of origin", "origin")),
            Entity(
                "Q1",
                ("Ada",),
                edges=(("P19", "Q2"),),
                dates=(("P569", Date("+1815-12-10T00:00:00Z", 11)),),
                quantities=(("P2048", Quantity("+165")),),
            ),
            Entity("Q2", ("New York", "NYC")),
            Entity("Q3", ("Paris",)),
        ]
    )
    return World(Graph(kb, 100), kb.entities.values, 5)


def test_evaluate_and_complete_need_no_options(wt2):
    kglm, awd = (printed_json(wt2("evaluate", *run, "--json")) for run in ((), ("awd",)))
    assert kglm["upp"] < 0.9 * awd["upp"] and kglm["estimator"] == "bound" and kglm["sample"]
    assert kglm["upp"] < printed_json(wt2("evaluate", "--estimator", "joint", "--json"))["upp"]
    assert "place of birth (P19)" in wt2("complete").stdout


def test_facts_of_people_held_out_of_training(wt2):
    table = printed_json(wt2("evaluate", "--facts", "--baseline", "awd", "--json"))
    rows = {row["relation"]: row for row in table["relations"]}
    for relation in ("P19", "P569"):
        top1 = {name: figures["whole_top1"] for name, figures in rows[relation]["accuracy"].items()}
        assert rows[relation]["prompts"] >= 20
        assert min(top1["kglm, entity given"], top1["kglm, entity linked"]) >= 60 > top1["awd"]


def test_kglm_writes_more_supported_claims_than_an_lstm(wt2):
    table = printed_json(wt2("evaluate", "--claims", "--baseline", "awd", "--json"))
    kglm, lstm = table["systems"].values()
    assert table["prompts"] >= 5 and kglm["supported"] > lstm["supported"]
    assert kglm["contradicted"] <= lstm["contradicted"]


def test_a_baseline_without_weight_drop_is_called_an_lstm(wt2):
    result = printed_json(wt2("evaluate", "awd", "--json"))
    assert (result["model"], result["model_name"]) == ("awd-lstm", "LSTM")
    assert "awd-lstm" in printed_json(wt2("evaluate", "awd", "--facts", "--json"))["average"]
    for options in ((), ("--facts",)):
        shown = wt2("evaluate", "awd", *options).stdout
        assert " LSTM" in shown and "awd-lstm" not in shown.lower()
    wt2("train", "--model", "awd-lstm", "--preset", "small-awd", "--passes", 1, "--out", "dropped")
    assert "AWD-LSTM" in wt2("evaluate", "dropped").stdout


def test_an_edit_changes_the_completion_for_one_call(wt2):
    def completed(*options):
        completion = printed_json(wt2("complete", SAGAN, "--json", *options))
        return set(completion["mentions"][0]["text"].replace(",", "").split()), completion

    words, edited = completed("--set", "Q410 P569 21 March 2013")
    assert words == {"21", "March", "2013"} and edited["tokens"][0]["token"] in words
    assert edited["mentions"][0]["fact"] == "Carl Sagan, date of birth (P569): 21 March 2013"
    words, original = completed()
    assert words == {"9", "November", "1934"}
    probabilities = [entry["probability"] for entry in original["tokens"]]
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) + original["unknown_probability"] <= original["covered_probability"]


@pytest.mark.parametrize("name", ["Carl Sagan", "carl sagan", "Dr Carl", "He"])
def test_a_run_alone_completes_for_a_given_entity(name, checkout, tmp_path, cli):
    run = shutil.copytree(checkout / "output" / "run", tmp_path / "run")
    result = printed_json(cli("complete", run, f"{name} was born in", "--entity", "q410", "--json"))
    assert [(m["text"], m["id"]) for m in result["prompt_mentions"]] == [(name, "Q410")]
    assert "Brooklyn" in [entry["token"] for entry in result["tokens"][:3]]


def test_a_prompt_stays_text_and_one_without_entities_warns(wt2):
    result = wt2("complete", "[bold]zzz\x1b[2J was born in", color=True)
    assert result.stdout.startswith("[bold]zzz [2J was born in")
    assert "No entity was found" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ((" ",), 1, "The prompt must have"),
        (("x" * 100_001,), 1, "The prompt must have"),
        (("Carl", "Sagan", "was"), 2, "in quotes"),
        ((SAGAN, "--entity", "Q999999999"), 1, "has no item"),
        (("born in", "--entity", "Q410"), 1, "Put its name in the prompt"),
        (("awd", SAGAN, "--set", "Q410 P569 2013"), 1, "follows no edges"),
    ],
)
def test_a_bad_request_is_explained(arguments, code, message, wt2):
    assert message in wt2("complete", *arguments, code=code).stderr


@pytest.mark.parametrize(
    ("edit", "tail"),
    [
        ("q1 p569 March 21, 2013", "T::11::+2013-03-21T00:00:00Z"),
        ("Q1 P570 1852", "T::9::+1852-00-00T00:00:00Z"),
        ("Q1 P2048 1852", "V::1852.0000::1"),
        ("Q1 P1082 12,000.5 Q3", "V::12000.5000::http://www.wikidata.org/entity/Q3"),
        ("Q1 P19 Paris", "Q3"),
        ("Q1 P20 q3", "Q3"),
        ("ada Place of Birth Paris", "Q3"),
        ("Ada | origin | Paris", "Q3"),
        ("Q1 P19 Port Nowhere", '"Port Nowhere"'),
        ('Q1 P20 "Apollo 99"', '"Apollo 99"'),
    ],
)
def test_an_edit_reads_its_value(edit, tail, world):
    ((_, relation, _),) = apply_edits(world, [edit])
    assert world.tails("Q1")[relation] == [tail]


def test_a_removal_takes_the_reverse_edge_too_and_leaves_the_first_graph_whole(world):
    edited = world.for_edits()
    apply_edits(edited, ["Ada place of birth none"])
    assert "P19" not in edited.tails("Q1") and "R:P19" not in edited.tails("Q2")
    assert world.tails("Q1")["P19"] == ["Q2"]


def test_a_name_of_two_relations_is_refused_where_the_facts_do_not_settle_it(world):
    with pytest.raises(LinkedWikitextError, match=r"P19 \(place of birth\), P495"):
        apply_edits(world, ["Paris origin NYC"])


def test_an_edit_moves_the_reverse_edge(world):
    apply_edits(world, ["Q1 P19 Q3"])
    assert "R:P19" not in world.tails("Q2") and world.tails("Q3")["R:P19"] == ["Q1"]


@pytest.mark.parametrize(
    "edit",
    ["Q1 P569", "Q9 P19 Q2", "Q1 P569 30 February 2013", "Q1 P569 3/4/2013", "Q1 P2048 tall"],
)
def test_a_bad_edit_is_refused(edit, world):
    with pytest.raises(LinkedWikitextError):
        apply_edits(world, [edit])


def test_a_whole_hit_is_a_name_or_a_date_with_every_part(world):
    assert right_names(world, "Q1", "P19") == {("New", "York"), ("NYC",)}
    dates = {" ".join(name) for name in right_names(world, "Q1", "P569")}
    assert dates == {"10 December 1815", "December 10 , 1815"}


def test_the_released_prompts_fit_the_templates(shared):
    prompts = read_prompts(shared / "linked-wikitext-2" / "completion-prompts.jsonl")
    assert [prompt.relation for prompt in prompts] == [r for r in TEMPLATES for _ in range(100)]


def test_a_hugging_face_baseline_answers_in_whole_words(wt2, tmp_path):
    import torch
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers
    from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast

    # A model that has learnt one text, in which the answer is two pieces.
    pieces = ["?", "Carl", "Sagan", "was", "born", "in", "Brook", "##lyn", "today"]
    tokenizer = Tokenizer(models.WordPiece({p: n for n, p in enumerate(pieces)}, unk_token="?"))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.Whitespace(), decoders.WordPiece()
    torch.manual_seed(0)
    model = GPT2LMHeadModel(GPT2Config(vocab_size=9, n_embd=16, n_layer=1, n_head=1)).eval()
    text, optimiser = torch.arange(1, 9)[None], torch.optim.Adam(model.parameters(), 0.03)
    for _ in range(40):
        optimiser.zero_grad()
        model(text, labels=text).loss.backward()
        optimiser.step()
    model.save_pretrained(tmp_path / "lm")
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(tmp_path / "lm")

    line = {"prefix": pieces[1:6], "entity_id": "Q410", "entity_indices": [0, 2]}
    lines = [line, line | {"relation": "P569"}, line | {"entity_id": "Q999999999"}]
    (prompts := tmp_path / "prompts.jsonl").write_text("\n".join(map(json.dumps, lines)))
    options = ("evaluate", "--facts", "--prompts", prompts, "--baseline", tmp_path / "lm")
    rows = printed_json(wt2(*options, "--json"))["relations"]
    assert [row["accuracy"][str(tmp_path / "lm")]["whole_top1"] for row in rows] == [100, 0]
    shown = wt2(*options).stdout
    assert "the fact for 2 of 3 prompts" in shown and "Brooklyn today" in shown

    assert "Cannot load the baseline" in wt2(*options[:-1], tmp_path, code=1).stderr
    prompts.write_text(json.dumps(line | {"entity_indices": [0, 1]}))
    assert "line 1 is no prompt" in wt2(*options, code=1).stderr
