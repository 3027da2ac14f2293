"""Choosing among the entities that share a name, and saying how sure the choice is."""

import math
from collections.abc import Collection, Mapping

from linked_wikitext.facts import Entity, is_item
from linked_wikitext.knowledge import KnowledgeBase, name_key
from linked_wikitext.mentions.anchors import AnchorCounts
from linked_wikitext.mentions.people import known_as_person, without_qualifier
from linked_wikitext.text.english import words

# Given names, family names and disambiguation pages: items about a word, not about its bearer.
_WORD_TYPES = words("Q101352 Q202444 Q3409032 Q4167410 Q11879590 Q12308941")

# Log-odds that a candidate is meant. Set on two thirds of Wiki-Fair.
_BASE = -2.0
_PRIMARY_TOPIC = 2.6
_LABEL = 0.8
_SEVERAL_WORDS = 1.5
_OTHER_SPELLING = -1.5
_PERSON_BY_ONE_WORD = -1.5
_COMMON_NOUN = -4.0
_EDGE = 1.2
_POPULARITY = 0.2
_ANCHORS = 3.0


class Ranker:
    """Ranks candidates for a batch of one document's names."""

    def __init__(
        self,
        kb: KnowledgeBase,
        names: Collection[str],
        context: Collection[str],
        anchors: AnchorCounts | None,
    ) -> None:
        self._kb = kb
        self._context = set(context)
        self._neighbours = {
            tail for known in context if (entity := kb.entity(known)) for _, tail in entity.edges
        }
        self._anchors = {name: anchors(name_key(name)) for name in names} if anchors else {}
        favourites = (_favourite(counts) for counts in self._anchors.values() if counts)
        self._titles = kb.resolve_titles([*names, *(t for t in favourites if not is_item(t))])
        self._indexed = kb.candidates(names, context)
        kb.prefetch(identifier for name in names for identifier in self._candidates(name))
        self._best: dict[str, tuple[str, float] | None] = {}

    def article(self, title: str) -> str | None:
        """The item of the article with this title, if the title was among the names."""
        return self._titles.get(title)

    def best(self, name: str) -> tuple[str, float] | None:
        """The likeliest entity, and its share of the odds against its rivals and `none of them`."""
        if name not in self._best:
            odds = {
                entity.id: math.exp(self._log_odds(name, entity))
                for identifier in self._candidates(name)
                if (entity := self._kb.entity(identifier))
                and _WORD_TYPES.isdisjoint(entity.tails("P31"))
            }
            winner = max(odds, key=odds.__getitem__, default=None)
            self._best[name] = (
                (winner, round(odds[winner] / (1 + sum(odds.values())), 3)) if winner else None
            )
        return self._best[name]

    def _candidates(self, name: str) -> list[str]:
        found = (self._titles.get(name), self._linked_most(name), *self._indexed.get(name, ()))
        return list(dict.fromkeys(filter(None, found)))

    def _linked_most(self, name: str) -> str | None:
        if not (counts := self._anchors.get(name)):
            return None
        target = _favourite(counts)
        return target if is_item(target) else self._titles.get(target)

    def _log_odds(self, name: str, entity: Entity) -> float:
        title = without_qualifier(entity.title or "")
        is_primary = self._titles.get(name) == entity.id
        is_label = name in (entity.label.removeprefix("The "), title, title.partition(", ")[0])
        is_spelled_so = is_primary or is_label or _has_spelling(entity, name)
        several_words = " " in name
        edges = (entity.id in self._neighbours) + len(
            self._context.intersection(tail for _, tail in entity.edges)
        )
        popularity = entity.sitelinks + sum(self._kb.incoming_counts(entity.id).values())
        return (
            _BASE
            + _PRIMARY_TOPIC * is_primary
            + _LABEL * is_label
            + _SEVERAL_WORDS * several_words
            + _OTHER_SPELLING * (not is_spelled_so)
            + _PERSON_BY_ONE_WORD * bool(not several_words and known_as_person(entity))
            + _COMMON_NOUN * entity.label.islower()
            + _EDGE * math.log2(1 + min(edges, 3))
            + _POPULARITY * math.log1p(popularity)
            + _ANCHORS * self._anchor_evidence(name, entity)
        )

    def _anchor_evidence(self, name: str, entity: Entity) -> float:
        """From -1, when editors always link the name elsewhere, to 1, when always here."""
        counts = self._anchors.get(name)
        if not counts:
            return 0.0
        own = sum(
            count
            for target, count in counts.items()
            if target in (entity.id, entity.title) or self._titles.get(target) == entity.id
        )
        # A link to the name itself that does not resolve is a redirect we lack, not a rival.
        rivals = sum(counts.values()) - own - (0 if name in self._titles else counts.get(name, 0))
        return (own - max(rivals, 0) / 2) / (sum(counts.values()) + 2)


def _favourite(counts: Mapping[str, int]) -> str:
    return min(counts, key=lambda target: (-counts[target], target))


def _has_spelling(entity: Entity, name: str) -> bool:
    bare = name.replace(".", "")
    return any(bare == known.replace(".", "").removeprefix("the ") for known in entity.names)
