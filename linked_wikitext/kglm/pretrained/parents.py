"""The entities that a text has named lately, each with the evidence that it is the one meant."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import log, log1p
from typing import NamedTuple

from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.kglm.pretrained.naming import WORD, TrailingName

RECENT = 16
"""There are at most this many parents, beside those that the text's opening words name."""
PARENT_FEATURES = 13

_OPENING_WORDS = 8


class Appearance(NamedTuple):
    """An appearance is a snapshot of a parent's features, which holds until the parents change."""

    entity: str
    first_row: int
    last_row: int
    """`first_row` and `last_row` are the rows just after the parent's first and latest name."""
    features: tuple[float, ...]


@dataclass
class _Parent:
    entity: str
    words: tuple[str, ...]
    first_word: int
    first_row: int
    last_row: int
    evidence: tuple[float, ...]
    """These features say how the name was matched to this entity."""
    namesakes: list["_Parent"]
    mentions: int = 1
    confirmed: set[str] = field(default_factory=set)
    """The text has named these tails of it, which tell it from its namesakes."""

    def appearance(self) -> Appearance:
        behind = max(len(each.confirmed) for each in self.namesakes) - len(self.confirmed)
        counts = self.mentions - 1, len(self.confirmed), behind, self.first_word / 4
        features = (*self.evidence, *map(log1p, counts), self.first_word < 3)
        return Appearance(self.entity, self.first_row, self.last_row, features)


class Parents:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self._latest_last: dict[str, _Parent] = {}

    def appearances(self) -> tuple[Appearance, ...]:
        return tuple(parent.appearance() for parent in self._latest_last.values())

    def names(self) -> Iterator[str]:
        return (" ".join(parent.words) for parent in self._latest_last.values())

    def named_before(self, row: int) -> dict[str, list[str]]:
        """Return the parents that were first named up to this row, by the words that named them."""
        found: dict[str, list[str]] = {}
        for parent in sorted(self._latest_last.values(), key=lambda each: each.first_row):
            if parent.first_row <= row:
                found.setdefault(" ".join(parent.words), []).append(parent.entity)
        return found

    def confirm(self, entity: str, tail: str) -> None:
        if parent := self._latest_last.get(entity):
            parent.confirmed.add(tail)

    def take_surname(self, word: str, row: int) -> tuple[str, ...]:
        """Count the word as a mention of each parent whose name it ends, and return those."""
        bearers = [p for p in self._latest_last.values() if word.istitle() and word == p.words[-1]]
        for parent in bearers:
            self._mention_again(parent, row)
        return tuple(parent.entity for parent in bearers)

    def admit(self, naming: TrailingName, first_word: int, row: int, *, is_cut: bool) -> None:
        """`is_cut` says that a capitalised word comes just before the name."""
        parents, spelt = self._latest_last, list(naming.words)
        for parent in list(parents.values()):  # `The Lord` was only the start of this name.
            if parent.first_word >= first_word and parent.mentions == 1:
                del parents[parent.entity]
        namesakes: list[_Parent] = []
        for rank, identifier in enumerate(naming.entities):
            if identifier in parents:
                self._mention_again(parents[identifier], row)
            elif entity := self._kb.entity(identifier):
                is_given = naming.source == "user"
                evidence = (
                    naming.source == "edge",
                    is_cut and not is_given,
                    naming.length > len(spelt),
                    is_given or WORD.findall(entity.label) == spelt,
                    is_given or WORD.findall(entity.title or "") == spelt,
                    log(max(len(spelt), 2 if is_given else 1)),
                    log(len(naming.entities)),
                    log1p(rank),
                )
                place = first_word, row, row
                parents[identifier] = _Parent(identifier, naming.words, *place, evidence, namesakes)
            if identifier in parents:
                namesakes.append(parents[identifier])
        for parent in [p for p in parents.values() if p.first_word >= _OPENING_WORDS][:-RECENT]:
            del parents[parent.entity]

    def _mention_again(self, parent: _Parent, row: int) -> None:
        parent.mentions, parent.last_row = parent.mentions + 1, row
        self._latest_last[parent.entity] = self._latest_last.pop(parent.entity)
