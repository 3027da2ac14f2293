"""The transformer reads one pair alone, and cannot see how many chance pairs its text has.

The more entities a text names, the more edges join them by chance. So a fitted regression moves
the log-odds, by how crowded the text is and whether one sentence holds both ends.
"""

from collections.abc import Mapping
from math import exp, log

from linked_wikitext.core.corpus import END, Record
from linked_wikitext.stated.candidates import MAX_TOKENS_BETWEEN, CandidateFact

FEW_ENTITIES = 8
"""A text with no more entities than this keeps the transformer's own scores."""


def crowding_of(record: Record) -> float:
    return max(log(max(len({each.id for each in record.annotations}), 1) / FEW_ENTITIES), 0.0)


def features(record: Record, candidate: CandidateFact, crowding: float) -> dict[str, float]:
    first, second = sorted((candidate.subject.span, candidate.object.span))
    gap = second[0] - first[1]
    reaches_back = gap > MAX_TOKENS_BETWEEN or END in record.tokens[first[1] : second[0]]
    return {"across sentences" if reaches_back else "within a sentence": crowding}


def calibrated(score: float, found: Mapping[str, float], weights: Mapping[str, float]) -> float:
    factor = exp(sum(weights[name] * value for name, value in found.items()))
    return score * factor / (score * factor + 1 - score)
