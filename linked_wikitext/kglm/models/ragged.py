"""Tensor operations over groups of unequal size, laid end to end."""

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from linked_wikitext.kglm.data.batches import Floats, Integers

IMPOSSIBLE = -1e30
"""The log of zero. It is finite so that no gradient becomes NaN."""


def indices(numbers: ArrayLike, like: Tensor) -> Tensor:
    """An index tensor on the device of `like`."""
    return torch.as_tensor(np.asarray(numbers, dtype=np.int64), device=like.device)


def probabilities(log_probs: Tensor) -> Floats:
    return np.asarray(log_probs.double().exp().cpu())


def ranges(starts: Integers, sizes: Integers) -> tuple[Integers, Integers]:
    """Every member of the ranges `[start, start + size)`, as (range number, member) arrays."""
    groups = np.repeat(np.arange(len(sizes)), sizes)
    return groups, np.arange(len(groups)) + (starts - sizes.cumsum() + sizes)[groups]


def group_logsumexp(values: Tensor, groups: Tensor, count: int) -> Tensor:
    """The log of the summed exponentials in each of `count` groups. An empty one is impossible."""
    values = values.float()
    peaks = values.new_full((count,), IMPOSSIBLE).scatter_reduce(0, groups, values.detach(), "amax")
    sums = values.new_zeros(count).index_add(0, groups, (values - peaks[groups]).exp())
    return peaks + sums.clamp_min(1e-30).log()
