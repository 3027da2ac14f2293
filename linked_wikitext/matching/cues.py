"""The words that show which fact a sentence is about: `born`, `died`, `founded`, `population`."""

import re
from collections.abc import Collection

from linked_wikitext.core.facts import is_qualifier
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.core.wikidata_schema import BIRTH_WORDS, DEATH_WORDS, FOUNDING_WORDS
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS
from linked_wikitext.util.words import words

_EMPTY_LABEL_WORDS = words("count date number percent period point rate time total year")
LIFE_WORDS = BIRTH_WORDS | DEATH_WORDS
EVENT_WORDS = LIFE_WORDS | FOUNDING_WORDS
"""Words that tie the next date so firmly to their own event that no other fact may claim it."""


def points_to(graph: Graph, relation: str, found: Collection[str]) -> bool:
    """Whether these words signal the relation: one of the schema's, or two of a longer label."""
    cues = cue_words(graph, relation)
    needed = 1 if relation in graph.schema.cues or len(cues) < 2 else 2
    return len(cues.intersection(found)) >= needed


@memoised
def cue_words(graph: Graph, relation: str) -> frozenset[str]:
    """Words that signal a relation: from the schema's list, or else from its property's label."""
    if relation in graph.schema.cues:
        return graph.schema.cues[relation]
    # A qualifier's label (`start time`) says nothing of which statement is meant.
    prop = None if is_qualifier(relation) else graph.kb.entity(relation)
    label = re.findall(r"[^\W\d]+", prop.label.lower()) if prop and prop.names else []
    return frozenset(label) - FUNCTION_WORDS - _EMPTY_LABEL_WORDS
