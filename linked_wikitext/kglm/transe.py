"""TransE with sparse updates: a step touches only the rows that its batch names."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize

from linked_wikitext.errors import LinkedWikitextError
from linked_wikitext.progress import track

LOSSES = ("softmax", "margin")

_MARGIN = 1.0


@dataclass(frozen=True, kw_only=True)
class Training:
    """How to train. Each epoch sees each triple once, with its head or its tail corrupted."""

    dimension: int = 256
    epochs: int = 20
    loss: str = "softmax"
    seed: int = 0
    batch_size: int = 1024
    negatives: int = 128
    """How many wrong entities the softmax loss draws. A batch shares them."""
    sharpness: float = 10.0
    """The softmax's logit is minus this times the distance."""
    learning_rate: float = 0.3


class _Table:
    """A matrix under Adagrad, with one accumulator a row."""

    def __init__(self, weights: Tensor, learning_rate: float, *, unit_rows: bool) -> None:
        self.weights = weights
        self._squares = torch.full((len(weights),), 1e-12)
        self._learning_rate = learning_rate
        self._unit_rows = unit_rows

    def step(self, rows: Tensor, gradients: Tensor) -> None:
        distinct, positions = rows.unique(return_inverse=True)
        summed = gradients.new_zeros(len(distinct), gradients.shape[1])
        summed.index_add_(0, positions, gradients)
        squares = self._squares[distinct] + torch.linalg.vector_norm(summed, dim=1).square()
        self._squares[distinct] = squares
        moved = self.weights.index_select(0, distinct)
        moved.addcmul_(summed, squares.rsqrt()[:, None], value=-self._learning_rate)
        self.weights.index_copy_(0, distinct, normalize(moved) if self._unit_rows else moved)


def squared_distances(queries: Tensor, entities: Tensor) -> Tensor:
    """From every query to every entity, as one matrix product."""
    lengths = queries.square().sum(1, keepdim=True) + entities.square().sum(1)
    return torch.addmm(lengths, queries, entities.T, alpha=-2)


def _margin_loss(queries: Tensor, tails: Tensor, wrong: Tensor) -> Tensor:
    true, corrupt = (queries - tails).square().sum(1), (queries - wrong).square().sum(1)
    return (_MARGIN + true - corrupt).relu().sum()


def _softmax_loss(queries: Tensor, tails: Tensor, wrong: Tensor, sharpness: float) -> Tensor:
    true = (queries - tails).square().sum(1, keepdim=True)
    distances = torch.cat([true, squared_distances(queries, wrong)], 1).clamp_min(1e-9).sqrt()
    first = torch.zeros(len(queries), dtype=torch.long)
    return cross_entropy(-sharpness * distances, first, reduction="sum")


def reversed_triples(triples: Tensor, relation_count: int) -> Tensor:
    """(tail, R:relation, head) for each (head, relation, tail)."""
    return triples.flip(1) + torch.tensor([0, relation_count, 0])


def train_transe(
    triples: Tensor, entity_count: int, relation_count: int, training: Training
) -> tuple[Tensor, Tensor]:
    """The entity and relation matrices for rows of (head, relation, tail) numbers.

    Entities have length 1. Relation `r` read backwards has the row `relation_count + r`.
    """
    random = torch.Generator().manual_seed(training.seed)

    def table(count: int, *, unit_rows: bool) -> _Table:
        weights = normalize(torch.randn(count, training.dimension, generator=random))
        return _Table(weights, training.learning_rate, unit_rows=unit_rows)

    entities = table(entity_count, unit_rows=True)
    relations = table(2 * relation_count, unit_rows=False)
    backwards = reversed_triples(triples, relation_count)
    with track("Training TransE", training.epochs * len(triples)) as advance, torch.enable_grad():
        for _ in range(training.epochs if len(triples) else 0):
            corrupt_head = torch.rand(len(triples), 1, generator=random) < 0.5
            order = torch.randperm(len(triples), generator=random)
            epoch = torch.where(corrupt_head, backwards, triples)[order]
            for batch in epoch.split(training.batch_size):
                _step(batch, entities, relations, training, random)
                advance(len(batch))
    return entities.weights, relations.weights


def _step(
    batch: Tensor, entities: _Table, relations: _Table, training: Training, random: torch.Generator
) -> None:
    head_rows, relation_rows, tail_rows = batch.T
    wrong_count = len(batch) if training.loss == "margin" else training.negatives
    wrong_rows = torch.randint(len(entities.weights), (wrong_count,), generator=random)
    queries = entities.weights.index_select(0, head_rows)
    queries += relations.weights.index_select(0, relation_rows)
    tails = entities.weights.index_select(0, tail_rows)
    wrong = entities.weights.index_select(0, wrong_rows)
    leaves = [leaf.requires_grad_() for leaf in (queries, tails, wrong)]
    if training.loss == "margin":
        loss = _margin_loss(queries, tails, wrong)
    else:
        loss = _softmax_loss(queries, tails, wrong, training.sharpness)
    if not math.isfinite(loss.item()):
        raise LinkedWikitextError("TransE's loss is no longer a number. Try another --seed.")
    gradients = torch.autograd.grad(loss, leaves)
    entities.step(torch.cat([head_rows, tail_rows, wrong_rows]), torch.cat(gradients))
    relations.step(relation_rows, gradients[0])
