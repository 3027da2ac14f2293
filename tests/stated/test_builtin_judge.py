import shutil
import subprocess
import sys

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from fitting.stated.base_model import NAME, load_base_model
from fitting.stated.export import export
from fitting.stated.network import Network
from linked_wikitext import annotate_text, read_corpus
from linked_wikitext.core.facts import Entity
from linked_wikitext.core.graph import Graph
from linked_wikitext.core.schema import Schema
from linked_wikitext.mentions.choice import read_weights
from linked_wikitext.stated.builtin import FOLDER, SCREEN
from linked_wikitext.stated.candidates import find_candidates
from linked_wikitext.stated.model import (
    CPU,
    CPU_GRAPH,
    GPU_GRAPH,
    TOKENIZER,
    WEIGHTS,
    JudgeModel,
    load_model,
)
from linked_wikitext.stated.question import CLS, SEP, Question, as_words, ask, encode, predicate_of
from linked_wikitext.stated.screen import screened
from linked_wikitext.store.reader import open_store
from linked_wikitext.util.errors import LinkedWikitextError
from tests.own_graph import write_graph
from tests.stated.world import BORN, KB
from tests.world import annotate

PIECES = Tokenizer.from_file(str(FOLDER / TOKENIZER))
QUESTIONS = [
    Question("", "Mara Voss", f" was{' really' * count} {verb} in", "Ulm", ".", True, " born in")
    for count in (0, 3, 40)
    for verb in ("born", "seen", "buried")
]


def split(text):
    return PIECES.encode(text).ids


def questions_in(text, title=None):
    record = annotate(text, title, KB, judge="none")
    return [ask(record, each, " born in") for each in find_candidates(record, Graph(KB, 100))]


def test_super_mario_land_states_its_date_genre_publisher_and_platform(sample_dataset):
    [record] = (each for each in read_corpus(sample_dataset) if each.title == "Super Mario Land")
    own = {fact.relation for fact in record.facts if fact.subject == record.id}
    assert own >= {"P577", "P136", "P123", "P400"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Alder Mills outranked Birch Freight.", {("a", "OUTRANKED", "b")}),
        ("Alder Mills was outranked by Birch Freight.", {("b", "OUTRANKED", "a")}),
        ("Alder Mills insures Birch Freight.", {("a", "ex:insurerOf", "b")}),
        ("Did Alder Mills outranked Birch Freight?", set()),
        ("Alder Mills plans to insure Birch Freight.", set()),
        ("Alder Mills denied that it had outranked Birch Freight.", set()),
        ("Alder Mills and Birch Freight had stands at the fair.", set()),
        ("Alder Mills is old. Birch Freight is in the news.", set()),
        ("Birch Freight is old. The insurer is Alder Mills.", {("a", "ex:insurerOf", "b")}),
    ],
)
def test_a_relation_that_it_never_saw_is_read_from_its_id(tmp_path, text, expected):
    graph = [
        Entity("a", ("Alder Mills",), edges=(("OUTRANKED", "b"), ("ex:insurerOf", "b"))),
        Entity("b", ("Birch Freight",), edges=(("OUTRANKED", "a"),)),
    ]
    write_graph(graph, Schema(relations=frozenset(dict(graph[0].edges))), tmp_path / "kb")
    facts = annotate_text(text, open_store(tmp_path / "kb")).facts
    assert {(fact.subject, fact.relation, fact.object) for fact in facts} == expected


@pytest.mark.parametrize(
    "name",
    ["birthPlace", "BIRTH_PLACE", "Birth Place", "dbo:birthPlace", "http://x.org/birthPlace"],
)
def test_a_relations_name_becomes_words(name):
    assert as_words(name) == "birth place"


def test_the_premise_is_the_sentences_that_hold_the_two_ends():
    assert questions_in(f"It rained. {BORN} It snowed.") == questions_in(BORN)
    [across, _] = questions_in("It rained. [[Mara Voss]] left. Bells rang in [[Ulm]]. It snowed.")
    assert across[:5] == ("", "Mara Voss", " left. Bells rang in", "Ulm", ".")


