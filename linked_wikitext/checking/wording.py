"""How closely some words of a text match a relation's names, by their word vectors."""

from collections.abc import Iterable
from functools import cache, lru_cache
from zlib import crc32

import numpy as np

from linked_wikitext.checking.usage import MOST_RELATIONS, usage_of
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS, singular
from linked_wikitext.lang.names import names_of
from linked_wikitext.lang.word_vectors import WORD_VECTORS_FILE, Floats, WordVectors
from linked_wikitext.stated.question import as_words, relation_words

_UNRELATED = 0.3
"""Words with a lower cosine have nothing in common."""
_MOST_NAMES, _STEM, _NEAREST = 8, 5, 4


@memoised
def words_of(graph: Graph, relation: str) -> tuple[str, ...]:
    """Return the words of a relation's label, and then those of its aliases and cues."""
    aliases = map(as_words, names_of(graph.kb, relation)[1:_MOST_NAMES])
    words = " ".join([relation_words(graph.kb, relation), *aliases]).split()
    words += sorted(graph.schema.cues.get(relation, ()))
    return tuple(dict.fromkeys(word for word in words if word not in FUNCTION_WORDS))


def match(graph: Graph, relation: str, words: Iterable[str]) -> float:
    """The match is from 0 to 1, by the closest pair of a word and one of the relation's."""
    return max((_likeness(graph, relation, word) for word in words), default=0.0)


@memoised
def nearest_relations(graph: Graph, word: str) -> list[str]:
    """Return the few relations of the whole graph whose names are most like this word."""
    relations, owners, vectors = _index(graph)
    if not relations:
        return []
    cosines = vectors @ _vector(word)
    best = np.argsort(-cosines, kind="stable")[: 2 * _NEAREST]
    return list(dict.fromkeys(relations[owners[n]] for n in best if cosines[n] > 2 * _UNRELATED))


@memoised
def _index(graph: Graph) -> tuple[list[str], list[int], Floats]:
    relations = [each for each, _ in usage_of(graph).subjects.most_common(MOST_RELATIONS)]
    pairs = [(n, word) for n, each in enumerate(relations) for word in words_of(graph, each)]
    vectors = np.array([_vector(word) for _, word in pairs], np.float32)
    return relations if pairs else [], [number for number, _ in pairs], vectors


@memoised
def _likeness(graph: Graph, relation: str, word: str) -> float:
    own = words_of(graph, relation)
    if any(word[:_STEM] == each[:_STEM] for each in own):
        return 1.0
    cosine = max((float(_vector(word) @ _vector(each)) for each in own), default=0.0)
    return max(cosine - _UNRELATED, 0) / (1 - _UNRELATED)


@lru_cache(1 << 16)
def _vector(word: str) -> Floats:
    """An unlisted word gets a random vector, and so matches only words that begin as it does."""
    ranks, vectors = _word_vectors()
    if (rank := ranks.get(word, ranks.get(singular(word)))) is not None:
        return np.asarray(vectors[rank])
    drawn = np.random.RandomState(crc32(word[:_STEM].encode())).randn(vectors.shape[1])
    return np.asarray(drawn / np.linalg.norm(drawn), np.float32)


@cache
def _word_vectors() -> tuple[dict[str, int], Floats]:
    words, vectors = WordVectors.load(WORD_VECTORS_FILE)
    return {word: rank for rank, word in enumerate(words)}, vectors
