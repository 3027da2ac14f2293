"""The probability of words together with given annotations, by the code that trains."""

from collections.abc import Sequence

import numpy as np
import torch

from linked_wikitext.kglm.data.batches import Example, Floats, windows
from linked_wikitext.kglm.models.language_model import LanguageModel
from linked_wikitext.kglm.models.lstm import State

_WINDOW = 64


@torch.no_grad()
def joint_scores(model: LanguageModel, examples: Sequence[Example], batch_size: int) -> Floats:
    """A row for each document: its log probability for UPP and for PPL."""
    totals = np.zeros((len(examples), 2))
    state: State = {}
    for window in windows(examples, batch_size, _WINDOW):
        scores, _, state = model.forward(window, state)
        starts = window.lengths.cumsum() - window.lengths
        numbers = [row.number for row in window.rows]
        totals[numbers] += np.add.reduceat(scores.double().cpu().numpy(), starts)
    return totals


def token_count(examples: Sequence[Example]) -> int:
    """The tokens that are predicted: all but each document's start marker."""
    return sum(len(example.words) - 1 for example in examples)
