"""Weights under which the right options of many decisions are likeliest."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

import torch

_SHARED = ""
_STEPS = 150
_FEWEST_USES = 3
_FEWEST_USES_ELSEWHERE = 20


class Example(NamedTuple):
    source: str
    options: tuple[tuple[str, ...], ...]
    """The features of each."""
    right: tuple[bool, ...]
    """For each option, and last for `none of them`. Any of several may be right."""


class Source(NamedTuple):
    weight: float
    """What one of its examples counts for."""
    own_penalty: float | None = None
    """If set, it has weights of its own on top of the shared ones. They take up its accidents."""


def fit(
    examples: Iterable[Example], sources: Mapping[str, Source], penalty: float
) -> dict[str, float]:
    """The shared weights of a softmax over each example's options, with an L2 penalty."""
    counts = Counter(example for example in examples if not all(example.right))
    uses = Counter(
        (each.source, feature) for each in counts for feature in set(chain(*each.options))
    )
    in_all = Counter[str]()
    for (_, feature), count in uses.items():
        in_all[feature] += count
    numbers: dict[tuple[str, str], int] = {}
    bags, rows, right = [], [], list[bool]()
    for row, example in enumerate(counts):
        source, has_own = example.source, sources[example.source].own_penalty is not None
        for features in (*example.options, ()):
            keys = [(_SHARED, each) for each in features if in_all[each] >= _FEWEST_USES]
            # What no other source shows cannot be told from an accident, and is shared whole.
            keys += [
                (source, each)
                for each in features
                if has_own and in_all[each] - uses[source, each] >= _FEWEST_USES_ELSEWHERE
            ]
            bags.append([numbers.setdefault(key, len(numbers)) for key in keys])
            rows.append(row)
        right += example.right
    features_of = torch.tensor([number for bag in bags for number in bag])
    option_of = torch.repeat_interleave(torch.tensor([len(bag) for bag in bags]))
    row_of, is_right = torch.tensor(rows), torch.tensor(right)
    importance = torch.tensor(
        [n * sources[each.source].weight for each, n in counts.items()]
    ).float()
    penalties = torch.tensor(
        [(sources[owner].own_penalty if owner else penalty) for owner, _ in numbers]
    )
    # Common features have a far steeper slope. Scaling each by its use lets L-BFGS converge.
    use = torch.zeros(len(numbers)).index_add_(0, features_of, importance[row_of][option_of])
    scale = (penalties + 0.05 * use).rsqrt().double()
    scaled = torch.zeros(len(numbers), dtype=torch.float64, requires_grad=True)
    optimiser = torch.optim.LBFGS(
        [scaled], max_iter=_STEPS, history_size=20, line_search_fn="strong_wolfe"
    )

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        weights = scaled * scale
        scores = weights.new_zeros(len(bags)).index_add(0, option_of, weights[features_of])
        odds = scores.clamp(-60, 60).exp()
        total, of_right = (
            odds.new_zeros(len(counts)).index_add(0, row_of, each)
            for each in (odds, odds * is_right)
        )
        value = importance.double() @ (total / of_right).log() + (penalties * weights**2).sum() / 2
        value.backward()
        return value

    optimiser.step(loss)
    fitted = zip(numbers, (scaled * scale).tolist(), strict=True)
    shared = {feature: round(weight, 2) for (owner, feature), weight in fitted if not owner}
    return {feature: weight for feature, weight in sorted(shared.items()) if abs(weight) >= 0.02}
