"""The words that the judge knows, each with a vector, and what it makes of a relation's names."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from linked_wikitext.core.facts import relation_parts
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS
from linked_wikitext.lang.names import names_of

Floats = NDArray[np.float32]
Integers = NDArray[np.intp]

SHAPES = ("@@word", "@@Name", "@@year", "@@number", "@@mark", "@@start@@", "@@end@@")
"""The first entries. Each of the first five stands for the unlisted tokens of its shape."""

_WORD = re.compile(r"[^\W_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_MOST_NAME_WORDS = 64
_MOST_REMEMBERED = 1 << 18


class RelationNames(NamedTuple):
    label: str
    others: tuple[str, ...]
    qualifier: str


class RelationWords(NamedTuple):
    meaning: Floats
    """The mean vectors of its label, of all its names, and of a qualifier's own label."""
    likeness: Floats
    """For each word, its highest cosine with a word of the label, and with one of any name."""


class KnownWords(dict[str, int]):
    """From a token to twice its word's number, plus one if it is capitalised."""

    def __init__(self, words: Sequence[str], vectors: Floats) -> None:
        self._numbers = {word: number for number, word in enumerate(words)}
        self.words = words
        self.vectors = vectors
        """Of unit length, or zero for the shapes."""

    def __missing__(self, token: str) -> int:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        number = self._numbers.get(token.lower(), _shape(token))
        code = self[token] = 2 * number + token[:1].isupper()
        return code

    def relation_words(self, names: RelationNames) -> RelationWords:
        extra = self._content([names.qualifier])
        label = self._content([names.label]) + extra
        bags = [
            self.vectors[bag[:_MOST_NAME_WORDS]]
            for bag in (label, label + self._content(names.others), extra)
        ]
        meaning = [bag.sum(0) / max(len(bag), 1) for bag in bags]
        likeness = [(bag @ self.vectors.T).max(0, initial=0) for bag in bags[:2]]
        return RelationWords(np.concatenate(meaning), np.stack(likeness, 1))

    def _content(self, names: Iterable[str]) -> list[int]:
        words = dict.fromkeys(name_words(" ".join(names)))
        known = [word for word in words if word in self._numbers]
        content = [word for word in known if word not in FUNCTION_WORDS] or known
        return [self._numbers[word] for word in content]


@memoised
def relation_names(graph: Graph, relation: str) -> RelationNames:
    """A relation that has no names is read from its id: `birthPlace`."""
    main, *qualifier = (names_of(graph.kb, part) or (part,) for part in relation_parts(relation))
    others = (*main[1:], *sorted(graph.schema.cues.get(relation, ())))
    return RelationNames(main[0], others, qualifier[0][0] if qualifier else "")


def name_words(name: str) -> list[str]:
    return _WORD.findall(_CAMEL_HUMP.sub(" ", name).lower())


def _shape(token: str) -> int:
    if token[:1].isalpha():
        return int(token[0].isupper())
    if token[:1].isdigit():
        return 2 if len(token) == 4 and token.isdigit() else 3
    return 4
