"""The words that show which fact a sentence is about: `born`, `died`, `founded`, `population`."""

import re
from collections.abc import Collection
from functools import lru_cache

from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS
from linked_wikitext.util.words import words

_BEGINNING = words("""
    began begun beginning commenced launched outbreak opened start started starting erupted broke
    since from between
""")
_ENDING = words("""
    abolished ceased closed collapse collapsed concluded defunct demolished disbanded
    disestablished dissolution dissolved end ended ending lasted merged until between
""")
_FOUNDING = words("""
    built chartered constructed created creation establish established establishing establishment
    formation formed found foundation founded founder founding inaugurated incorporated
    independence independent introduced launched opened organised organized proclaimed
""")
_PUBLISHING = words("""
    aired album appeared book debuted film game issued novel premiere premiered publication
    published release released single song
""")

_DATE_CUES = {
    "P569": words("born birth b."),
    "P570": words(
        "assassinated assassination d. death died dying executed killed murdered suicide"
    ),
    "P571": _FOUNDING | words("began existed started"),
    "P576": _ENDING | words("existed fall"),
    "P577": _PUBLISHING,
    "P580": _BEGINNING,
    "P582": _ENDING,
    "P585": words("fought happened held occurred place signed"),
    "P606": words("flew flight flown"),
    "P1191": words("performed performance premiere premiered"),
    "P1249": words("attested documented mention mentioned recorded"),
    "P1619": words("inaugurated opened opening"),
    "P2031": words("career debut debuted"),
    "P2032": words("disbanded retired retirement"),
    "P26:P580": words("married marriage wed wedding"),
    "P26:P582": words("divorce divorced"),
    "P39:P580": words("appointed became elected from succeeded"),
    "P39:P582": words("resigned retired until"),
    "P54:P580": words("joined signed transferred"),
    "P69:P580": words("enrolled entered matriculated"),
    "P69:P582": words("graduated graduating graduation"),
    "P108:P580": words("hired joined"),
    "P166:P585": words("awarded received won"),
    "P463:P580": words("admitted joined member"),
    "P1082:P585": words("census population"),
}
_QUANTITY_CUES = {
    "P1082": words("population inhabitants residents"),
    "P1120": words("dead deaths died killed"),
    "P1128": words("employed employees employs staff workers"),
    "P2043": words("length long"),
    "P2044": words("altitude elevation sea"),
    "P2046": words("area covering covers"),
    "P2047": words("duration runtime running"),
    "P2048": words("height high tall"),
    "P2067": words("mass weighed weighing weighs weight"),
    "P2130": words("budget cost"),
    "P2139": words("revenue revenues sales turnover"),
    "P2142": words("gross grossed grossing"),
    "P2927": words("water"),
    "P2196": words("enrollment enrolment students"),
}

OPENINGS = words("P569 P571 P580 P577 P585 P1191")
"""What a year in brackets after a name says, alone or as the first of two."""
CLOSINGS = words("P570 P576 P582")
LIFE_EVENTS = words("P569 P570")

_EMPTY_LABEL_WORDS = words("count date number percent period point rate time total year")
_KNOWN = _DATE_CUES | _QUANTITY_CUES
LIFE_WORDS = _DATE_CUES["P569"] | _DATE_CUES["P570"]
EVENT_WORDS = LIFE_WORDS | _FOUNDING
"""Words that tie the next date so firmly to their own event that no other fact may claim it."""


def points_to(kb: KnowledgeBase, relation: str, found: Collection[str]) -> bool:
    """Whether these words signal the relation: one from our list, or two of a longer label."""
    cues = cue_words(kb, relation)
    needed = 1 if relation in _KNOWN or len(cues) < 2 else 2
    return len(cues.intersection(found)) >= needed


@lru_cache(maxsize=4096)
def cue_words(kb: KnowledgeBase, relation: str) -> frozenset[str]:
    """Words that signal a relation: from our list, or else from its property's label."""
    if relation in _KNOWN:
        return _KNOWN[relation]
    # A qualifier's label (`start time`) says nothing of which statement is meant.
    prop = kb.entity(relation) if ":" not in relation else None
    label = re.findall(r"[^\W\d]+", prop.label.lower()) if prop and prop.names else []
    return frozenset(label) - FUNCTION_WORDS - _EMPTY_LABEL_WORDS
