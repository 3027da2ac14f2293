"""Every model is a proper distribution, and every estimator agrees with exact enumeration."""

from functools import cache
from itertools import product

import numpy as np
import pytest
import torch

from linked_wikitext.core.corpus import START
from linked_wikitext.core.facts import REFLEXIVE
from linked_wikitext.kglm.data.batches import EntitySpan, Example, windows
from linked_wikitext.kglm.evaluation.perplexity import Method, importance_weights, log_mean
from linked_wikitext.kglm.models.joint import joint_scores
from linked_wikitext.kglm.models.language_model import PPL, UPP
from linked_wikitext.kglm.presets import MODELS
from tests.kglm.toy import (
    KNOWN_WORDS,
    LEXICON,
    NARROW,
    PAPER,
    UNKNOWN_WORDS,
    every_annotation,
    toy_model,
)

LATENT = [name for name in MODELS if name != "awd-lstm"]
WORDS = KNOWN_WORDS + UNKNOWN_WORDS
TEXTS = [(START, "Ada", "Lovelace", "in", "York"), (START, "Zed", "Ada", "1815")]


def example(model, tokens, mentions=()):
    return Example([model.vocabulary.id(token) for token in tokens], mentions)


def enumerated(name, model, tokens):
    examples = [example(model, tokens, z) for z in every_annotation(name, len(tokens))]
    return np.logaddexp.reduce(joint_scores(model, examples, 512))


@cache
def exact(name, tokens):
    return enumerated(name, toy_model(name), tokens)


def bound(name, tokens, width):
    return toy_model(name).bound(tokens, LEXICON, width)


@pytest.mark.parametrize("preset", [NARROW, PAPER], ids=["narrow", "paper"])
@pytest.mark.parametrize("name", MODELS)
def test_all_texts_with_all_their_annotations_sum_to_one(name, preset):
    model = toy_model(name, preset)
    texts = {words: enumerated(name, model, (START, *words)) for words in product(WORDS, repeat=2)}
    assert sum(np.exp(scores[UPP]) for scores in texts.values()) == pytest.approx(1, abs=1e-5)
    # For PPL all unknown words are one event, so any one of them stands for it.
    for unknown in UNKNOWN_WORDS:
        closed = product([*KNOWN_WORDS, unknown], repeat=2)
        assert sum(np.exp(texts[words][PPL]) for words in closed) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("name", MODELS)
def test_a_word_after_two_possible_parents_sums_to_one(name):
    prefix = (START, "Ada", "Zed")
    longer = [exact(name, (*prefix, word))[UPP] for word in WORDS]
    assert np.logaddexp.reduce(longer) == pytest.approx(exact(name, prefix)[UPP], abs=1e-5)


@pytest.mark.parametrize("name", LATENT)
def test_the_proposal_sums_to_one_over_annotations(name):
    proposal = toy_model(name, proposal=True)
    assert enumerated(name, proposal, TEXTS[1]) == pytest.approx([0, 0], abs=1e-5)


def test_a_mention_sums_over_its_explanations():
    model, tokens = toy_model("kglm"), (START, "Ada", "York", "York")
    ways = [("P19", "Q1"), ("P551", "Q1"), (REFLEXIVE, "Q2")]
    first = (EntitySpan(1, 2, "Q1"), EntitySpan(2, 3, "Q2"))
    groups = [tuple(ways), *((way,) for way in ways)]
    examples = [example(model, tokens, (*first, EntitySpan(3, 4, "Q2", group))) for group in groups]
    together, *apart = joint_scores(model, examples, 4)
    assert together == pytest.approx(np.logaddexp.reduce(apart), abs=1e-5)


@pytest.mark.parametrize("tokens", TEXTS)
@pytest.mark.parametrize("name", MODELS)
def test_a_wide_beam_equals_enumeration(name, tokens):
    assert bound(name, tokens, 4096) == pytest.approx(exact(name, tokens), abs=1e-5)


@pytest.mark.parametrize("name", ["kglm", "entity-copynet"])
def test_the_beam_stays_exact_across_segments(name, monkeypatch):
    monkeypatch.setattr("linked_wikitext.kglm.models.kglm.lattice._SEGMENT", 1)
    assert bound(name, TEXTS[0], 4096) == pytest.approx(exact(name, TEXTS[0]), abs=1e-5)


@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize("name", LATENT)
def test_a_narrow_beam_is_a_strict_bound(name, width):
    for tokens in TEXTS:
        plain = joint_scores(model := toy_model(name), [example(model, tokens)], 1)[0]
        found = bound(name, tokens, width)
        assert (found < exact(name, tokens)).all()
        assert (found > plain - 3).all()


