"""Precision, recall and F1, as percentages."""

from collections.abc import Hashable, Set
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from linked_wikitext.util.files import read_lines

Row = TypeVar("Row")


class Scores(NamedTuple):
    precision: float
    recall: float
    f1: float

    def __str__(self) -> str:
        return f"precision {self.precision}, recall {self.recall}, F1 {self.f1}"


def percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 1) if whole else 0.0


def from_counts(right: int, found: int, labelled: int) -> Scores:
    f1 = percent(2 * right, found + labelled)
    return Scores(percent(right, found), percent(right, labelled), f1)


def from_sets(found: Set[Hashable], labelled: Set[Hashable]) -> Scores:
    return from_counts(len(found & labelled), len(found), len(labelled))


def read_labels(path: Path, row: type[Row]) -> list[Row]:
    return [msgspec.json.decode(line, type=row) for _, line in read_lines(path)]
