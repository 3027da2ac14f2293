"""Whether the entity that a text names rules out the one that the graph has."""

from difflib import SequenceMatcher

from linked_wikitext.checking.usage import values_of
from linked_wikitext.checking.wording import words_of
from linked_wikitext.core.facts import is_string_value, kind_of
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS, GENERIC_NAME_WORDS, PLACE_WORDS
from linked_wikitext.lang.names import label_of, names_of
from linked_wikitext.mentions.nationalities import COUNTRIES, COUNTRY_OF, SHORT_COUNTRY_NAMES
from linked_wikitext.mentions.regions import REGIONS
from linked_wikitext.stated.question import relation_words
from linked_wikitext.util.words import words

_OF_CONTAINERS = PLACE_WORDS | words("broader parent part subclass subdivision")
_COUNTRY_BY_NAME = {**COUNTRY_OF, **SHORT_COUNTRY_NAMES, **{name: name for name in COUNTRIES}}
_OVERLAPPING = REGIONS | {
    "Africa", "Asia", "Bavaria", "Byzantine Empire", "Catalonia", "Czechoslovakia", "East Germany",
    "England", "Europe", "Faroe Islands", "Flanders", "Great Britain", "Greenland", "Korea",
    "North America", "Northern Ireland", "Ottoman Empire", "Prussia", "Puerto Rico", "Scotland",
    "South America", "Soviet Union", "Tibet", "Wales", "West Germany", "Yugoslavia",
}  # fmt: skip
"""These continents, former states and parts of states share their land with some country."""
_MOST_HOPS, _MOST_CONTAINERS, _MOST_NAMES = 4, 64, 20
_SAME_SPELLING = 0.75


def rules_out(graph: Graph, relation: str, said: str, value: str) -> bool:
    if kind_of(value) != "entity" or _may_be_one(graph, said, value):
        return False
    if value in _containers(graph, said) or said in _containers(graph, value):
        return False
    is_of_places = not PLACE_WORDS.isdisjoint(words_of(graph, relation)[:4])
    return not is_of_places or _lie_apart(graph, said, value)


def _may_be_one(graph: Graph, said: str, value: str) -> bool:
    """A name that the graph lacks may be an alias. Two of its entities differ more surely."""
    if _country(graph, said) is not None and _country(graph, said) == _country(graph, value):
        return True
    is_loose = is_string_value(said) or is_string_value(value)
    for one in names_of(graph.kb, said)[:_MOST_NAMES]:
        for other in names_of(graph.kb, value)[:_MOST_NAMES]:
            first, second = _name_words(one), _name_words(other)
            if first <= second or second <= first or _abbreviates(one, other):
                return True
            likeness = SequenceMatcher(None, name_key(one), name_key(other)).ratio()
            is_respelt = likeness >= _SAME_SPELLING and not any(map(str.isdigit, one + other))
            if is_respelt or (is_loose and first & second):
                return True
    return False


def _name_words(name: str) -> set[str]:
    parts = name.replace("-", " ").split()
    telling = [each for each in parts if each not in FUNCTION_WORDS | GENERIC_NAME_WORDS]
    return set(filter(None, map(name_key, telling or parts)))


def _abbreviates(*names: str) -> bool:
    short, long = sorted(names, key=len)
    return name_key(short) == name_key("".join(w[0] for w in long.split() if w[0].isupper()))


@memoised
def _containers(graph: Graph, identifier: str) -> frozenset[str]:
    """Return what an entity lies in, is a part of, or is a kind of, at any remove."""
    found: dict[str, None] = {}
    frontier = [identifier]
    for _ in range(_MOST_HOPS):
        tails = (
            tail
            for each in frontier
            for relation, values in values_of(graph, each).items()
            if _leads_to_container(graph, relation)
            for tail in values
        )
        frontier = [tail for tail in dict.fromkeys(tails) if tail not in found][:_MOST_CONTAINERS]
        found.update(dict.fromkeys(frontier))
    return frozenset(found)


def _leads_to_container(graph: Graph, relation: str) -> bool:
    if relation in (graph.schema.subclass_relation, graph.schema.type_relation):
        return relation == graph.schema.subclass_relation
    label = relation_words(graph.kb, relation).split()
    is_of_life = not {"birth", "death", "birthplace", "deathplace"}.isdisjoint(label)
    return not is_of_life and (label[-1:] == ["in"] or not _OF_CONTAINERS.isdisjoint(label))


def _lie_apart(graph: Graph, said: str, value: str) -> bool:
    """No graph has every edge between places, so a missing one does not show that they differ."""
    first, second = (_countries(graph, each) - _OVERLAPPING for each in (said, value))
    if first and second and first.isdisjoint(second):
        return True
    for each in (said, value):
        if (
            _country(graph, each)
            or label_of(graph.kb, each) in _OVERLAPPING
            or is_string_value(said)
        ):
            return False
    # Of two places of one type, neither lies in the other.
    type_relation = graph.schema.type_relation
    types = [set(values_of(graph, each).get(type_relation, ())) for each in (said, value)]
    return bool(types[0] & types[1]) or not (graph.policy.needs_cue or any(types))


def _countries(graph: Graph, identifier: str) -> set[str]:
    places = (identifier, *_containers(graph, identifier))
    return set(filter(None, (_country(graph, each) for each in places)))


def _country(graph: Graph, identifier: str) -> str | None:
    """`France`, `French` and `Americans` each name a country."""
    name = next(iter(names_of(graph.kb, identifier)), "").removesuffix(" people")
    return _COUNTRY_BY_NAME.get(name) or COUNTRY_OF.get(name.removesuffix("s"))
