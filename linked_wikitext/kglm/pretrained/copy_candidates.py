"""The names that can be copied from a parent: those of its tails, grouped by relation."""

import re
from dataclasses import dataclass
from functools import lru_cache
from math import log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from linked_wikitext.core.facts import REFLEXIVE, Entity, kind_of
from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.pretrained.cues import CueWords
from linked_wikitext.kglm.pretrained.tokenizer import Pieces, Tokenizer
from linked_wikitext.lang.en.articles import indefinite_article
from linked_wikitext.lang.en.tense import is_past_tense, says_former
from linked_wikitext.lang.names import prose_names
from linked_wikitext.lang.word_vectors import Floats
from linked_wikitext.mentions.nationalities import COUNTRY_OF

MAX_TAILS, MAX_NAMES, MAX_NAME_CHARACTERS = 64, 6, 100

NAME, TERM, DATE, QUANTITY = range(4)
KINDS = 4
"""A relation's tails are of one of these kinds. A term is a name in lower case."""

LABEL, TITLE, ALIAS, ADJECTIVE, SHORTENED, LITERAL = range(6)
_FORMS = LITERAL + 4
"""A name has one of these forms. A literal has a form for each of its first four spellings."""
SPELLING_FEATURES = _FORMS + 3

_QUALIFIER = re.compile(r" \([^()]*\)$")
_SHORTEST_ALIAS = 3
_REMEMBERED = 1 << 17


class Spelling(NamedTuple):
    text: str
    form: int
    article: str = ""
    """A copy may begin with "a" or "an", so that the value is chosen before its article."""

    @property
    def written(self) -> str:
        return f"{self.article} {self.text}" if self.article else self.text


class Edge(NamedTuple):
    parent: str
    relation: str
    tail: str


@dataclass(frozen=True, eq=False)
class Slot:
    """A slot is one relation of one parent. It lists the names of all its tails, end to end."""

    parent: str
    relation: str
    kind: int
    tails: tuple[str, ...]
    names: tuple[Spelling, ...]
    tail_of: NDArray[np.intp]
    features: Floats
    current: tuple[str, ...]
    ended: tuple[str, ...]
    via: tuple[Edge, ...] | None = None
    """Where the slot answers a question, these edges lead from the subject to its parent."""

    def leading_tails(self, sentence: str, *, is_last_hop: bool = True) -> tuple[str, ...]:
        """Return the current tails, or the former ones for a sentence about the past.

        The tense bears on the last hop alone: "Where was her husband born?" means the present one.
        """
        if self.ended and (says_former(sentence) or (is_last_hop and is_past_tense(sentence))):
            return self.ended
        return self.current or self.tails


