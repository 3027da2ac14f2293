"""Every import, command and flag that the last release documented still works."""

import inspect
import json
import logging
import shlex
from importlib.metadata import entry_points
from pathlib import Path

import pytest

import linked_wikitext as lw
from linked_wikitext.cli import main
from tests.release.conftest import EXPECTED, LAST
from tests.release.make_fixtures import surface

SETTINGS = "--linker builtin --coref none --threshold 0.6 --window 50 --max-incoming 9"
LIVE = "--offline --contact me@example.org --max-lag 9 --max-lag-wait 9"
BUILD = f"--pages pages --splits splits --kb kb --out new --jobs 1 {SETTINGS} {LIVE}"
STAGES = ("dataset", "fetch", "extract", "link", "coref", "expand", "emit")
PINNED = "--revisions live-dataset/revisions.jsonl --offline --out new"

# Each call, and something that it prints.
CALLS = {
    "--version": lw.__version__,
    "-q --quiet kb -q --quiet show Q84 --kb kb --json": "London",
    "kb build dump.json --kb new --redirects redirects.tsv --only-reachable --jobs 1 --json": "new",
    f"annotate pages --kb kb --format html -o a --output - {SETTINGS} {LIVE}": "Berners",
    f"explain pages London --kb kb --as-of 2016-09-26 {SETTINGS} {LIVE}": "Q84",
    **{f"{name} {BUILD}": "new" for name in STAGES},
    **{f"{name} {PINNED}": "new" for name in ("fetch", "extract")},
    f"plan {BUILD} --json": "cpu_hours",
    "status --splits splits --out dataset --as-of 2016-09-26 --scheduler tcp://x --json": "state",
    "stats dataset --json": "mention_spans",
    "verify dataset/test.jsonl --kb kb --window 900 --max-incoming 100": "passes",
    "view dataset -o a --output - --split test --limit 1 --kb kb": "Berners",
    "diff dataset zstd-dataset --json": "summary",
    "export dataset --to spacy --out new": "Wrote",
    "embed dataset --dimension 2 --loss margin --epochs 1 --seed 1 --max-entities 9"
    " --out v --json": "triples",
    "train dataset --model entity-copynet --preset small --out runs/kglm --passes 1"
    " --new-entities corpus --seed 1 --device cpu --overwrite": "entity-copynet",
    "evaluate runs/kglm --split valid --data dataset --estimator bound --beam 2 --samples 2"
    " --seed 1 --batch-size 2 --kb kb --device cpu --json": "upp",
    "evaluate runs/kglm --facts --prompts prompts.jsonl --baseline runs/awd-lstm": "born in",
    "complete runs/kglm 'Ada was born in' --entity Q7259 --set 'Q7259 P19 Q17' --kb kb": "Q7259",
    "complete runs/kglm Ada --json": "continuation",
}  # fmt: skip


@pytest.mark.usefixtures("cached_sites")
@pytest.mark.parametrize("call", CALLS)
def test_a_call_of_the_release_works(cli, call):
    prefix = ["Ada", "was", "born", "in"]
    prompt = {"prefix": prefix, "entity_id": "Q7259", "entity_indices": [0, 1]}
    Path("prompts.jsonl").write_text(json.dumps(prompt))
    assert CALLS[call] in cli(*shlex.split(call)).stdout


@pytest.mark.parametrize("command", EXPECTED[LAST]["commands"])
def test_a_command_keeps_its_arguments_flags_and_choices(command):
    released, now = EXPECTED[LAST]["commands"][command], dict(surface(main))[command]
    assert now["arguments"] == released["arguments"]
    for flag, choices in released["options"].items():
        assert set(now["options"][flag]) >= set(choices) - {"neural"}


@pytest.mark.parametrize("name", EXPECTED[LAST]["api"])
def test_a_public_name_keeps_its_parameters(name):
    assert name in lw.__all__ and getattr(lw, name)
    if released := EXPECTED[LAST]["api"][name]:
        parameters = inspect.signature(getattr(lw, name)).parameters.values()
        kept = [p for p in parameters if [p.name, p.kind.name] in released]
        assert [[p.name, p.kind.name] for p in kept] == released
        added = [p for p in parameters if p not in kept]
        assert all(p.default is not p.empty for p in added)
        positional = [p for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD]
        assert sorted(positional, key=added.__contains__) == positional


@pytest.mark.usefixtures("cached_sites")
def test_the_public_functions_work():
    settings = lw.Settings(linker="builtin", coref="none", threshold=0.5, window=9, max_incoming=9)
    links = [{"start": 0, "end": 3, "id": "Q7259"}]
    kb: lw.KnowledgeBase
    for kb in (lw.open_kb("kb"), lw.sample_kb(), lw.live_kb("me@example.org", offline=True)):
        assert lw.label_of(kb, "Q84") == "London"
    kb = lw.open_kb("kb")
    record = lw.annotate_text("Ada left London.", kb, id="Q7259", links=links, settings=settings)
    assert isinstance(record.annotations[1], lw.Annotation) and record.annotations[1].id == "Q84"
    assert record.annotations[1].explanations == [("P19", "Q7259")]
    assert isinstance(record, lw.Record) and record.text_of((3, 4)) == "London"
    assert lw.annotate_html(b"<p>Kyoto is a city.</p>", kb, title="Kyoto").id == "Q34600"
    with pytest.raises(lw.LinkedWikitextError):
        lw.read_corpus("absent")


def test_the_entry_point_and_the_logger(caplog):
    [script] = entry_points(group="console_scripts", name="linked-wt2")
    assert script.value == "linked_wikitext.cli:main" and script.load() is main
    links = [{"start": 0, "end": 3, "id": "Q1"}, {"start": 1, "end": 3, "id": "Q2"}]
    with caplog.at_level(logging.WARNING, "linked_wikitext"):
        lw.annotate_text("Ada", lw.sample_kb(), links=links)
    assert caplog.records[0].name.startswith("linked_wikitext.")
