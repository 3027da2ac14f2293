"""TransE with sparse updates: a step touches only the rows that its batch names."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize

from linked_wikitext.util.progress import track

_MARGIN = 1.0
_LEARNING_RATE = 0.3
_NEGATIVES = 128
_SHARPNESS = 7.0
_TRIPLES_TO_SEE = 8_000_000
_LARGEST_BATCH = 1024


@dataclass(frozen=True, kw_only=True)
class Training:
    """Each epoch of training sees each triple once, with its head or its tail corrupted."""

    dimension: int = 256
    epochs: int | None = None
    """With None, there are as many epochs as see 8 million triples, but from 10 to 60."""
    loss: Literal["softmax", "margin"] = "softmax"
    seed: int = 0

    def epochs_over(self, triple_count: int) -> int:
        return self.epochs or min(max(_TRIPLES_TO_SEE // max(triple_count, 1), 10), 60)


class _Table:
    """A matrix under Adagrad, with one accumulator a row."""

    def __init__(self, weights: Tensor, *, unit_rows: bool) -> None:
        self.weights = weights
        self._squares = torch.full((len(weights),), 1e-12)
        self._unit_rows = unit_rows

    def step(self, rows: Tensor, gradients: Tensor) -> None:
        distinct, positions = torch.unique(rows, return_inverse=True)
        summed = gradients.new_zeros(len(distinct), gradients.shape[1])
        summed.index_add_(0, positions, gradients)
        squares = self._squares[distinct] + torch.linalg.vector_norm(summed, dim=1).square()
        self._squares[distinct] = squares
        moved = self.weights.index_select(0, distinct)
        moved.addcmul_(summed, squares.rsqrt()[:, None], value=-_LEARNING_RATE)
        self.weights.index_copy_(0, distinct, normalize(moved) if self._unit_rows else moved)


def squared_distances(queries: Tensor, entities: Tensor) -> Tensor:
    """Return the squared distance from every query to every entity, as one matrix product."""
    lengths = queries.square().sum(1, keepdim=True) + entities.square().sum(1)
    return torch.addmm(lengths, queries, entities.T, alpha=-2)


def _margin_loss(queries: Tensor, tails: Tensor, wrong: Tensor) -> Tensor:
    true, corrupt = (queries - tails).square().sum(1), (queries - wrong).square().sum(1)
    return (_MARGIN + true - corrupt).relu().sum()


def _softmax_loss(queries: Tensor, tails: Tensor, wrong: Tensor) -> Tensor:
    """The batch shares its wrong entities, which makes scoring them one matrix product."""
    true = (queries - tails).square().sum(1, keepdim=True)
    distances = torch.cat([true, squared_distances(queries, wrong)], 1).clamp_min(1e-9).sqrt()
    first = torch.zeros(len(queries), dtype=torch.long)
    return cross_entropy(-_SHARPNESS * distances, first, reduction="sum")


def reversed_triples(triples: Tensor, relation_count: int) -> Tensor:
    """(tail, R:relation, head) for each (head, relation, tail)."""
    return triples.flip(1) + torch.tensor([0, relation_count, 0])


@contextmanager
def _one_thread() -> Iterator[None]:
    """With more threads, sums would round differently from one count of cores to another."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


@_one_thread()
def train_transe(
    triples: Tensor, entity_count: int, relation_count: int, training: Training
) -> tuple[Tensor, Tensor]:
    """The entity and relation matrices for rows of (head, relation, tail) numbers.

    Entities have length 1. Relation `r` read backwards has the row `relation_count + r`.
    """
    random = torch.Generator().manual_seed(training.seed)

    def table(count: int, *, unit_rows: bool) -> _Table:
        weights = normalize(torch.randn(count, training.dimension, generator=random))
        return _Table(weights, unit_rows=unit_rows)

    entities = table(entity_count, unit_rows=True)
    relations = table(2 * relation_count, unit_rows=False)
    backwards = reversed_triples(triples, relation_count)
    epochs = training.epochs_over(len(triples)) if len(triples) else 0
    # A small graph in large batches would get too few steps.
    batch_size = min(max(len(triples) // 16, 32), _LARGEST_BATCH)
    with track("Training TransE", epochs * len(triples)) as advance, torch.enable_grad():
        for _ in range(epochs):
            corrupt_head = torch.rand(len(triples), 1, generator=random) < 0.5
            order = torch.randperm(len(triples), generator=random)
            epoch = torch.where(corrupt_head, backwards, triples)[order]
            for batch in torch.split(epoch, batch_size):
                _step(batch, entities, relations, training, random)
                advance(len(batch))
    return entities.weights, relations.weights


def _step(
    batch: Tensor, entities: _Table, relations: _Table, training: Training, random: torch.Generator
) -> None:
    head_rows, relation_rows, tail_rows = batch.T
    wrong_count = len(batch) if training.loss == "margin" else _NEGATIVES
    wrong_rows = torch.randint(len(entities.weights), (wrong_count,), generator=random)
    queries = entities.weights.index_select(0, head_rows)
    queries += relations.weights.index_select(0, relation_rows)
    tails = entities.weights.index_select(0, tail_rows)
    wrong = entities.weights.index_select(0, wrong_rows)
    leaves = [leaf.requires_grad_() for leaf in (queries, tails, wrong)]
    if training.loss == "margin":
        loss = _margin_loss(queries, tails, wrong)
    else:
        loss = _softmax_loss(queries, tails, wrong)
    gradients = torch.autograd.grad(loss, leaves)
    entities.step(torch.cat([head_rows, tail_rows, wrong_rows]), torch.cat(gradients))
    relations.step(relation_rows, gradients[0])
