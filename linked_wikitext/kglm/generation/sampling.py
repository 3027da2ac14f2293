"""How a continuation is drawn from a model's distribution."""

from dataclasses import dataclass
from math import inf

import numpy as np

from linked_wikitext.kglm.data.batches import Floats
from linked_wikitext.util.errors import LinkedWikitextError

MOST_TOKENS = 4096


@dataclass(frozen=True, kw_only=True)
class Sampling:
    max_tokens: int | None = None
    """With no limit, the continuation ends with its sentence."""
    temperature: float = 0.0
    """At 0, the likeliest token is always taken."""
    top_p: float = 1.0
    seed: int = 0

    def __post_init__(self) -> None:
        rules = {
            f"max_tokens from 1 to {MOST_TOKENS:,}": self.max_tokens is None
            or 1 <= self.max_tokens <= MOST_TOKENS,
            "a temperature of 0 or more": 0 <= self.temperature < inf,
            "a top_p above 0 and at most 1": 0 < self.top_p <= 1,
            "a seed of 0 or more": self.seed >= 0,
        }
        for rule, holds in rules.items():
            if not holds:
                raise LinkedWikitextError(f"A completion cannot be drawn so. Give {rule}.")

    def choose(self, probabilities: Floats, generator: np.random.Generator) -> int:
        if not self.temperature:
            return int(probabilities.argmax())
        order = np.argsort(-probabilities, kind="stable")
        sums = ((probabilities[order] / probabilities.max()) ** (1 / self.temperature)).cumsum()
        kept = sums[: sums.searchsorted(self.top_p * sums[-1]) + 1]
        return int(order[kept.searchsorted(generator.random() * kept[-1], side="right")])
