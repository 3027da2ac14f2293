"""Choosing among options, or none of them, by the fitted weights of their named features."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from math import exp
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from linked_wikitext.core.document import Span
from linked_wikitext.core.formats import MENTION_WEIGHTS
from linked_wikitext.util.paths import PACKAGE_DATA

LINKER_WEIGHTS = PACKAGE_DATA / "linker.json"
RESOLVER_WEIGHTS = PACKAGE_DATA / "resolver.json"
LIKELY = 0.5
"""Later choices build on one that is this likely. It is fixed, so no threshold reruns a stage."""

_NO_WEIGHT = repeat(0.0)


class Option(Struct, gc=False):
    id: str | None
    """The id is None for something that the graph lacks."""
    proposer: str
    features: Sequence[str]


class Decision(NamedTuple):
    span: Span
    options: Sequence[Option]
    shares: Sequence[float]
    """The probability of each option. What is left over is that of `none of them`."""
    weights: Mapping[str, float]


class FeatureWeights(Struct, frozen=True, kw_only=True):
    version: int = MENTION_WEIGHTS.version
    fitted_on: str
    weights: dict[str, float]
    """What each feature adds to the log-odds of an option against `none of them`."""


@dataclass
class Chooser:
    weights: Mapping[str, float]
    watch: Callable[[Decision], object] | None = None
    """This is shown every decision. `explain` prints them, and the weights are fitted to them."""

    def shares(self, span: Span, options: Sequence[Option]) -> list[float]:
        weight = self.weights.get
        odds = [exp(sum(map(weight, option.features, _NO_WEIGHT))) for option in options]
        total = 1 + sum(odds)
        shares = [each / total for each in odds]
        if self.watch:
            self.watch(Decision(span, options, shares, self.weights))
        return shares

    def best(self, span: Span, options: Sequence[Option]) -> tuple[Option, float]:
        shares = self.shares(span, options)
        share = max(shares)
        return options[shares.index(share)], round(share, 3)


@cache
def read_weights(path: Path) -> dict[str, float]:
    return MENTION_WEIGHTS.decode(path.read_bytes(), FeatureWeights, path).weights
