"""The names of a user's own graph, however they are capitalised: `type 2 diabetes`, `1. FC Köln`.

Such a graph says nothing of fame, and holds what its owner wants found. So its names are taken
whole and longest first, and edges between them settle what is in doubt.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence

from linked_wikitext.core.document import Document, Mention, Span
from linked_wikitext.core.facts import is_string_value
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.mentions.linker.acronyms import acronym_mentions
from linked_wikitext.mentions.linker.longer_names import has_number, is_in_longer_name
from linked_wikitext.mentions.linker.neighbours import long_strings, neighbour_mentions
from linked_wikitext.mentions.linker.spellings import NameFinder, NameMatch, NameMatches
from linked_wikitext.mentions.rules import Rule

_MOST_SIBLINGS = 50


def dictionary_mentions(
    document: Document, editor_mentions: Sequence[Mention], graph: Graph
) -> list[Mention]:
    taken = bytearray(len(document.tokens))
    for mention in editor_mentions:
        taken[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
    found = _whole_names(document, editor_mentions, bytearray(taken), graph)
    strings = long_strings(document, [*editor_mentions, *found], taken, graph)
    found = [each for each in found if not any(taken[each.start : each.end])]
    for mention in found:
        taken[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
    found += strings
    found += acronym_mentions(document, [*editor_mentions, *found], taken)
    return found + neighbour_mentions(document, [*editor_mentions, *found], taken, graph)


def _whole_names(
    document: Document, editor_mentions: Sequence[Mention], taken: bytearray, graph: Graph
) -> list[Mention]:
    spellings = NameFinder(document, graph).spellings(taken)
    spelt = bytearray(taken)
    for start, end in spellings:
        spelt[start:end] = b"\1" * (end - start)
    support, found = _Support(document, spellings, editor_mentions, graph), []
    for span in sorted(spellings, key=lambda span: (span[0] - span[1], span[0])):
        start, end = span
        if any(taken[start:end]):
            continue
        is_part = end - start == 1 and is_in_longer_name(document, span, spelt)
        if has_number(document, span) and not spelt[end]:
            # The number makes it another name, which no later rule may take for this one.
            found.append(Mention(start, end + 1, None, "NEL", Rule.UNKNOWN_NAME))
            taken[start : end + 1] = b"\1" * (end + 1 - start)
        elif not is_part and (best := support.best(spellings[span], span)):
            identifier = best[0] if len(best) == 1 else None
            found.append(Mention(start, end, identifier, "NEL", Rule.GRAPHS_NAME))
            taken[start:end] = b"\1" * (end - start)
    return found


class _Support:
    """The edges between the things that a text may name."""

    def __init__(
        self,
        document: Document,
        spellings: NameMatches,
        editor_mentions: Sequence[Mention],
        graph: Graph,
    ) -> None:
        self._graph, self._ends = graph, document.sentence_ends
        places = [((each.start, each.end), each.id) for each in editor_mentions if each.id]
        places += [(span, each.id) for span, found in spellings.items() for each in found]
        self._named = {each for (start, _), each in places if not document.tokens[start].islower()}
        # Of an entity's places, the first and the last show whether one lies outside a span.
        self._extent: dict[str, Span] = {document.id: (-1, -1)} if document.id else {}
        self._in_sentence: dict[int, set[str]] = defaultdict(set)
        for (start, end), each in places:
            earliest_end, latest_start = self._extent.get(each, (end, start))
            self._extent[each] = min(earliest_end, end), max(latest_start, start)
            self._in_sentence[bisect_right(self._ends, start)].add(each)
        self._neighbours: dict[str, set[str]] = defaultdict(set)
        self._heads: dict[str, set[str]] = defaultdict(set)
        for entity in filter(None, map(graph.kb.entity, self._extent)):
            for tail in self._extent.keys() & graph.view(entity.id).tails:
                self._neighbours[entity.id].add(tail)
                self._neighbours[tail].add(entity.id)
                self._heads[tail].add(entity.id)

    def best(self, spellings: list[NameMatch], span: Span) -> list[str]:
        """The entities that these words most likely mean. Edges in the sentence count first."""
        here = self._in_sentence[bisect_right(self._ends, span[0])]
        ranks = {}
        for each in spellings:
            near = self._neighbours[each.id] & here
            overlapping = sum(not self._lies_outside(other, span) for other in near)
            edges = len(near) - overlapping, len(self._neighbours[each.id]) - overlapping
            if (edges[1] or each.is_sure) and not (each.is_plain and self._is_proper_name(each.id)):
                ranks[each.id] = edges, not is_string_value(each.id), each.is_sure, each.is_label
        top = max(ranks.values(), default=None)
        return [each for each, rank in ranks.items() if rank == top]

    def _lies_outside(self, identifier: str, span: Span) -> bool:
        earliest_end, latest_start = self._extent[identifier]
        return earliest_end <= span[0] or latest_start >= span[1]

    def _is_proper_name(self, identifier: str) -> bool:
        """Whether `Time` is the name of something, and not a common noun with a capital.

        Named things have edges to common nouns, as a drug has to `Nausea`, and seldom from them.
        """
        if heads := self._heads[identifier]:
            return all(identifier in _among_titles(self._graph, head) for head in heads)
        return self._neighbours[identifier] <= self._named


@memoised
def _among_titles(graph: Graph, head: str) -> frozenset[str]:
    """An entity's tails by the relations that also lead it to a title, such as `The Terminal`."""
    entity = graph.kb.entity(head)
    edges = entity.edges if entity else ()
    relations = {
        relation
        for relation, tail in edges[:_MOST_SIBLINGS]
        if (sibling := graph.kb.entity(tail)) and sibling.label.startswith(("The ", "A "))
    }
    return frozenset(tail for relation, tail in edges if relation in relations)
