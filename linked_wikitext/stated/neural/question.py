"""A candidate as an entailment problem: its sentence with the ends marked, and a claim."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from linked_wikitext.core.corpus import END, START, Record
from linked_wikitext.core.facts import relation_parts
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.lang.names import label_of
from linked_wikitext.stated.candidates import CandidateFact

QUESTION_VERSION = 1

# In the model's pieces. Together they bound an input, however long its sentence or its words.
BEFORE, BETWEEN, AFTER, NAME, LABEL = 16, 64, 12, 12, 20

_PREPOSITIONS = frozenset(
    {"after", "as", "at", "by", "for", "from", "in", "into", "of", "on", "to", "with"}
)
_VERB = re.compile(r"is|has|contains|follows|replaces|\w{3,}ed")


class Question(NamedTuple):
    pieces: tuple[int, ...]
    subject_at: int
    object_at: int
    """Where the marks that open the two ends stand."""
    claim_at: int


def ask(
    record: Record, candidate: CandidateFact, label: str, split: Callable[[str], Sequence[int]]
) -> Question:
    """`[ Ada ] was born in { London } .` and then `Ada 's place of birth is London`."""

    def words(start: int, end: int) -> list[int]:
        return list(split(record.text_of((start, end)))) if start < end else []

    subject, object_ = words(*candidate.subject.span)[:NAME], words(*candidate.object.span)[:NAME]
    (first, first_marked), (last, last_marked) = sorted(
        [
            (candidate.subject.span, [*split("["), *subject, *split("]")]),
            (candidate.object.span, [*split("{"), *object_, *split("}")]),
        ]
    )
    start, end = _sentence_around(record.tokens, *last)
    if first[0] < start:  # The sentence implies the topic, and so gets its name as a heading.
        before, heading, between = [], split(":"), words(start, last[0])
    else:
        before, heading, between = words(start, first[0]), [], words(first[1], last[0])
    if len(between) > BETWEEN:
        between[BETWEEN // 2 : -BETWEEN // 2] = split("...")

    pieces = [*split("[CLS]"), *before[-BEFORE:]]
    places = [len(pieces)]
    pieces += [*first_marked, *heading, *between]
    places.insert(first == candidate.subject.span, len(pieces))
    pieces += [*last_marked, *words(last[1], end)[:AFTER], *split("[SEP]")]
    claim = [*subject, *split(_predicate(label))[:LABEL], *object_, *split("[SEP]")]
    return Question((*pieces, *claim), places[0], places[1], len(pieces))


def label_in_claim(kb: KnowledgeBase, relation: str) -> str:
    """A qualifier comes after its property, as in `position held start time`."""
    return " ".join(label_of(kb, part) for part in relation_parts(relation))


def _predicate(label: str) -> str:
    words = label.split()
    if words and (words[-1] in _PREPOSITIONS or _VERB.fullmatch(words[0])):
        return label
    return f"'s {label} is"


def _sentence_around(tokens: Sequence[str], start: int, end: int) -> tuple[int, int]:
    while start > 0 and tokens[start - 1] not in (START, END):
        start -= 1
    while end < len(tokens) and tokens[end] != END:
        end += 1
    return start, end
