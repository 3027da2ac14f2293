"""The head that weighs the readings of a question, and how soon their answer is written."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple, get_args

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid

from linked_wikitext.kglm.models.ragged import IMPOSSIBLE, group_logsumexp
from linked_wikitext.kglm.pretrained.copy_candidates import KINDS
from linked_wikitext.kglm.pretrained.parents import PARENT_FEATURES
from linked_wikitext.kglm.pretrained.prefix import Prefix
from linked_wikitext.kglm.pretrained.questions.finding import Source
from linked_wikitext.kglm.pretrained.questions.paths import Reading

_SOURCES = get_args(Source)
_FEATURES = 2 + len(_SOURCES) + 3 + KINDS + PARENT_FEATURES + 1
_HIDDEN = 32
_SUREST = 1e-3


class ReadingFeatures(NamedTuple):
    rows: Tensor
    """This gives each reading's place among the window's rows."""
    features: Tensor
    """The first two are the log odds that it asks for a fact, and that the graph has the fact."""
    has_answer: Tensor
    reading_of: Tensor
    """This gives each answer's reading."""
    shares: Tensor
    """This gives each answer's log probability among those of its reading."""


class Weighing(NamedTuple):
    unasked: Tensor
    """This is each row's log probability of being no question."""
    unanswered: Tensor
    """This is each row's log probability of being a question at which no answer is begun."""
    answers: Tensor


def reading_features(
    prefix: Prefix, rows: range, readings: Sequence[tuple[int, Reading]]
) -> ReadingFeatures:
    features, reading_of, shares = [], list[int](), list[float]()
    for number, (row, (question, subject, asks, answers)) in enumerate(readings):
        found = sum(each.probability for each in answers)
        parent = next((each for each in prefix.rows[row].parents if each.entity == subject), None)
        features.append(
            [
                _log_odds(asks),
                _log_odds(found),
                *(question.source == each for each in _SOURCES),
                question.is_direct,
                bool(answers and answers[0].slot.via),
                log(1 + len(question.wording[1].split())),
                *(bool(answers) and answers[0].slot.kind == kind for kind in range(KINDS)),
                *(parent.features if parent else [0] * PARENT_FEATURES),
                log(max(row - parent.last_row, 1)) / 3 if parent else 0,
            ]
        )
        reading_of += [number] * len(answers)
        shares += (log(each.probability / found) for each in answers)
    return ReadingFeatures(
        torch.tensor([row - rows.start for row, _ in readings]),
        torch.tensor(features),
        torch.tensor([bool(reading.answers) for _, reading in readings]),
        torch.tensor(reading_of, dtype=torch.long),
        torch.tensor(shares),
    )


class QuestionHead(nn.Module):
    """Untrained, it believes the encoder. Training teaches it where a text goes on otherwise."""

    def __init__(self, width: int, context_width: int) -> None:
        super().__init__()
        self.slopes = nn.Parameter(torch.ones(2))
        self.hidden = nn.Linear(_FEATURES + context_width, _HIDDEN)
        self.by_features, self.by_state = nn.Linear(_HIDDEN, 2), nn.Linear(width, 2)
        for weights in (*self.by_features.parameters(), *self.by_state.parameters()):
            nn.init.zeros_(weights)

    def forward(self, here: Tensor, context: Tensor, readings: ReadingFeatures) -> Weighing:
        """`here` has the window's states, and `context` says what kind of word is expected."""
        rows, log_odds = readings.rows, readings.features[:, :2]
        inputs = torch.cat([log_odds / 4, readings.features[:, 2:], context[rows]], 1)
        logits = self.slopes * log_odds + 3 * self.by_features(self.hidden(inputs).relu())
        is_meant, is_begun = (logits + self.by_state(here[rows]) / 2).unbind(1)
        is_begun = is_begun.masked_fill(~readings.has_answer, IMPOSSIBLE)
        # Every row has one more choice, with a logit of 0, which is that it asks for nothing.
        every_row = torch.arange(len(here), device=here.device)
        groups = torch.cat([rows, every_row])
        unasked = -group_logsumexp(
            torch.cat([is_meant, here.new_zeros(len(here))]), groups, len(here)
        )
        meant = is_meant + unasked[rows]
        passed = torch.cat([meant + logsigmoid(-is_begun), here.new_full([len(here)], IMPOSSIBLE)])
        answers = (meant + logsigmoid(is_begun))[readings.reading_of] + readings.shares
        return Weighing(unasked, group_logsumexp(passed, groups, len(here)), answers)


def _log_odds(probability: float) -> float:
    probability = min(max(probability, _SUREST), 1 - _SUREST)
    return log(probability / (1 - probability))
