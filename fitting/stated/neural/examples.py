"""What the neural judge is fitted on: chosen judgments, and false claims made from true ones."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple
from zlib import crc32

from fitting.stated.labelled import Judgment
from linked_wikitext.stated.neural.question import Question, ask, label_in_claim

MOST_CANDIDATES = 2
OTHER_PROPERTY_SHARE, REVERSED_SHARE = 0.12, 0.06

# Spouse, sibling, partner, relative, border, twin town, diplomacy, and sameness or difference.
_SYMMETRIC = frozenset(
    {"P26", "P3373", "P451", "P1038", "P47", "P190", "P530", "P460", "P1889", "P2789", "P1327"}
)
_AWARD = "P166"
_WINS = re.compile(r"\b(won|received|earned|was awarded)\b")
_NEARLY_WINS = ("was nominated for", "was shortlisted for", "received a nomination for", "lost")


class Example(NamedTuple):
    questions: list[Question]
    """The fact is called stated if any one is answered yes."""
    stated: bool


def examples_of(
    judgments: Sequence[Judgment], split: Callable[[str], Sequence[int]]
) -> list[Example]:
    return [
        Example(
            [
                ask(judgment.record, each, label_in_claim(judgment.graph.kb, each.relation), split)
                for each in judgment.candidates
            ],
            judgment.stated,
        )
        for judgment in judgments
    ]


def near_misses(
    extra: Sequence[Judgment], split: Callable[[str], Sequence[int]], random: Random
) -> list[Example]:
    """Sentences in which an award is won, each with a twin in which it is not."""

    def hedged(text: str) -> Sequence[int]:
        return split(_WINS.sub(random.choice(_NEARLY_WINS), text))

    wins = [each for each in short(extra) if each.stated and relation_of(each) == _AWARD]
    twins = [
        (won, Example(missed.questions, False))
        for won, missed in zip(examples_of(wins, split), examples_of(wins, hedged), strict=True)
        if set(won.questions).isdisjoint(missed.questions)
    ]
    return [each for pair in twins[:80] for each in pair]


def relation_of(judgment: Judgment) -> str:
    return judgment.candidates[0].relation if judgment.candidates else ""


def balanced(judgments: Sequence[Judgment], spare: int, random: Random) -> list[Judgment]:
    """Each property's noes, and as many yeses plus `spare`, so that it gives little away."""
    groups: dict[tuple[str, str], list[Judgment]] = defaultdict(list)
    for judgment in judgments:
        if 0 < len(judgment.candidates) <= MOST_CANDIDATES:
            groups[judgment.source, relation_of(judgment)].append(judgment)
    chosen = []
    for group in groups.values():
        yeses = [each for each in group if each.stated]
        noes = [each for each in group if not each.stated]
        chosen += noes + random.sample(yeses, min(len(yeses), len(noes) + spare))
    return chosen


def falsified(judgments: Sequence[Judgment], random: Random) -> list[Judgment]:
    """Stated facts under another property, or backwards. They make the model read the claim."""
    yeses = [each for each in judgments if each.stated and len(each.candidates) == 1]
    relations, made = sorted({relation_of(each) for each in yeses}), []
    for judgment in yeses:
        [true], draw = judgment.candidates, random.random()
        if draw < OTHER_PROPERTY_SHARE:
            false = true._replace(relation=random.choice(relations))
        elif draw < OTHER_PROPERTY_SHARE + REVERSED_SHARE and true.relation not in _SYMMETRIC:
            false = true._replace(subject=true.object, object=true.subject)
        else:
            continue
        if false != true:
            made.append(replace(judgment, candidates=[false], stated=False))
    return made


def first_lesson(extra: Sequence[Judgment], random: Random) -> list[Judgment]:
    """It leaves a fifth of the properties out, to measure how the judge does on unseen ones."""
    chosen = balanced([each for each in extra if not is_left_out(each)], 14, random)
    return chosen + falsified(chosen, random)


def second_lesson(
    extra: Sequence[Judgment], real: Sequence[Judgment], random: Random
) -> list[Judgment]:
    """Every property, and real articles. Re-DocRED is most of the noes, and the least sure."""
    documents = balanced([each for each in extra if each.source == "re-docred"], 4, random)
    sentences = balanced([each for each in extra if each.source != "re-docred"], 40, random)
    chosen = [
        *(each for each in documents if is_left_out(each) or random.random() < 0.55),
        *sentences,
        *(each for each in sentences if each.source.startswith("webred")),
    ]
    return [*chosen, *falsified(chosen, random), *short(real)]


def short(judgments: Sequence[Judgment]) -> list[Judgment]:
    return [each for each in judgments if 0 < len(each.candidates) <= 2 * MOST_CANDIDATES]


def is_left_out(judgment: Judgment) -> bool:
    return crc32(relation_of(judgment).encode()) % 5 == 0


def is_held_back(judgment: Judgment) -> bool:
    """A fifth of the real articles are kept for scoring."""
    return crc32(judgment.record.title.encode()) % 5 == 0
