"""The distribution of the word after a prompt."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linked_wikitext.kglm.data.batches import Floats
from linked_wikitext.kglm.data.vocabulary import UNKNOWN_ID


class Choice(NamedTuple):
    """A way to label the next token."""

    kind: int
    entity: str = ""
    explanation: tuple[str, str] | None = None
    """The likeliest (relation, parent) of a related mention."""


@dataclass(frozen=True)
class Prediction:
    choices: list[Choice]
    joint: Floats
    """P(choice, word), with a column for each word id. Only the likeliest choices have a row."""

    def best(self, count: int) -> list[tuple[int, float]]:
        """The likeliest word ids. The unknown word stands for many words, so it is not ranked."""
        totals = self.joint.sum(0)
        totals[UNKNOWN_ID] = 0
        ranked = np.argsort(-totals, kind="stable")[:count]
        return [(int(word), float(totals[word])) for word in ranked if totals[word]]

    def choice_for(self, word: int) -> Choice:
        return self.choices[int(self.joint[:, word].argmax())]
