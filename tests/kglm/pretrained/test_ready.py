"""The model that ships, on its real backbone."""

import json
import math
from types import SimpleNamespace

import pytest

import linked_wikitext as lw
from linked_wikitext.kglm.run import READY_FOLDER
from tests.kglm.toy import printed_json
from tests.wikidata.dump_files import dump_bytes, entity

BORN, MARRIED = "Barack Obama was born in", "Barack Obama is married to"
PRODUCTS = """name,maker,colour,launched
Fenwick Lamp,Oriel Works,amber,2019-03-04
Tarn Kettle,Brisk Metal,,2021-11-20
"""


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("empty"))
        return lw.load_model(kb=lw.sample_kb().path)


def test_it_keeps_to_its_size():
    assert sum(path.stat().st_size for path in READY_FOLDER.iterdir()) <= 20_000_000


def test_with_no_run_the_command_says_which_model_answers(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "products.csv").write_text(PRODUCTS)
    cli("kb", "build", "products.csv", "--kb", "kb")
    lines = [
        {"prompt": "Question: Which company builds the Tarn Kettle?\nAnswer:"},
        {"prompt": "The Tarn Kettle is made by", "edits": ["Tarn Kettle maker Quill and Sons"]},
        {"prompt": "The Tarn Kettle is made by"},
        {"prompt": "The colour of the Tarn Kettle is"},
    ]
    (tmp_path / "prompts.jsonl").write_text("\n".join(map(json.dumps, lines)))
    result = cli(
        "complete", "--prompts", "prompts.jsonl", "--kb", "kb", "--json", "--max-tokens", 3
    )
    done = list(map(json.loads, result.stdout.splitlines()))
    copied = [[mention["text"] for mention in each["mentions"]] for each in done]
    assert copied == [["Brisk Metal"], ["Quill and Sons"], ["Brisk Metal"], []]
    assert "the model that ships" in result.stderr and done[0]["shipped"]


def test_text_with_no_entity_is_scored_as_the_backbone_scores_it(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_text("Stir the soup slowly, and taste it before you add salt.")
    result = printed_json(cli("evaluate", "--data", "text.txt", "--json"))
    assert result["bits_per_byte"] == pytest.approx(result["backbone"]["bits_per_byte"])


def test_the_fact_table_does_not_cut_a_long_name(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    graph = [
        entity("Q900000001", "Lena Voss", P19="Q2"),
        entity("Q2", "Llanfairpwllgwyngyll"),
        entity("P19", "place of birth"),
    ]
    (tmp_path / "graph.json").write_bytes(dump_bytes(graph))
    cli("kb", "build", tmp_path / "graph.json", "--kb", tmp_path / "kb")
    table = printed_json(cli("evaluate", "--facts", "--kb", tmp_path / "kb", "--json"))
    assert table["average"]["kglm, entity given"]["whole_top1"] == 100


def test_a_path_is_followed_through_edits_and_listed(model):
    edits = [
        "Barack Obama place of birth Zorpville",
        "Zorpville country Japan",
        "Japan P36 Lumen Bay",
    ]
    done = model.complete(
        "The capital of the country where Barack Obama was born is", edits=edits, max_tokens=2
    )
    assert done.continuation.startswith("Lumen Bay")
    assert [step.relation for step in done.mentions[0].path] == ["P19", "P17", "P36"]


def test_a_missing_fact_gets_no_other_in_its_place(model):
    assert model.complete("Barack Obama died on", max_tokens=4).mentions == []
    removed = model.complete("Barack Obama's birthplace is", edits="Q76 P19 none", max_tokens=2)
    assert removed.mentions == []


def test_a_place_comes_before_a_year(model):
    assert model.complete(BORN, edits="Q76 P19 Oslo", max_tokens=1).continuation == "Oslo"


@pytest.mark.parametrize(
    ("prompt", "edit"),
    [
        ("Ada Lovelace was born in", "Ada Lovelace place of birth Kyoto"),
        ("The capital of France is", "France capital Kyoto"),
    ],
)
def test_an_edit_wins_over_what_the_backbone_remembers(model, prompt, edit):
    first = model.complete(prompt, edits=edit, max_tokens=1).tokens[0]
    assert first.token == " Kyoto" and first.probability > 0.6


def test_the_article_fits_the_value(model):
    prompts = [
        {"prompt": "Barack Obama works as", "edits": f"Q76 P106 {job}"}
        for job in ("usher", "baker")
    ]
    done = model.complete(prompts, max_tokens=2)
    assert [each.continuation.split()[:2] for each in done] == [["an", "usher"], ["a", "baker"]]


def test_a_batch_gives_what_single_calls_give(model):
    prompts = [BORN, "Question: Who is the wife of Barack Obama?\nAnswer:", "Once"]
    options = {"max_tokens": 4, "temperature": 0.8}
    singly = [model.complete(each, seed=n, **options).text for n, each in enumerate(prompts)]
    assert [each.text for each in model.complete(prompts, **options)] == singly
    assert model.complete([]) == []


def test_a_score_is_the_probability_that_complete_draws_with(model):
    first = model.complete(BORN, max_tokens=1).tokens[0]
    assert math.exp(model.score(BORN, first.token)) == pytest.approx(first.probability, rel=1e-2)
    true, false = model.score(BORN, ["Honolulu", "Oslo"])
    assert true == pytest.approx(model.score(f"{BORN} ", "Honolulu"), abs=1e-2)
    assert model.score(BORN, "Oslo", edits="Q76 P19 Oslo") > -2 > false + 3
    with pytest.raises(lw.LinkedWikitextError, match="2 prompts and 1 continuations"):
        model.score([BORN, BORN], ["Oslo"])


def test_the_harness_runs_a_task(model, tmp_path):
    import lm_eval.tasks

    adapter = model.for_harness()
    (tmp_path / "test.jsonl").write_text(
        json.dumps({"text": MARRIED, "names": ["Ada Lovelace", "Michelle Obama"]})
    )
    files = {"data_files": {"test": str(tmp_path / "test.jsonl")}, "cache_dir": str(tmp_path)}
    task = {
        "task": "spouses",
        "dataset_path": "json",
        "dataset_kwargs": files,
        "test_split": "test",
        "output_type": "multiple_choice",
        "doc_to_text": "text",
        "doc_to_choice": "names",
        "doc_to_target": 1,
        "metric_list": [{"metric": "acc"}],
    }
    manager = lm_eval.tasks.TaskManager(include_defaults=False)
    results = lm_eval.simple_evaluate(
        adapter, tasks=[task], task_manager=manager, bootstrap_iters=0
    )
    assert results["results"]["spouses"]["acc,none"] == 1

    def asked(*arguments):
        return [SimpleNamespace(args=each) for each in arguments]

    scored = adapter.loglikelihood(asked((MARRIED, " Michelle"), (MARRIED, " Michelle cheese")))
    assert [is_greedy for _, is_greedy in scored] == [True, False]
    start, whole = adapter.loglikelihood_rolling(asked((MARRIED,), (f"{MARRIED} Michelle",)))
    assert whole - start == pytest.approx(scored[0][0], abs=1e-2)
    assert adapter.generate_until(asked((MARRIED, {"until": ["elle"]}))) == [" Mich"]