@given(st.lists(st.text("[]{} CLSEP<>x.\n\u200b語", max_size=900), min_size=6, max_size=6))
def test_no_text_makes_an_input_long_or_forges_a_mark(parts):
    pieces = encode(Question(*parts[:5], True, parts[5]), split)
    written = "".join(map(PIECES.id_to_token, (each for each in pieces if each > 3)))
    assert len(pieces) <= 160 and (pieces.count(CLS), pieces.count(SEP)) == (1, 2)
    assert [each for each in written if each in "[]{}"] == list("[]{}")


def test_no_score_depends_on_the_other_questions():
    model = load_model(FOLDER)
    assert model.probabilities(QUESTIONS) == [model.probabilities([q])[0] for q in QUESTIONS]


def test_the_gpus_graph_agrees_with_the_cpus():
    expected = JudgeModel(FOLDER, CPU_GRAPH, CPU).probabilities(QUESTIONS)
    found = JudgeModel(FOLDER, GPU_GRAPH, CPU).probabilities(QUESTIONS)
    assert found == pytest.approx(expected, abs=0.08)


def test_fitting_and_the_export_compute_what_transformers_computes(tmp_path):
    from transformers import AutoModelForSequenceClassification

    base, inputs = load_base_model(), [encode(each, split) for each in QUESTIONS[:6]]
    theirs = AutoModelForSequenceClassification.from_pretrained(NAME).eval()
    network = Network(base)
    with torch.no_grad():
        ours = network(inputs).softmax(1)
        for pieces, classes in zip(inputs, ours, strict=True):
            logits = theirs(inputs_embeds=base.embeddings[list(pieces)].float()[None]).logits
            assert torch.allclose(logits.softmax(1)[0], classes, atol=1e-3)
    export(network, tmp_path)
    shutil.copy(FOLDER / TOKENIZER, tmp_path)
    exported = JudgeModel(tmp_path, GPU_GRAPH, CPU).probabilities(QUESTIONS[:6])
    assert exported == pytest.approx(ours[:, 1].tolist(), abs=0.05)


def test_the_screen_rejects_a_list_of_countries_and_passes_a_border():
    def rejected(text):
        record = annotate(text, None, KB, judge="none")
        candidates = [c for c in find_candidates(record, Graph(KB, 100)) if c.relation == "P47"]
        return {screened(record, each, read_weights(SCREEN)) is not None for each in candidates}

    assert rejected("The film was shown in [[France]], and a year later in [[Spain]].") == {True}
    assert rejected("[[France]] borders [[Spain]] to the south.") == {False}


def test_the_weights_are_small_and_damage_is_named(tmp_path):
    assert sum(each.stat().st_size for each in FOLDER.iterdir()) <= 35_000_000
    shutil.copytree(FOLDER, tmp_path / "judge")
    with (tmp_path / "judge" / WEIGHTS).open("r+b") as file:
        file.truncate(1000)
    with pytest.raises(LinkedWikitextError, match="Install linked-wt2 again"):
        load_model(tmp_path / "judge")


def test_it_needs_no_torch():
    program = (
        "import sys; sys.modules.update(torch=None, transformers=None, huggingface_hub=None);"
        "import linked_wikitext as lw;"
        "assert lw.annotate_text('Ada Lovelace was born in London.', lw.sample_kb()).facts"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("label", "predicate"),
    [
        ("supplier name", "'s supplier is"),
        ("supplier id", "'s supplier is"),
        ("family name", "'s family name is"),
        ("name", "'s name is"),
        ("wrote", " wrote"),
        ("hit", "'s hit is"),
    ],
)
def test_a_label_becomes_a_predicate(label, predicate):
    assert predicate_of(label) == predicate
