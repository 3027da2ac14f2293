"""How well the last words match each relation's own names, which works for any relation."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import log
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from linked_wikitext.core.facts import REVERSE, relation_parts
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.kglm.pretrained.naming import WORD
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS
from linked_wikitext.lang.names import names_of
from linked_wikitext.lang.word_vectors import Floats, WordVectors

CUE_FEATURES = 10
COVERED, TELLING = 2, 3
"""These are the share of a relation's name in the last four words, and that times its rarity."""
WORD_WIDTH = 64
MEANING_WIDTH = 2 * WORD_WIDTH

_WINDOWS = (2, 4, 8)
_MOST_NAMES, _STEM = 40, 6
_UNRELATED = 0.35
"""Words with a lower cosine count as having nothing in common."""
_ASIDE = re.compile(r"\(.*?\)")
_NAME_WORD = re.compile(r"[^\W_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


class RelationNames(NamedTuple):
    """These are the word vectors of a relation's names, end to end, with the label first."""

    vectors: Floats
    weights: Floats
    starts: NDArray[np.intp]
    meaning: Floats


def cue_words(text: str, names: Iterable[str]) -> tuple[tuple[str, ...], str]:
    """Return the last sentence's last words, and then its very last word or mark.

    A name is dropped, with any `of` before it, unless it opens the sentence.
    """
    for name in names:
        if " " in name:
            text = text.replace(name, "Name")
    cues: list[str] = []
    words = ["\n", *WORD.findall(text)]
    for before, word in pairwise(words):
        if ends_sentence(before, word):
            cues.clear()
        elif word.isalpha() and (word.islower() or not cues):
            cues.append(word.lower())
        elif before == "of" and word[0].isupper():
            cues.pop()
    last = words[-1]
    return tuple(cues[-_WINDOWS[-1] :]), "" if last[0].isupper() or last[0].isdigit() else last


def ends_sentence(before: str, word: str) -> bool:
    """Guess from the left side alone. A short word before a stop may be an abbreviation."""
    return word == "\n" or (word == "." and (len(before) > 3 or not before.isalpha()))


class CueWords:
    """A run keeps its own copy of these word vectors, since its heads are fitted to them."""

    def __init__(self, path: Path) -> None:
        words, self._vectors = WordVectors.load(path)
        self._ranks = {word: rank for rank, word in enumerate(words)}
        self.vector = lru_cache(1 << 16)(self._vector)

    def weight(self, word: str) -> float:
        """A rarer word says more."""
        if word in FUNCTION_WORDS:
            return 0.15
        return log(self._ranks.get(word, len(self._ranks)) + 1) / log(len(self._ranks))

    def _vector(self, word: str) -> Floats:
        """An unlisted word gets a random one, and so matches only words that begin as it does."""
        if word in self._ranks or not word:
            return np.asarray(self._vectors[self._ranks.get(word, 0)])
        drawn = np.random.RandomState(crc32(word[:_STEM].encode())).randn(WORD_WIDTH)
        return np.asarray(drawn / np.linalg.norm(drawn), np.float32)


def name_words(name: str) -> list[str]:
    """Split a relation's name, which may be spelt `birthPlace` or `birth_place`."""
    return _NAME_WORD.findall(_CAMEL_HUMP.sub(" ", _ASIDE.sub("", name)).lower()) or ["?"]


@memoised
def relation_names(graph: Graph, known: CueWords, relation: str) -> RelationNames:
    names = list(map(name_words, _relation_names(graph, relation.removeprefix(REVERSE))))
    words = [word for name in names for word in name]
    vectors = np.stack([known.vector(word) for word in words])
    weights = np.array([known.weight(word) for word in words], np.float32)
    weighed, size = vectors * weights[:, None], len(names[0])
    meaning = [
        part / max(np.linalg.norm(part), 1e-6) for part in (weighed[:size].sum(0), weighed.sum(0))
    ]
    starts = np.cumsum([0, *map(len, names[:-1])])
    return RelationNames(vectors, weights, starts, np.concatenate(meaning))


def _relation_names(graph: Graph, relation: str) -> list[str]:
    """A relation that has no names is read from its id: `birthPlace`."""
    main, *qualifier = (names_of(graph.kb, part) or (part,) for part in relation_parts(relation))
    names = (*main, *sorted(graph.schema.cues.get(relation, ())))[: _MOST_NAMES + 1]
    return [f"{name} {qualifier[0][0]}" if qualifier else name for name in names]


def cue_features(
    contexts: Sequence[tuple[str, ...]], wordings: Sequence[RelationNames], known: CueWords
) -> Floats:
    """Return `CUE_FEATURES` numbers on how well each context matches each relation's names."""
    distinct = {context: number for number, context in enumerate(dict.fromkeys(contexts))}
    words = {
        word: n for n, word in enumerate(dict.fromkeys(["", *(w for c in distinct for w in c)]))
    }
    latest_first = np.zeros((len(distinct), _WINDOWS[-1]), np.intp)
    content = np.zeros((len(distinct), 2), np.intp)
    for context, row in distinct.items():
        latest_first[row, : len(context)] = [words[word] for word in reversed(context)]
        telling = [words[w] for w in reversed(context) if w not in FUNCTION_WORDS][:2]
        content[row, : len(telling)] = telling

    weights = np.concatenate([each.weights for each in wordings])
    first_words = np.cumsum([0, *(len(each.weights) for each in wordings[:-1])])
    starts = np.concatenate([w.starts + n for w, n in zip(wordings, first_words, strict=True)])
    labels = np.cumsum([0, *(len(each.starts) for each in wordings[:-1])])
    cosines = (
        np.stack([known.vector(w) for w in words]) @ np.vstack([w.vectors for w in wordings]).T
    )
    alike = ((cosines - _UNRELATED) / (1 - _UNRELATED)).clip(0)
    totals = np.add.reduceat(weights, starts)

    of_names, best, read = [], np.zeros((len(distinct), len(weights)), np.float32), 0
    for window in _WINDOWS:
        for place in range(read, window):
            np.maximum(best, alike[latest_first[:, place]], out=best)
        found, read = np.add.reduceat(best * weights, starts, 1), window
        # Each window adds the share that is covered, and that share times the weight matched.
        of_names += [found / totals, found * found / totals]
    # `born in` and `born on` differ only in how they end.
    ends_alike = alike[:, np.append(starts[1:], len(weights)) - 1][latest_first[:, 0]] > 0.9
    of_names.append(of_names[3] * ends_alike)
    of_words = np.maximum.reduceat(alike, first_words, 1)
    features = [
        *(np.maximum.reduceat(each, labels, 1) for each in of_names),
        of_names[2][:, labels],
        of_words[content[:, 0]],
        of_words[content[:, 1]],
    ]
    return np.stack(features, 2)[[distinct[context] for context in contexts]]
