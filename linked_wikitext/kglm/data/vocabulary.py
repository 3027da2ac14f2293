"""Word ids, for words with a softmax entry and for words without one."""

from collections.abc import Sequence

from torch import Tensor

UNKNOWN_ID = 0


class Vocabulary:
    """Every word gets an id. Those below `size` have a softmax entry, and others are copied."""

    def __init__(self, words: Sequence[str], unknown_types: int) -> None:
        self.words = list(words)
        self.size = len(words)
        self.unknown_types = unknown_types
        """How many word types share the unknown word's probability."""
        self._ids = {word: number for number, word in enumerate(words) if number != UNKNOWN_ID}

    def id(self, word: str) -> int:
        number = self._ids.setdefault(word, len(self.words))
        if number == len(self.words):
            self.words.append(word)
        return number

    def ids(self, words: Sequence[str]) -> list[int]:
        return list(map(self.id, words))

    def known(self, words: Tensor) -> Tensor:
        """The ids, with the unknown word for each one that has no softmax entry."""
        return words.where(words < self.size, UNKNOWN_ID)
