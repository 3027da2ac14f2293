"""What a question leaves unsaid about places.

"The country where Ada was born" names one relation, but her place of birth is a city, so the
answer lies one edge further. And "Ada was born in" asks for a place before a year.
"""

import re
from collections.abc import Sequence

from linked_wikitext.core.facts import REVERSE
from linked_wikitext.core.graph import Graph
from linked_wikitext.kglm.pretrained.copy_candidates import CopyCandidates, Edge, Slot
from linked_wikitext.kglm.pretrained.questions.encoder import Wording
from linked_wikitext.kglm.pretrained.questions.relation_names import plain_names
from linked_wikitext.lang.en.word_lists import PLACE_WORDS

_KIND = "(city|continent|country|county|district|province|region|state)"
_OF_A_CLAUSE = re.compile(rf"\b{_KIND} (?:where|in which)\b", re.IGNORECASE)
_OF_THE_ANSWER = re.compile(rf"\bwh(?:at|ich) {_KIND}\b|\bthe {_KIND} of\Z", re.IGNORECASE)


def container_of(
    path: Sequence[Edge], wording: Wording, candidates: CopyCandidates, *, is_last_hop: bool
) -> Slot | None:
    """Return the relation from a path's end to the larger kind of place that the wording names."""
    graph, text = candidates.world.graph, " X".join(wording)
    of_answer = _OF_THE_ANSWER.search(text) if is_last_hop else None
    named = of_answer or _OF_A_CLAUSE.search(text)
    if not (named and leads_to_place(graph, path[-1].relation)):
        return None
    kind = named[named.lastindex or 0].lower()
    names = (
        name
        for edge in path[-1 if of_answer else 0 :]
        for name in plain_names(graph, edge.relation)
    )
    if any(kind in name.split() for name in names):
        return None
    slots = (
        each for each in candidates.slots(path[-1].tail) if not each.relation.startswith(REVERSE)
    )
    return next((each for each in slots if plain_names(graph, each.relation)[0] == kind), None)


def leads_to_place(graph: Graph, relation: str) -> bool:
    words = plain_names(graph, relation)[0].split()
    is_named_so = words[-1] in ("in", "at") or not PLACE_WORDS.isdisjoint(words)
    return is_named_so and not relation.startswith(REVERSE)
