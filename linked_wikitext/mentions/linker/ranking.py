"""Choosing among the entities that share a name, and saying how sure the choice is."""

import math
from collections.abc import Collection, Mapping
from itertools import chain, filterfalse

from linked_wikitext.core.facts import Entity
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.mentions.anchors import AnchorCounts
from linked_wikitext.mentions.people import known_as_person, without_qualifier

# Log-odds that a candidate is meant. Set on two thirds of Wiki-Fair.
_BASE = -2.0
_PRIMARY_TOPIC = 2.6
_LABEL = 0.8
_SEVERAL_WORDS = 1.5
_ACRONYM = 1.0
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
        graph: Graph,
        names: Collection[str],
        context: Collection[str],
        anchors: AnchorCounts | None,
    ) -> None:
        self._graph = graph
        self._context = set(context)
        self._neighbours: set[str] = set().union(*(_tails(graph, known) for known in context))
        counted = ((name, anchors(name_key(name))) for name in names) if anchors else ()
        self._anchors = {name: counts for name, counts in counted if counts}
        favourites = {name: _favourite(counts) for name, counts in self._anchors.items()}
        self._titles = graph.kb.resolve_titles(
            dict.fromkeys([*names, *filterfalse(graph.schema.is_item, favourites.values())])
        )
        self._candidates = {
            name: list(found) for name, found in graph.kb.candidates(names, context).items()
        }
        for name in names:
            favourite = favourites.get(name, "")
            linked_most = (
                favourite if graph.schema.is_item(favourite) else self._titles.get(favourite)
            )
            for found in (linked_most, self._titles.get(name)):
                if found and found not in self._candidates.setdefault(name, []):
                    self._candidates[name].insert(0, found)
        graph.kb.prefetch(chain.from_iterable(self._candidates.values()))
        self._best: dict[str, tuple[str, float] | None] = {}

    def article(self, title: str) -> str | None:
        """The item of the article with this title, if the title was among the names."""
        return self._titles.get(title)

    def best(self, name: str) -> tuple[str, float] | None:
        """The likeliest entity, and its share of the odds against its rivals and `none of them`."""
        if name not in self._candidates:
            return None
        if name not in self._best:
            odds = {
                found: math.exp(log_odds + self._context_evidence(name, found))
                for found in self._candidates[name]
                if (log_odds := _name_evidence(self._graph, name, found)) is not None
            }
            winner = max(odds, key=odds.__getitem__, default=None)
            self._best[name] = (
                (winner, round(odds[winner] / (1 + sum(odds.values())), 3)) if winner else None
            )
        return self._best[name]

    def _context_evidence(self, name: str, identifier: str) -> float:
        edges = (identifier in self._neighbours) + len(
            self._context & _tails(self._graph, identifier)
        )
        return (
            _PRIMARY_TOPIC * (self._titles.get(name) == identifier)
            + _EDGE * math.log2(1 + min(edges, 3))
            + _ANCHORS * self._anchor_evidence(name, identifier)
        )

    def _anchor_evidence(self, name: str, identifier: str) -> float:
        """From -1/2, when editors always link the name elsewhere, to 1, when always here."""
        counts = self._anchors.get(name)
        if not counts or (entity := self._graph.kb.entity(identifier)) is None:
            return 0.0
        own = sum(
            count
            for target, count in counts.items()
            if target in (identifier, entity.title) or self._titles.get(target) == identifier
        )
        # A link to the name itself that does not resolve is a redirect we lack, not a rival.
        total = sum(counts.values())
        rivals = total - own - (0 if name in self._titles else counts.get(name, 0))
        return (own - max(rivals, 0) / 2) / (total + 2)


@memoised
def _tails(graph: Graph, identifier: str) -> frozenset[str]:
    entity = graph.kb.entity(identifier)
    return frozenset([tail for _, tail in entity.edges] if entity else ())


@memoised
def _name_evidence(graph: Graph, name: str, identifier: str) -> float | None:
    """The log-odds in any document, or None for an entity that no name in prose means."""
    entity = graph.kb.entity(identifier)
    schema = graph.schema
    if entity is None or not schema.word_types.isdisjoint(entity.tails(schema.type_relation)):
        return None
    title = without_qualifier(entity.title or "")
    is_label = name in (entity.label.removeprefix("The "), title, title.partition(", ")[0])
    is_spelled_so = is_label or _has_spelling(entity, name)
    several_words = " " in name
    popularity = entity.sitelinks + sum(graph.kb.incoming_counts(identifier).values())
    return (
        _BASE
        + _LABEL * is_label
        + _SEVERAL_WORDS * several_words
        + _OTHER_SPELLING * (not is_spelled_so)
        + _ACRONYM * (is_spelled_so and not is_label and name.isupper())
        + _PERSON_BY_ONE_WORD * bool(not several_words and known_as_person(graph, identifier))
        + _COMMON_NOUN * entity.label.islower()
        + _POPULARITY * math.log1p(popularity)
    )


def _favourite(counts: Mapping[str, int]) -> str:
    return min(counts, key=lambda target: (-counts[target], target))


def _has_spelling(entity: Entity, name: str) -> bool:
    bare = name.replace(".", "")
    return any(bare == known.replace(".", "").removeprefix("the ") for known in entity.names)
