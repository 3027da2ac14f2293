"""Fitting the question encoder, from a sentence encoder. It resumes after a kill."""

import logging
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from transformers import AutoModel, AutoTokenizer

from fitting.model.grammar import Grammar
from fitting.model.questions import Drawer, Labelled, held_out_questions, is_left_out
from fitting.model.relations import Relation
from linked_wikitext.core.facts import REVERSE
from linked_wikitext.kglm.pretrained.questions.encoder import (
    HOPS,
    LONGEST_TEXT,
    MOST_NAMES,
    QuestionEncoder,
    load_encoder,
    relation_keys,
    relation_scores,
    save_encoder,
)
from linked_wikitext.util.files import write_atomically

BASE = "sentence-transformers/all-MiniLM-L6-v2"
LEAVING_OUT, STRICT, STEPS = 700, 1800, 2250
"""The first steps leave some relations out, to be scored on them. After the strict steps, which
alone would make it doubt any unfamiliar wording, the last ones add loose wordings."""

_RATE, _HEAD_RATE, _WARM_UP = 1.2e-4, 2e-3, 60
_STEPS_BETWEEN_CHECKPOINTS = 50
_ABSENT, _OFFERED = 0.15, 0.4
"""These are the shares of hops whose relation is withheld, and of rivals that a hop is offered."""

_log = logging.getLogger(__name__)


class Scored(NamedTuple):
    lengths: Tensor
    logits: Tensor
    """Each hop has a row, with a column for each relation and a last one for none of them."""
    targets: Tensor


def fit_encoder(drawer: Drawer, scratch: Path, out: Path) -> None:
    encoder, checkpoint, first = _pretrained(scratch), scratch / "encoder.pt", 0
    layers = list(encoder.bert.encoder.layer[1:].parameters())
    heads = [each for name, each in encoder.named_parameters() if not name.startswith("bert.")]
    for weights in layers + heads:
        weights.requires_grad_(True)
    optimiser = torch.optim.AdamW([{"params": layers}, {"params": heads}], fused=True)
    if checkpoint.exists():
        first, weights, moments = torch.load(checkpoint)
        encoder.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    for step in range(first, STEPS):
        if step in (0, LEAVING_OUT):
            _log.info("Left-out relations at step %d: %s", step, left_out_scores(encoder, drawer))
        for group, rate in zip(optimiser.param_groups, (_RATE, _HEAD_RATE), strict=True):
            group["lr"] = rate * _rate_share(step)
        random = Random(step)
        batch = drawer.batch(random, leaves_out=step < LEAVING_OUT, is_loose=step >= STRICT)
        scored = _score(encoder, batch, drawer.inventory.relations, random, is_training=True)
        lengths = torch.tensor([len(each.hops) for each in batch])
        loss = cross_entropy(scored.logits, scored.targets) + cross_entropy(
            scored.lengths, lengths, label_smoothing=0.005
        )
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(layers + heads, 1.0)
        optimiser.step()
        if (step + 1) % _STEPS_BETWEEN_CHECKPOINTS == 0:
            _log.info("Step %d of %d: loss %.3f", step + 1, STEPS, loss.item())
            with write_atomically(checkpoint) as file:
                torch.save((step + 1, encoder.state_dict(), optimiser.state_dict()), file)
    _calibrate_lengths(encoder, drawer)
    save_encoder(out, encoder)


def _rate_share(step: int) -> float:
    if step < STRICT:
        return min((step + 1) / _WARM_UP, (STRICT - step) / (STRICT - _WARM_UP))
    return min((step - STRICT + 1) / _WARM_UP, (STEPS - step) / (STEPS - STRICT)) / 2


