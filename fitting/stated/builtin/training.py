"""Training the built-in judge's network on judgments, with unlabelled edges as a second task.

That task is to tell a pair's true relation from a random one. It teaches what words go with which
relation, from many more sentences and relations than anybody has judged.
"""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from fitting.stated.builtin.examples import Example, batch_of
from fitting.stated.builtin.network import TorchNetwork
from linked_wikitext.core.facts import is_qualifier
from linked_wikitext.stated.builtin.lexicon import Floats, RelationWords
from linked_wikitext.stated.builtin.reading import IS_MUTUAL, IS_QUALIFIER, SUBJECT_FEATURES

PASSES = 9
UNLABELLED_A_PASS = 6000

_BATCH, _BATCHES_SORTED_TOGETHER, _LEARNING_RATE = 96, 20, 7e-3
_ALL_YES_SOURCE, _ALL_YES_SHARE = "extra fewrel", 0.4
_REPEATS = {"dev": 2, "real": 2, "extra": 1, "denied": 1}
_TURNED_ROUND_SHARE, _NO_SUBJECT_SHARE = 0.15, 0.25
_FEWEST_TO_BE_KNOWN, _COMMON, _HARDLY_EVER = 5, 5000, 0.08


@dataclass(frozen=True)
class Material:
    words: list[str]
    vectors: Floats
    relations: dict[str, RelationWords]
    judged: list[Example]
    unlabelled: list[Example]

    def known(self) -> list[bool]:
        counts = Counter(each.relation for each in (*self.judged, *self.unlabelled))
        return [counts[number] >= _FEWEST_TO_BE_KNOWN for number in range(len(self.relations))]

    def network(self) -> TorchNetwork:
        meanings, likeness = map(
            torch.tensor, map(np.stack, zip(*self.relations.values(), strict=True))
        )
        return TorchNetwork(
            torch.tensor(self.vectors), meanings, likeness, torch.tensor(self.known())
        )


def train(material: Material, passes: int = PASSES) -> TorchNetwork:
    random.seed(0)
    torch.manual_seed(0)
    network, objective = material.network(), _Objective(material)
    parameters = [*network.parameters(), *objective.parameters()]
    optimiser = torch.optim.AdamW(parameters, _LEARNING_RATE, weight_decay=0.05, fused=True)
    batches = [batch for _ in range(passes) for batch in _batches(material)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _LEARNING_RATE, len(batches), pct_start=0.1, anneal_strategy="linear"
    )
    for batch in batches:
        optimiser.zero_grad()
        objective.forward(network, batch).backward()
        nn.utils.clip_grad_norm_(parameters, 1)
        optimiser.step()
        schedule.step()
    return network.eval()


@torch.no_grad()
def hardly_ever_stated(network: TorchNetwork, material: Material) -> list[str]:
    """Of the commonest relations, those whose edges the network nearly always turns down."""
    found = []
    counts = Counter(each.relation for each in material.unlabelled)
    for number, name in enumerate(material.relations):
        if counts[number] >= _COMMON:
            examples = [each for each in material.unlabelled if each.relation == number]
            claims, _ = batch_of(examples[:: len(examples) // 500])
            stated, _ = network.forward(network.encode(claims.windows, claims.present), claims)
            found += [name] * bool(stated.sigmoid().mean() < _HARDLY_EVER)
    return found


def _best(values: Tensor, owners: Tensor, count: int) -> Tensor:
    return torch.full((count,), -30.0).scatter_reduce(0, owners, values, "amax")


def _batches(material: Material) -> Iterator[list[Example]]:
    """One pass, in batches of like length. A rare relation's edges are drawn more often."""
    counts = Counter(each.relation for each in material.unlabelled)
    weights = [counts[each.relation] ** -0.5 for each in material.unlabelled]
    examples = random.choices(material.unlabelled, weights, k=UNLABELLED_A_PASS)
    for each in material.judged:
        if each.pairings and (each.source != _ALL_YES_SOURCE or random.random() < _ALL_YES_SHARE):
            examples += [each] * _REPEATS[each.source.split()[0]]
    random.shuffle(examples)
    batches, size = [], _BATCH * _BATCHES_SORTED_TOGETHER
    for first in range(0, len(examples), size):
        alike = sorted(
            examples[first : first + size], key=lambda e: max(len(p.window) for p in e.pairings)
        )
        batches += [alike[start : start + _BATCH] for start in range(0, len(alike), _BATCH)]
    yield from random.sample(batches, len(batches))


class _Objective(nn.Module):
    """`extra` has other shares of yes than real text. Biases that are thrown away take those."""

    def __init__(self, material: Material) -> None:
        super().__init__()
        extra = [each for each in material.judged if each.source.startswith("extra")]
        groups = dict.fromkeys(
            key for e in extra for key in ((e.source, None), (e.source, e.relation))
        )
        self._groups: dict[tuple[str, int | None], int] = {
            group: number for number, group in enumerate(groups, 1)
        }
        self.biases = nn.Embedding(len(groups) + 1, 1, padding_idx=0)
        nn.init.zeros_(self.biases.weight)
        judged, unlabelled = (
            Counter(each.relation for each in part)
            for part in (material.judged, material.unlabelled)
        )
        self._rival_weights = torch.tensor(
            [judged[n] ** 0.5 + 0.3 * unlabelled[n] ** 0.5 for n in range(len(material.relations))]
        )
        self._is_qualifier = torch.tensor(list(map(is_qualifier, material.relations))).float()

    def forward(self, network: TorchNetwork, batch: list[Example]) -> Tensor:
        claims, owners = batch_of(batch)
        count = len(owners)
        claims.features[:, SUBJECT_FEATURES] *= torch.rand(count, 1) > _NO_SUBJECT_SHARE
        states = network.encode(claims.windows, claims.present)
        stated, is_edge = (
            _best(each, owners, len(batch)) for each in network.forward(states, claims)
        )
        groups = [
            [self._groups.get((e.source, key), 0) for key in (None, e.relation)] for e in batch
        ]
        stated = stated + 3 * self.biases(torch.tensor(groups)).sum((1, 2))
        may_be_stated = torch.tensor([each.stated is not False for each in batch]).float()
        weights = torch.tensor(
            [e.stated is not None and e.source != _ALL_YES_SOURCE for e in batch]
        ).float()
        judging = binary_cross_entropy_with_logits(stated, may_be_stated, weights)

        turned = torch.rand(count) < _TURNED_ROUND_SHARE
        relations = claims.relations.where(turned, self._rival_weights.multinomial(count, True))
        is_reversed = (1 - claims.is_reversed).where(turned, torch.randint(2, (count,)))
        features = claims.features.clone()
        features[:, IS_QUALIFIER] = self._is_qualifier[relations]
        rivals = claims._replace(relations=relations, is_reversed=is_reversed, features=features)
        same_way = (is_reversed == claims.is_reversed) | (features[:, IS_MUTUAL] > 0)
        is_rival = ~((relations == claims.relations) & same_way) * may_be_stated[owners]
        telling = (
            softplus(-is_edge) @ may_be_stated
            + softplus(network.forward(states, rivals)[1]) @ is_rival
        )
        return judging + telling / (2 * len(batch))
