"""What the network is fitted on."""

from enum import IntEnum
from typing import NamedTuple

from linked_wikitext.stated.question import Question


class Label(IntEnum):
    """In the order of the base model's contradiction, entailment and neutral."""

    DENIED = 0
    STATED = 1
    UNSTATED = 2


class Example(NamedTuple):
    question: Question
    label: Label