def _calibrate_lengths(encoder: QuestionEncoder, drawer: Drawer) -> None:
    """Temper the lengths' logits, on wordings that it never saw beside as many of its own."""
    seeds = range(STEPS, STEPS + 12)
    drawn = [each for seed in seeds for each in drawer.batch(Random(seed), is_loose=True)]
    held_out = held_out_questions()
    batch = drawn + held_out * (len(drawn) // len(held_out))
    with torch.no_grad():
        logits = encoder.questions([each.wording for each in batch]).lengths
    targets = torch.tensor([len(each.hops) for each in batch])
    scale, shifts = (
        torch.ones((), requires_grad=True),
        torch.zeros(logits.shape[1], requires_grad=True),
    )
    optimiser = torch.optim.Adam([scale, shifts], 0.02)
    for _ in range(500):
        optimiser.zero_grad()
        cross_entropy(logits * scale + shifts, targets).backward()
        optimiser.step()
    _log.info(
        "The lengths' logits are scaled by %.2f and shifted by %s.", scale.item(), shifts.tolist()
    )
    with torch.no_grad():
        encoder.length.weight.mul_(scale)
        encoder.length.bias.mul_(scale).add_(shifts)


@torch.no_grad()
def left_out_scores(encoder: QuestionEncoder, drawer: Drawer) -> dict[str, float]:
    """Give the percentages of present relations that are found, and of absent ones declined."""
    random, written = Random(0), drawer.inventory.written
    grammar, left_out = Grammar(random), [e for e in written if is_left_out(e.answers[0])]
    batch = [
        Labelled(grammar.path([phrases], is_direct=number % 3 == 0), (phrases.answers,))
        for phrases in left_out
        for number in range(20)
    ]
    _, logits, targets = _score(encoder, batch, drawer.inventory.relations, random, False)
    is_absent = targets == logits.shape[1] - 1
    is_right, is_best = logits.argmax(1) == targets, logits[:, :-1].argmax(1) == targets
    shares = {
        "best": is_best[~is_absent],
        "found": is_right[~is_absent],
        "declined": is_right[is_absent],
    }
    return {name: round(100 * float(each.float().mean()), 1) for name, each in shares.items()}


def _pretrained(scratch: Path) -> QuestionEncoder:
    """The word vectors stay frozen, and are rounded first so that training allows for that."""
    numbers = AutoTokenizer.from_pretrained(BASE).get_vocab()
    weights = AutoModel.from_pretrained(BASE, add_pooling_layer=False).state_dict()
    positions = "embeddings.position_embeddings.weight"
    torch.manual_seed(0)
    encoder = QuestionEncoder(sorted(numbers, key=numbers.get))
    encoder.bert.load_state_dict({**weights, positions: weights[positions][:LONGEST_TEXT]})
    save_encoder(scratch / "untrained.safetensors", encoder)
    return load_encoder(scratch / "untrained.safetensors")


def _score(
    encoder: QuestionEncoder,
    batch: Sequence[Labelled],
    relations: dict[str, Relation],
    random: Random,
    is_training: bool,
) -> Scored:
    asked = [hop for each in batch for hop in each.hops]
    used = {hop[0] for hop in asked} | {r for hop in asked for r in hop if random.random() < 0.1}
    forward = sorted({each.removeprefix(REVERSE) for each in used})
    names = [
        _some_names(relations[each], random) if is_training else relations[each].names[:MOST_NAMES]
        for each in forward
    ]
    keys = {
        way + relation: relation_keys(
            vectors, "entity" if way else relations[relation].kind, bool(way)
        )
        for relation, vectors in zip(forward, encoder.names(names), strict=True)
        for way in ("", REVERSE)
    }
    encoded, columns = encoder.questions([each.wording for each in batch]), list(keys)
    rows = [number for number, each in enumerate(batch) for _ in each.hops]
    places = [HOPS.index((len(each.hops), hop)) for each in batch for hop in range(len(each.hops))]
    scores = relation_scores(encoded.hops[rows, places], list(keys.values()))
    offers, targets = zip(*(_offer(hop, columns, random) for hop in asked), strict=True)
    scores = scores.masked_fill(~torch.tensor(offers), -torch.inf)
    logits = torch.column_stack([scores, encoded.thresholds[rows, places]])
    return Scored(encoded.lengths, logits, torch.tensor(targets))


def _some_names(relation: Relation, random: Random) -> list[str]:
    """A user's graph often has one name for a relation, and Wikidata has many."""
    label, *aliases = relation.names
    return [label, *random.sample(aliases, min(len(aliases), random.choice([0, 0, 1, 2, 3, 5])))]


def _offer(answers: tuple[str, ...], columns: list[str], random: Random) -> tuple[list[bool], int]:
    """Draw the relations that an entity has, and return them with the right one's column."""
    offered = {
        each: random.random() < (_OFFERED / 2 if each.startswith(REVERSE) else _OFFERED)
        for each in columns
    }
    opposite = answers[0].removeprefix(REVERSE) if REVERSE in answers[0] else REVERSE + answers[0]
    offered[opposite] = random.random() < _OFFERED
    offered[answers[0]] = random.random() >= (2 * _ABSENT if len(answers) > 1 else _ABSENT)
    right = next((columns.index(each) for each in answers if offered.get(each)), len(columns))
    return list(offered.values()), right
