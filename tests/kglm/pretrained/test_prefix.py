"""Who can be a parent, what can be copied, and what a text teaches."""

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from linked_wikitext.core.facts import Quantity
from linked_wikitext.core.graph import Graph
from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone
from linked_wikitext.kglm.pretrained.cues import COVERED, cue_features, cue_words, relation_names
from linked_wikitext.kglm.pretrained.examples import example_loss, excerpt_example
from linked_wikitext.kglm.pretrained.parents import RECENT
from linked_wikitext.kglm.pretrained.prefix import Prefix
from linked_wikitext.kglm.pretrained.states import Excerpt, choose_excerpts
from linked_wikitext.kglm.pretrained.tokenizer import Detokenizer
from linked_wikitext.lang.names import prose_names
from tests.kglm.pretrained.tiny import (
    END,
    WORDS,
    candidates_of,
    learned_tokenizer,
    random_model,
    save_backbone,
)
from tests.memory_kb import MemoryKB
from tests.reports.records import record
from tests.world import KB, annotate, item

BORN = "Ada Lovelace was born in London."


@pytest.fixture(scope="module")
def backbone(tmp_path_factory):
    tokenizer = learned_tokenizer([BORN, " December poet Charles Babbage Kennedy John"] * 3, 340)
    folder = save_backbone(tmp_path_factory.mktemp("backbone"), tokenizer, window=64)
    return FrozenBackbone(str(folder), torch.device("cpu"))


def prefix_of(backbone, text, kb=KB):
    return Prefix(candidates_of(kb, backbone.tokenizer), backbone.tokenizer.encode(text))


@pytest.mark.parametrize(
    ("text", "parents"),
    [
        ("Ada Lovelace was", {"Q7259"}),
        ("Ada Lovelace", set()),
        ("Augusta Ada King Lovelace (", {"Q7259"}),
        ("John Fitzgerald Kennedy,", {"Q9696"}),
        ("They left London.", {"Q84", "Q92561"}),
        (BORN, {"Q7259", "Q84"}),
        ("It is German.", set()),
    ],
)
def test_a_name_that_has_ended_gives_parents(backbone, text, parents):
    assert {each.entity for each in prefix_of(backbone, text).rows[-1].parents} == parents


def test_parents_are_bounded_and_the_opening_name_stays(backbone):
    names = [f"Town{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(60)]
    kb = MemoryKB(item(f"Q{n + 1}", name) for n, name in enumerate(names))
    text = f"{names[0]} is a place that is not far from {', '.join(names[1:])}."
    parents = [each.entity for each in prefix_of(backbone, text, kb).rows[-1].parents]
    assert parents == ["Q1", *(f"Q{n + 1}" for n in range(60 - RECENT, 60))]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Ada Lovelace (10 December 1815", "10 December 1815"),
        ("Ada Lovelace (1815 – November 27, 1852", "November 27, 1852"),
        ("Ada Lovelace (1815–1852", "1852"),
        ('Ada Lovelace liked "London', "London"),
        ("John F. Kennedy was an American", "American"),
        ("London had a poet, Ada Lovelace", "Ada Lovelace"),
    ],
)
def test_a_tail_is_offered_as_it_is_written(backbone, text, name):
    whole = [copy for copy in prefix_of(backbone, text).copies if copy.is_whole]
    assert name in [copy.slot.names[copy.number].text for copy in whole]


@pytest.mark.parametrize(
    ("amount", "unit", "names"),
    [
        ("+180", "Q174728", ("180 cm", "180")),
        ("+476512065", "Q4917", ("$476,512,065", "$476.5 million", "476,512,065")),
        ("+2000000000", None, ("2,000,000,000", "2 billion")),
        ("+4.50", "Q11229", ("4.5%", "4.5")),
        ("+12", "Q81292", ("12 acres", "12")),
    ],
)
def test_amounts_have_ordinary_spellings(amount, unit, names):
    assert prose_names(KB, Quantity(amount, unit).id) == names


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\ufffd")))
def test_a_transcript_gives_back_the_text(backbone, text):
    pieces = backbone.tokenizer.encode(text + END)
    assert backbone.end not in pieces
    assert "".join(Detokenizer(backbone.tokenizer, pieces).parts) == text + END


def test_the_last_words_match_a_relation_by_its_names():
    kb = MemoryKB([item("P36", "capital"), item("P9", "contraindicated with", "zqxwv")])
    wordings = [relation_names(Graph(kb, 100), WORDS, p) for p in ("P36", "P9")]
    texts = ["It rained. The capital of Kingdom of Naples is", "Aspirin is contraindicated with"]
    contexts = [cue_words(text, ["Kingdom of Naples"])[0] for text in texts]
    assert contexts[0] == ("the", "capital", "is")
    assert cue_features(contexts, wordings, WORDS)[..., COVERED].round().tolist() == [
        [1, 0],
        [0, 1],
    ]


def test_an_edge_that_the_text_does_not_state_teaches_no_relation(backbone):
    """The heads that choose a fact learn from the last name only if the record lists its fact."""
    model, stating = random_model(backbone, KB), annotate(BORN, "Ada Lovelace")
    pieces = backbone.tokenizer.encode(BORN)[:-1]
    before = backbone.tokenizer.encode(BORN.removesuffix(" London."))

    def gradient(record, pieces):
        states = backbone.read(pieces).states
        example = excerpt_example(model, Excerpt(record, pieces), states, bool)
        loss = example_loss(model.heads, example, states)
        return torch.autograd.grad(loss, model.heads.facts.by_cues[-1].bias)[0].tolist()

    assert [fact.relation for fact in stating.facts] == ["P19"]
    without_the_name = pytest.approx(gradient(stating, before), rel=1e-3)
    assert gradient(replace(stating, facts=()), pieces) == without_the_name
    assert gradient(stating, pieces) != without_the_name


@given(st.lists(st.integers(0, 400), max_size=12), st.integers(1, 3000))
def test_excerpts_keep_within_the_budget_and_are_whole_where_they_can_be(backbone, sizes, budget):
    records = [record("", f"{number}" + " a" * size) for number, size in enumerate(sizes)]
    whole = {each.text: backbone.tokenizer.encode(each.text) for each in records}
    chosen = choose_excerpts(records, backbone.tokenizer, budget)
    assert sum(len(each.pieces) for each in chosen) <= budget
    assert all(whole[r.text][: len(pieces)] == pieces for r, pieces in chosen)
    assert chosen == choose_excerpts(records[::-1], backbone.tokenizer, budget)
    if sum(map(len, whole.values())) <= budget >= 16 * len(records):
        assert {r.text: pieces for r, pieces in chosen} == whole
