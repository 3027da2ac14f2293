"""A cheap first pass, which spares the transformer the candidates that are surely not stated.

In a long article most candidates are two countries in one list. The screen is a regression that
was fitted to the transformer's own answers, for the relations of Wikidata that are common enough.
"""

from collections.abc import Mapping
from itertools import repeat
from math import exp

from linked_wikitext.core.corpus import END, Record
from linked_wikitext.mentions.vocabulary import word_class
from linked_wikitext.stated.candidates import CandidateFact

SURELY_UNSTATED = 0.04

_NEAR, _PHRASE, _WORDS = 10, 3, 8
_NO_WEIGHT = repeat(0.0)


def screened(
    record: Record, candidate: CandidateFact, weights: Mapping[str, float]
) -> float | None:
    """The probability of a candidate that is surely not stated, and None for any other."""
    if candidate.relation not in weights:
        return None
    odds = exp(sum(map(weights.get, features(record, candidate), _NO_WEIGHT)))
    probability = odds / (1 + odds)
    return probability if probability < SURELY_UNSTATED else None


def features(record: Record, candidate: CandidateFact) -> list[str]:
    """The relation, then the pair's layout for any relation, and all of it for this relation."""
    subject, relation, object_, _ = candidate
    first, second = (subject, object_) if subject.span < object_.span else (object_, subject)
    tokens, (start, end) = record.tokens, second.span
    gap = start - first.span[1]
    between = tokens[max(first.span[1], start - 2 * _NEAR * _PHRASE) : start]
    place = "within"
    if END in between or len(between) < gap:
        place = "implied" if first.id == record.id else "across"
    order = "forwards" if first is subject else "backwards"
    distance = f"{place} {min(gap.bit_length(), 6)}"
    layout = [distance, f"{place} {first.source} {second.source}"]
    if gap <= _PHRASE:
        layout.append(f"joined by {' '.join(map(word_class, between))}")
    own = [
        *layout,
        f"{distance} {order}",
        f"{order} after {word_class(tokens[start - 1])}",
        f"before {word_class(tokens[end])}",
        f"first before {word_class(tokens[first.span[1]])}",
        f"first after {word_class(tokens[first.span[0] - 1])}",
        *(layout[2:] and [f"{order} {layout[2]}"]),
    ]
    around = (
        *tokens[max(first.span[0] - _PHRASE, 0) : first.span[0]],
        *between[:_WORDS],
        *between[-2 * _WORDS :],
        *tokens[end : end + _PHRASE],
    )
    own += sorted({f"with {word[:6]}" for word in around if word.islower()})
    return [relation, *layout, *(f"{relation} {each}" for each in own)]
