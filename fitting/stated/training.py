"""Fitting the network in stages, each of which resumes where it was stopped."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random
from typing import TypeVar

import torch
from torch.nn.functional import cross_entropy

from fitting.stated.labels import Example, Label
from fitting.stated.network import Network
from linked_wikitext.stated.question import Question, Split, encode
from linked_wikitext.util.pool import available_cores

BATCH, PART = 24, 6
"""A batch runs in parts of like length, so that it mixes all sources and is little padded."""
STEPS_BETWEEN_SAVES = 100
WARM_UP = 40

Row = tuple[tuple[int, ...], Label]
Item = TypeVar("Item")

# The matrices are too small for torch to share among cores, so each thread takes whole parts.
_THREADS = ThreadPoolExecutor(available_cores(), initializer=torch.set_num_threads, initargs=(1,))


def fit(
    network: Network, examples: Sequence[Example], split: Split, rate: float, path: Path
) -> None:
    """One pass over the examples, with a rate that falls to zero. `path` keeps the result."""
    if path.exists():
        network.load_state_dict(torch.load(path))
        return
    rows = [(encode(each.question, split), each.label) for each in examples]
    Random(0).shuffle(rows)
    fitted = [each for each in network.parameters() if each.requires_grad]
    optimizer = torch.optim.AdamW(fitted, rate, betas=(0.9, 0.99), eps=1e-6, fused=True)
    steps, done, unfinished = len(rows) // BATCH, 0, path.with_suffix(".partial")
    if unfinished.exists():
        done, weights, moments = torch.load(unfinished)
        network.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    losses: list[float] = []
    started = time.monotonic()
    for step in range(done, steps):
        optimizer.param_groups[0]["lr"] = rate * min((step + 1) / WARM_UP, 1 - step / steps)
        batch = sorted(rows[step * BATCH : (step + 1) * BATCH], key=lambda row: -len(row[0]))
        losses += _THREADS.map(partial(_learn, network), _parts(batch, PART))
        torch.nn.utils.clip_grad_norm_(fitted, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if (step + 1) % STEPS_BETWEEN_SAVES == 0:
            _save((step + 1, network.state_dict(), optimizer.state_dict()), unfinished)
            mean, seconds = sum(losses) / len(losses), time.monotonic() - started
            print(f"{path.stem}: step {step + 1} of {steps}, loss {mean:.3f}, {seconds:.0f} s")
            losses.clear()
    _save(network.state_dict(), path)
    unfinished.unlink(missing_ok=True)


def probabilities(network: Network, questions: Sequence[Question], split: Split) -> list[float]:
    def answer(inputs: Sequence[tuple[int, ...]]) -> list[float]:
        with torch.no_grad(), _bfloat16():
            stated: list[float] = network(inputs).softmax(1)[:, Label.STATED].tolist()
        return stated

    inputs = [encode(each, split) for each in questions]
    distinct = sorted(set(inputs), key=lambda each: (len(each), each))
    answers = chain.from_iterable(_THREADS.map(answer, _parts(distinct, BATCH)))
    found = dict(zip(distinct, answers, strict=True))
    return [found[each] for each in inputs]


def _learn(network: Network, rows: Sequence[Row]) -> float:
    inputs, labels = zip(*rows, strict=True)
    with _bfloat16():
        loss = cross_entropy(network(inputs), torch.tensor(labels))
    (loss * len(rows) / BATCH).backward()
    return loss.item()


def _parts(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _bfloat16() -> torch.autocast:
    """It more than doubles the speed of a processor that has it, and is very slow on any other."""
    return torch.autocast("cpu", torch.bfloat16, torch.cpu._is_avx512_bf16_supported())


def _save(state: object, path: Path) -> None:
    torch.save(state, new := path.with_suffix(".new"))
    new.replace(path)
