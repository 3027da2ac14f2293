"""What sort of thing an entity is, and the nouns that it may be called by."""

from functools import lru_cache

from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS, GENERIC_NAME_WORDS, SHIP_PREFIXES
from linked_wikitext.mentions.nationalities import COUNTRIES
from linked_wikitext.mentions.people import known_as_person, without_qualifier
from linked_wikitext.util.words import words

PERSON, PLACE, WORK, OTHER = "a person", "a place", "a work", "something else"

GROUPS = words("band club company duo family group islands party team tribe trio")
_SHIPS = words("battleship carrier cruiser destroyer frigate liner ship sloop steamer submarine")
_CONTINENTS = ("Africa", "Asia", "Europe", "North America", "South America")
_SYNONYMS = (
    words("album record"),
    words("band group duo"),
    words("book novel"),
    words("club team"),
    words("company firm corporation manufacturer"),
    words("country nation"),
    words("film movie"),
    words("highway road route"),
    words("newspaper paper"),
    words("organisation organization"),
    words("park reserve"),
    words("series show sitcom programme program"),
    words("song single track tune piece"),
)
_BROADER = {
    **dict.fromkeys(_SHIPS, ("ship", "vessel")),
    **dict.fromkeys(("college", "university", "academy"), ("school", "institution")),
    **dict.fromkeys(("church", "house", "hotel", "castle", "tower"), ("building",)),
    **dict.fromkeys(("moth", "beetle", "snail", "plant", "fish", "bird"), ("species",)),
    **dict.fromkeys(("business", "enterprise"), ("company", "firm")),
    "capital": ("city",),
    "ship": ("vessel",),
    "municipality": ("town",),
}
APPOSITIVE_NOUNS = words("""
    album band battleship book borough carrier city club company county cruiser destroyer district
    duo episode film firm game group island magazine newspaper novel play poem port province region
    river series ship show single song state submarine team town village
""")
TYPE_NOUNS = APPOSITIVE_NOUNS.union(*_SYNONYMS, *_BROADER.values(), _BROADER) | words("""
    act agency agreement airport alliance army bank battle bridge campaign canal commission
    committee conference council court division empire fleet hospital institute journal lake league
    library ministry mountain museum navy operation pact palace park peninsula railway regiment
    republic revolution society stadium station territory township treaty war
""")
"""The nouns that may stand for something other than the article's subject."""


@memoised
def sort_of(graph: Graph, identifier: str) -> str:
    """Sort an entity by its own relations alone, so that no other entity has to be read."""
    entity, schema = graph.kb.entity(identifier), graph.schema
    if entity is None or known_as_person(graph, identifier):
        return PERSON if entity else OTHER
    relations = {relation for relation, _ in (*entity.edges, *entity.dates)}
    if not schema.creative.isdisjoint(relations):
        return WORK
    is_place = entity.title in COUNTRIES or ", " in (entity.title or "")
    return PLACE if is_place or not schema.placing.isdisjoint(relations) else OTHER


@memoised
def occupation_nouns(graph: Graph, identifier: str) -> frozenset[str]:
    entity = graph.kb.entity(identifier)
    tails = entity.tails(graph.schema.occupation_relation) if entity else []
    names = (name for each in graph.named(tails) for name in each.names)
    return frozenset(map(_head, names))


@memoised
def type_nouns(graph: Graph, identifier: str | None, name: str) -> frozenset[str]:
    """Return the nouns that an entity may be called, by its types, its title and its name."""
    bare = without_qualifier(name)
    if bare in COUNTRIES:
        return related_nouns("continent" if bare in _CONTINENTS else "country")
    entity = graph.kb.entity(identifier) if identifier else None
    kinds = graph.named(entity.tails(graph.schema.type_relation)) if entity else []
    nouns = [_head(kind.label) for kind in kinds]
    if bare != name:
        nouns.append(_head(name[len(bare) + 2 : -1]))
    first, _, rest = bare.partition(" ")
    if first in SHIP_PREFIXES:
        nouns.append("ship")
    elif rest and (head := _head(bare.partition(", ")[0])).capitalize() in GENERIC_NAME_WORDS:
        nouns.append(head)
    return frozenset().union(*map(related_nouns, nouns))


@lru_cache(maxsize=1 << 12)
def related_nouns(noun: str) -> frozenset[str]:
    if not noun.isalpha() or noun in FUNCTION_WORDS:
        return frozenset()
    synonyms = (group for group in _SYNONYMS if noun in group)
    return frozenset([noun, *_BROADER.get(noun, ())]).union(*synonyms)


def _head(phrase: str) -> str:
    """`city` in `big city of the United States`."""
    for preposition in (" of ", " in ", " with ", " for "):
        phrase = phrase.partition(preposition)[0]
    last = phrase.rpartition(" ")[2]
    return (
        phrase.rpartition(" ")[0].rpartition(" ")[2] if last.strip("IVX") == "" else last
    ).lower()
