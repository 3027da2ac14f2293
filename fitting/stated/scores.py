"""Scoring a judge's probabilities on any set of judgments."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from statistics import fmean

from fitting.scorers.counts import from_counts
from fitting.stated.examples import question_of, relation_of
from fitting.stated.labelled import Judgment
from linked_wikitext.stated.question import Question


def best_scores(
    judgments: Sequence[Judgment], answer: Callable[[list[Question]], Sequence[float]]
) -> list[float]:
    """Each fact's best candidate's, and 0 for a fact with none."""
    scores = iter(answer([question_of(j, each) for j in judgments for each in j.candidates]))
    return [max(islice(scores, len(each.candidates)), default=0.0) for each in judgments]


def summary(judgments: Sequence[Judgment], scores: Sequence[float]) -> str:
    """`within_property` is balanced accuracy in each source and property, by its rarer label."""
    groups: dict[tuple[str, str], tuple[list[bool], list[bool]]] = defaultdict(lambda: ([], []))
    for each, score in zip(judgments, scores, strict=True):
        groups[each.source, relation_of(each)][each.stated].append(score >= 0.5)
    mixed = [(noes, yeses) for noes, yeses in groups.values() if noes and yeses]
    within = fmean(
        [(1 - fmean(noes) + fmean(yeses)) / 2 for noes, yeses in mixed],
        [min(len(noes), len(yeses)) for noes, yeses in mixed],
    )
    hits = sum(sum(yeses) for _, yeses in groups.values())
    called, stated = sum(score >= 0.5 for score in scores), sum(each.stated for each in judgments)
    found = from_counts(hits, called, stated)
    return f"{len(judgments)} facts, {found}, within_property {100 * within:.1f}"


def calibration(judgments: Sequence[Judgment], scores: Sequence[float]) -> Iterator[str]:
    bands = defaultdict(list)
    for each, score in zip(judgments, scores, strict=True):
        if each.candidates:
            bands[min(int(score * 5), 4)].append((score, each.stated))
    for _, band in sorted(bands.items()):
        mean, share = map(fmean, zip(*band, strict=True))
        yield f"{len(band)} facts with a mean score of {mean:.2f}: {share:.0%} are stated"
