"""The names by which a question's words are matched with a relation."""

from linked_wikitext.core.facts import REVERSE
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.kglm.pretrained.cues import name_words
from linked_wikitext.kglm.pretrained.questions.encoder import MOST_NAMES
from linked_wikitext.lang.names import names_of


@memoised
def plain_names(graph: Graph, relation: str) -> tuple[str, ...]:
    """Return a relation's names in plain words. One that has none is read from its id."""
    forward = relation.removeprefix(REVERSE)
    names = (" ".join(name_words(name)) for name in names_of(graph.kb, forward) or (forward,))
    return tuple(dict.fromkeys(names))[:MOST_NAMES]