class CopyCandidates:
    """This caches each parent's slots, so make another after an edit of the graph."""

    def __init__(
        self, world: World, tokenizer: Tokenizer, words: CueWords, *, is_version_2: bool = False
    ) -> None:
        """A run of version 2 copies no article, and any alias however short."""
        self.world, self.tokenizer, self.words = world, tokenizer, words
        self.is_version_2 = is_version_2
        self.slots = lru_cache(_REMEMBERED)(self._slots)
        self.by_first_piece = lru_cache(_REMEMBERED // 8)(self._by_first_piece)
        self._named = lru_cache(_REMEMBERED)(self._names)

    def of_world(self, world: World) -> "CopyCandidates":
        return CopyCandidates(world, self.tokenizer, self.words, is_version_2=self.is_version_2)

    def pieces(self, slot: Slot, spaced: bool) -> list[Pieces]:
        space = " " if spaced else ""
        return [self.tokenizer.name(space + name.written) for name in slot.names]

    def _by_first_piece(
        self, parent: str, spaced: bool
    ) -> dict[int, list[tuple[Slot, int, Pieces]]]:
        found: dict[int, list[tuple[Slot, int, Pieces]]] = {}
        for slot in self.slots(parent):
            for number, pieces in enumerate(self.pieces(slot, spaced)):
                found.setdefault(pieces[0], []).append((slot, number, pieces))
        return found

    def _slots(self, parent: str) -> tuple[Slot, ...]:
        slots, entity = [], self.world.graph.kb.entity(parent) or Entity(parent)
        current, ended = set(entity.current), set(entity.ended)
        for relation, listed in self.world.tails(parent).items():
            if current and len(listed) > MAX_TAILS:
                listed = sorted(listed, key=lambda tail: (relation, tail) not in current)
            named = {tail: self._named(tail) for tail in listed[:MAX_TAILS]}
            tails = tuple(tail for tail, (names, _) in named.items() if names)
            if tails and relation != REFLEXIVE:
                spelt, features = zip(*map(named.__getitem__, tails), strict=True)
                names = tuple(name for group in spelt for name in group)
                tail_of = np.repeat(np.arange(len(tails)), list(map(len, spelt)))
                kind = _kind(tails[0], names[0].text)
                now, past = (
                    tuple(t for t in tails if (relation, t) in of) for of in (current, ended)
                )
                slots.append(
                    Slot(
                        parent,
                        relation,
                        kind,
                        tails,
                        names,
                        tail_of,
                        np.vstack(features),
                        now,
                        past,
                    )
                )
        return tuple(slots)

    def _names(self, tail: str) -> tuple[list[Spelling], Floats]:
        kb = self.world.graph.kb
        entity, spelt = kb.entity(tail), prose_names(kb, tail)
        if entity is None or kind_of(tail) != "entity":
            names = [(text, min(LITERAL + n, _FORMS - 1)) for n, text in enumerate(spelt)]
        else:
            title = _QUALIFIER.sub("", entity.title or "")
            names = [
                *((text, LABEL) for text in spelt[:1]),
                (title, TITLE),
                *((text, ADJECTIVE) for text in _ADJECTIVES.get(title, ())),
                # `A comedy drama film` has the genre `comedy film`.
                *((text.rpartition(" ")[0], SHORTENED) for text in spelt[:1] if text.islower()),
                *((_QUALIFIER.sub("", text), ALIAS) for text in spelt[1:]),
            ]
        distinct: dict[str, int] = {}
        for text, form in names:
            # An alias such as "W" would be copied as the start of any word.
            shortest = _SHORTEST_ALIAS if form == ALIAS and not self.is_version_2 else 1
            if shortest <= len(text.strip()) <= MAX_NAME_CHARACTERS and len(distinct) < MAX_NAMES:
                distinct.setdefault(" ".join(text.split()), form)
        features = np.zeros((len(distinct), SPELLING_FEATURES), np.float32)
        for row, (text, form) in zip(features, distinct.items(), strict=True):
            row[form] = 1
            fame = log1p(entity.sitelinks) / 3 if entity else 0
            row[_FORMS:] = log1p(text.count(" ")), log1p(len(distinct) - 1), fame
        bare = [Spelling(*each) for each in distinct.items()]
        rows = (
            [] if self.is_version_2 else [n for n, each in enumerate(bare) if _takes_article(each)]
        )
        with_articles = [bare[n]._replace(article=indefinite_article(bare[n].text)) for n in rows]
        return bare + with_articles, np.vstack([features, features[rows]])


def _takes_article(name: Spelling) -> bool:
    """These follow an article: "an actor", "an Irish poet", "an 1867 novel"."""
    return name.text[0].islower() or name.form == ADJECTIVE or name.text.isdigit()


def _kind(tail: str, name: str) -> int:
    kinds = {"date": DATE, "quantity": QUANTITY}
    return kinds.get(kind_of(tail), TERM if name[0].islower() else NAME)


_ADJECTIVES = {
    country: [adjective for adjective, of in COUNTRY_OF.items() if of == country]
    for country in COUNTRY_OF.values()
}
