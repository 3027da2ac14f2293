"""KGLM on a frozen backbone is one proper distribution, whether it scores or writes."""

from itertools import product
from math import prod

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from linked_wikitext.kglm.pretrained import model as forward_algorithm
from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone
from linked_wikitext.kglm.pretrained.growing import Start, grow
from tests.kglm.pretrained.tiny import (
    draft_of,
    probabilities,
    random_model,
    save_backbone,
    word_tokenizer,
)
from tests.memory_kb import MemoryKB
from tests.world import item

PIECES = ["Ada", " born", " New", " York"]
ADA, BORN, NEW, YORK = range(2, 6)
TEXTS = st.lists(st.integers(1, 5), max_size=14).map(lambda rest: (ADA, BORN, *rest))
CPU = torch.device("cpu")


def graph(birthplace="Q2"):
    """One name begins another, one tail has two names, and two relations lead to one tail."""
    return MemoryKB(
        [
            item("Q1", "Ada", edges=[f"P19 {birthplace}", "P551 Q2", "P551 Q3"]),
            item("Q2", "New York", "York"),
            item("Q3", "New"),
            item("Q4", "York York New"),
            item("P19", "born in", title=None),
        ]
    )


@pytest.fixture(scope="module")
def backbone(tmp_path_factory):
    folder = save_backbone(tmp_path_factory.mktemp("backbone"), word_tokenizer(PIECES), window=8)
    return FrozenBackbone(str(folder), CPU)


@pytest.fixture(scope="module")
def model(backbone):
    return random_model(backbone, graph())


@pytest.mark.parametrize("follows_edges", [True, False])
def test_all_texts_sum_to_one(backbone, follows_edges):
    model = random_model(backbone, graph(), follows_edges)
    texts = ((ADA, BORN, *rest) for rest in product(range(6), repeat=3))
    assert sum(prod(probabilities(model, text)[2:]) for text in texts) == pytest.approx(1, abs=1e-4)


def test_the_bound_is_the_sum_over_every_annotation(model):
    text = (ADA, BORN, NEW, YORK, YORK, BORN, NEW, ADA, NEW)
    offered = [draft_of(model, text[:row])._next_step() for row in range(len(text))]

    def annotations(row, is_after_name=False):
        if row >= len(text):
            yield 1.0
            return
        plain, after_name, copies = offered[row]
        written = float((plain * after_name if is_after_name else plain)[text[row]])
        yield from (written * rest for rest in annotations(row + 1))
        for copy, p in copies:
            if text[row : copy.end] == copy.pieces[: len(text) - row]:
                yield from (p * rest for rest in annotations(copy.end, True))

    each = list(annotations(0))
    assert sum(map(bool, each)) > 4 and max(each) < sum(each) * 0.95
    assert prod(probabilities(model, text)) == pytest.approx(sum(each), rel=1e-2)


def drawn_with(model, prompts, texts):
    """Return the probability that writing gives each piece of each text, all in one batch."""
    drawn = [[] for _ in texts]

    def force(number, draft):
        if len(drawn[number]) == len(texts[number]):
            return None
        following, piece = draft.next_piece(), texts[number][len(drawn[number])]
        assert float(following.sum()) == pytest.approx(1, abs=1e-3)
        drawn[number].append(float(following[piece]))
        return piece

    assert len(list(grow([Start(model, prompt) for prompt in prompts], force))) == len(texts)
    return drawn


def test_a_prompt_may_end_inside_a_name(model):
    text = (ADA, BORN, NEW, YORK, YORK, BORN, NEW, NEW)
    scored = probabilities(model, text)
    for cut in range(1, len(text)):
        [drawn] = drawn_with(model, [model.backbone.tokenizer.text(text[:cut])], [text[cut:]])
        assert drawn == pytest.approx(scored[cut:], rel=1e-2)


@settings(max_examples=10)
@given(TEXTS, TEXTS)
def test_writing_in_a_batch_draws_from_what_is_scored(model, one, other):
    whole, rest = drawn_with(model, ["", "Ada born"], [one, other[2:]])
    assert whole == pytest.approx(probabilities(model, one), rel=1e-2)
    assert rest == pytest.approx(probabilities(model, other)[2:], rel=1e-2)


@settings(max_examples=15)
@given(TEXTS, TEXTS, st.integers(1, 5))
def test_no_score_depends_on_what_follows_or_on_the_batch(model, text, more, rows):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(forward_algorithm, "ROWS_AT_ONCE", rows)
        longer = probabilities(model, text + more)
    assert longer[: len(text)] == pytest.approx(probabilities(model, text), rel=1e-2)


def test_a_copied_name_is_not_lengthened_into_another_word(model):
    plain, after_name, _ = draft_of(model, (ADA, BORN, YORK))._next_step()
    assert plain[ADA] > 0 == after_name[ADA]  # "Ada" is the one piece with no space before it.
    assert float(plain @ after_name) == pytest.approx(float(plain.sum()), rel=1e-2)


def test_a_sentence_copies_a_tail_once(model):
    def tails(*text):
        return {copy.tail for copy, p in draft_of(model, text)._next_step().begun if p}

    assert tails(ADA, BORN, YORK, BORN) == tails(ADA, BORN) - {"Q2"} == {"Q3"}


def test_an_edited_fact_is_as_likely_to_be_taken_as_the_true_one(backbone):
    def taken(birthplace):
        copies = draft_of(random_model(backbone, graph(birthplace)), (ADA, BORN))._next_step().begun
        return sum(p for copy, p in copies if copy.slot.relation == "P19")

    assert 0.05 < taken("Q4") == pytest.approx(taken("Q2"))


@pytest.mark.parametrize("name", ["HuggingFaceTB/SmolLM2-135M", "distilbert/distilgpt2"])
def test_real_backbones_of_two_families(name):
    model = random_model(FrozenBackbone(name, CPU), graph())
    prompt, encode = "Ada, née Ünï 😀, was born in", model.backbone.tokenizer.encode
    text = encode(f"{prompt} New York")
    drawn, _ = drawn_with(model, [prompt, "Ada"], [text[-2:], text[-2:]])
    assert drawn == pytest.approx(probabilities(model, text)[-2:], rel=1e-2)
    copies = [copy for copy, _ in draft_of(model, text).copied]
    assert {copy.tail for copy in copies} == {"Q2", "Q3"}
    assert any(copy.slot.via == () for copy in copies)
