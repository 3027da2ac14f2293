"""How much evidence a match needs, which differs between Wikidata and a user's own graph."""

from typing import NamedTuple


class MatchingPolicy(NamedTuple):
    scans_for_names: bool
    """Every name of the graph is sought in the text, whether or not it has capitals."""
    reaches_far: bool
    """Any date or amount may belong to a distant entity, or to one that is named after it."""
    needs_cue: bool
    """A value that agrees with a nearby entity's fact also needs a word that points to the fact."""
    needs_unit: bool
    """An amount with a unit never matches one without."""


STRICT = MatchingPolicy(scans_for_names=False, reaches_far=False, needs_cue=True, needs_unit=True)
"""Wikidata has so many names and values that most agreements are chance."""

LENIENT = MatchingPolicy(scans_for_names=True, reaches_far=True, needs_cue=False, needs_unit=False)
"""A user's graph has few values, often with no unit, and relations whose words we cannot know."""
