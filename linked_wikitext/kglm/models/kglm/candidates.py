"""Which entities a segment of text could name. This only guides a search, and reads only words."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from linked_wikitext.core.corpus import END
from linked_wikitext.core.facts import REFLEXIVE
from linked_wikitext.kglm.data.lexicon import Lexicon
from linked_wikitext.kglm.data.world import Name, World

_LONGEST_PHRASE = 8
_NAMESAKES = 3


class Candidate(NamedTuple):
    start: int
    end: int
    entity: str


def _phrases(tokens: Sequence[str], start: int) -> Iterator[Name]:
    for end in range(start + 1, min(start + _LONGEST_PHRASE, len(tokens)) + 1):
        if tokens[end - 1] == END:
            return
        yield tuple(tokens[start:end])


def named_at(world: World, lexicon: Lexicon, tokens: Sequence[str], start: int) -> list[Candidate]:
    """The items whose name, or whose spelling in training, begins at this token."""
    phrases = {" ".join(phrase): phrase for phrase in _phrases(tokens, start)}
    namesakes = world.graph.kb.candidates(phrases)
    found = []
    for text, phrase in phrases.items():
        # The knowledge base ignores case and punctuation, but a copy is exact.
        copyable = [
            item
            for item in namesakes.get(text, ())
            if world.name_words(item).issuperset((phrase[0], phrase[-1]))
        ]
        items = dict.fromkeys([*lexicon.spellings.get(text, ()), *copyable[:_NAMESAKES]])
        found += [Candidate(start, start + len(phrase), item) for item in items]
    return found


class Candidates:
    """One document's candidates by starting position, and the edges that arrive at each."""

    def __init__(self, world: World, follows_edges: bool) -> None:
        self.at: defaultdict[int, list[Candidate]] = defaultdict(list)
        self._world = world
        self._follows_edges = follows_edges
        self._arrivals: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        self._expanded: set[str] = set()

    def arrivals(self, entity: str) -> list[tuple[str, str]]:
        """The (relation, parent) pairs that lead here from a candidate, the reflexive one first."""
        return [(REFLEXIVE, entity), *self._arrivals.get(entity, ())]

    def add_named(
        self, lexicon: Lexicon, tokens: Sequence[str], is_worth_trying: Callable[[Candidate], bool]
    ) -> None:
        """Add each name in the text: of any item, or of a neighbour of an earlier candidate."""
        present = set(tokens)
        neighbours: defaultdict[Name, dict[str, None]] = defaultdict(dict)
        for start in range(1, len(tokens)):
            found = list(filter(is_worth_trying, named_at(self._world, lexicon, tokens, start)))
            for phrase in _phrases(tokens, start):
                found += (
                    Candidate(start, start + len(phrase), e) for e in neighbours.get(phrase, ())
                )
            self.at[start] = list(dict.fromkeys(found))
            for candidate in self.at[start]:
                for tail in self._expand(candidate.entity):
                    for name in self._world.names(tail):
                        if name[0] in present:
                            neighbours[name][tail] = None

    def add_everything(self, new: Sequence[str], length: int) -> None:
        """Add every id at every position, for a world small enough to search exhaustively."""
        items = [*new, *self._world.items]
        tails = [tail for item in items for tail in self._expand(item)]
        for start in range(1, length):
            self.at[start] = [Candidate(start, start + 1, e) for e in dict.fromkeys(items + tails)]

    def _expand(self, parent: str) -> list[str]:
        """Note the edges that leave a new candidate, and return their tails."""
        if parent in self._expanded or not self._follows_edges:
            return []
        self._expanded.add(parent)
        tails = []
        for relation, group in self._world.tails(parent).items():
            if relation != REFLEXIVE:
                tails += group
                for tail in group:
                    self._arrivals[tail].append((relation, parent))
        return tails
