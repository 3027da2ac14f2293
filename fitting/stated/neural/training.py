"""Fitting the neural judge's adapters and its readout."""

import sys
from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from fitting.stated.neural.examples import Example
from linked_wikitext.stated.neural.network import Entailer

BATCH = 16
WARM_UP = 0.06


@torch.no_grad()
def start_head(network: Entailer) -> None:
    """Begin as the entailment model itself, whose logits are large."""
    generator = torch.Generator().manual_seed(0)
    for name, weights in network.head().items():
        weights.zero_()
        if name.endswith(".down"):
            weights.normal_(0, len(weights) ** -0.5, generator=generator)
    rows, label = network.model.classifier.weight, network.model.config.label2id
    against = (rows[label["neutral"]] + rows[label["contradiction"]]) / 2
    network.readout.weight[0, : rows.shape[1]] = (rows[label["entailment"]] - against) / 3


def best_of_each(logits: Tensor, examples: Sequence[Example]) -> Tensor:
    parts = logits.flatten().split([len(each.questions) for each in examples])
    return torch.stack([part.max() for part in parts])


def train(network: Entailer, examples: Sequence[Example], rate: float, random: Random) -> None:
    """One pass, in batches of like length. The rate rises briefly, and then falls to nothing."""
    ordered = sorted(
        examples, key=lambda each: max(len(q.pieces) for q in each.questions) + 4 * random.random()
    )
    batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    random.shuffle(batches)
    head, recent = network.head(), 0.0
    adapters = [weights for name, weights in head.items() if not name.startswith("readout")]
    optimizer = torch.optim.AdamW(adapters, rate)
    optimizer.add_param_group({"params": network.readout.parameters(), "lr": rate / 4})
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARM_UP * len(batches)), 1 - step / len(batches))
    )
    for step, batch in enumerate(batches, 1):
        logits = network.readout(network([q for each in batch for q in each.questions]))
        wanted = torch.tensor([float(each.stated) for each in batch])
        loss = binary_cross_entropy_with_logits(best_of_each(logits, batch), wanted)
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(head.values(), 1.0)
        optimizer.step()
        schedule.step()
        recent += loss.item()
        if step % 50 == 0:
            print(f"step {step} of {len(batches)}: loss {recent / 50:.3f}", file=sys.stderr)
            recent = 0.0