@pytest.mark.parametrize("name", LATENT)
def test_importance_converges_to_enumeration(name, monkeypatch):
    # Random weights pay no heed to names, so a proposal that does would converge slowly.
    monkeypatch.setattr("linked_wikitext.kglm.models.kglm.sampler._NAMED_SHARE", 0.3)
    model, proposal = (toy_model(name, proposal=bool(n), seed=n, spread=0.2) for n in (0, 1))
    tokens = TEXTS[1]
    truth = enumerated(name, model, tokens)
    weights = importance_weights(
        model, proposal, LEXICON, tokens, Method(samples=3000, batch_size=512)
    )
    ratios = np.exp(weights - truth)
    error = ratios.std(0) / len(ratios) ** 0.5
    assert (error < 0.05).all()
    assert (abs(np.exp(log_mean(weights) - truth) - 1) < 3 * error).all()


@pytest.mark.parametrize("name", LATENT)
def test_the_draws_follow_the_seed(name):
    pair = toy_model(name), toy_model(name, proposal=True)
    first, again, other = (
        importance_weights(*pair, LEXICON, TEXTS[0], Method(samples=9, seed=seed)).tolist()
        for seed in (0, 0, 1)
    )
    assert first == again != other


@pytest.mark.parametrize("name", MODELS)
def test_scores_depend_on_neither_batch_size_nor_window(name):
    model = toy_model(name, PAPER)
    examples = [
        example(model, tokens, mentions)
        for tokens in TEXTS
        for mentions in list(every_annotation(name, len(tokens)))[::97][:12]
    ]
    expected = joint_scores(model, examples, 1)
    for batch_size, length in ((3, 1), (5, 2), (64, 3)):
        totals, state = np.zeros_like(expected), {}
        for window in windows(examples, batch_size, length):
            scores, _, state = model.forward(window, state)
            for row, part in zip(window.rows, scores.split(window.lengths.tolist()), strict=True):
                totals[row.number] += part.sum(0).numpy()
        assert totals == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("name", MODELS)
def test_dropout_and_noise_are_on_in_training_alone(name):
    model = toy_model(name, PAPER)
    examples = [example(model, TEXTS[1], list(every_annotation(name, 4))[-1])]
    assert (joint_scores(model, examples, 1) == joint_scores(model, examples, 1)).all()
    model.train()
    assert (joint_scores(model, examples, 1) != joint_scores(model, examples, 1)).all()


def test_a_new_entity_is_noisy_in_training():
    model = toy_model("entity-nlm")
    assert torch.equal(*model.new_vectors(2))
    assert not torch.equal(*model.train().new_vectors(2))


@pytest.mark.parametrize("name", MODELS)
def test_a_step_in_bfloat16_reaches_every_weight(name, monkeypatch):
    model = toy_model(name, PAPER).train().requires_grad_()
    examples = [example(model, TEXTS[0], z) for z in list(every_annotation(name, 5))[::41]]
    # The CPU's own bfloat16 LSTM needs AVX-512, so the plain one stands in for it.
    monkeypatch.setattr(torch.backends.mkldnn, "enabled", False)
    with torch.autocast("cpu", torch.bfloat16):
        scores, penalty, _ = model.forward(next(windows(examples, 64, 8)), {})
    (penalty - scores[:, UPP].mean()).backward()
    unused = {"relation_offsets"} if name == "entity-copynet" else set()
    for key, weights in model.named_parameters():
        if weights.numel() and key not in unused:
            assert weights.grad.isfinite().all() and weights.grad.any(), key


def test_completion_is_the_conditional_of_the_joint():
    model, tokens, mentions = toy_model("kglm"), (START, "Ada"), (EntitySpan(1, 2, "Q1"),)
    prediction = model.predict(tokens, mentions)
    prefix = joint_scores(model, [example(model, tokens, mentions)], 1)[0, UPP]
    endings = [
        z
        for z in every_annotation("kglm", 3)
        if z and z[0][::2] == (1, "Q1")
        # Completion leaves out new entities beyond the set.
        if z[-1].explanations or z[-1].entity in LEXICON.new_entities
    ]
    for word in KNOWN_WORDS:
        scores = joint_scores(model, [example(model, (*tokens, word), z) for z in endings], 64)
        found = prediction.joint[:, model.vocabulary.id(word)].sum()
        assert found == pytest.approx(np.exp(scores[:, UPP] - prefix).sum(), abs=1e-5)


@pytest.mark.parametrize("name", ["awd-lstm", "entity-nlm"])
def test_the_baselines_next_words_sum_to_one(name):
    assert toy_model(name).predict(TEXTS[0], ()).joint.sum() == pytest.approx(1, abs=1e-5)
