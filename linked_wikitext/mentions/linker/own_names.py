"""The names that a document itself gives: its subject, its links and their short forms."""

from bisect import bisect_right, insort
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from linked_wikitext.core.document import Document
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.lang.en.word_lists import (
    FUNCTION_WORDS,
    GENERIC_NAME_WORDS,
    SHIP_PREFIXES,
    TITLES,
)
from linked_wikitext.mentions.nationalities import COUNTRIES, COUNTRY_OF, former_state_of
from linked_wikitext.mentions.people import (
    generation,
    known_as_person,
    name_words,
    shaped_like_person,
    surnames,
    without_qualifier,
)
from linked_wikitext.mentions.rules import WHOLE_NAMES, Rule
from linked_wikitext.mentions.vocabulary import word_classes

Sense = tuple[Rule, str | None]
"""A sense is a rule, and the entity that the rule takes a name for."""

_Form = tuple[str, Rule]
"""A form is the key of a name, and the rule that gives it."""

_EVERYWHERE = -1
_POSITION = itemgetter(0)
_MOST_INITIALS = 8
_OF_SUBJECT = {
    Rule.SURNAME: Rule.SUBJECTS_SURNAME,
    Rule.FIRST_NAME: Rule.SUBJECTS_FIRST_NAME,
    Rule.ACRONYM: Rule.SUBJECTS_SHORT_NAME,
    Rule.START_OF_NAME: Rule.SUBJECTS_SHORT_NAME,
    Rule.ALIAS: Rule.SUBJECT,
}


class OwnNames:
    def __init__(self, document: Document, graph: Graph) -> None:
        self._graph = graph
        self._senses: dict[str, dict[Rule, list[tuple[int, str | None]]]] = {}
        self.states: dict[str, str | None] = {}
        """This maps a country to the former state that the article links by its name."""
        self._add_subject(document)
        for link in document.links:
            anchor = document.name_of(link.start, link.end)
            forms, country = _link_forms(graph, link.title, link.id, anchor)
            for key, rule in forms:
                self._add(key, rule, link.id, link.start)
            if country:
                self.states.setdefault(country, link.id)

    def senses(self, name: str, position: int) -> list[Sense]:
        """Return a sense for each rule, with the entity last introduced before this place."""
        key, key_of_ends = _keys(name)
        by_rule = self._senses.get(key) or self._senses.get(key_of_ends)
        if by_rule is None:
            return []
        return [(rule, _latest_before(seen, position)) for rule, seen in by_rule.items()]

    def gives_whole(self, name: str) -> bool:
        key, key_of_ends = _keys(name)
        by_rule = self._senses.get(key) or self._senses.get(key_of_ends)
        return by_rule is not None and not WHOLE_NAMES.isdisjoint(by_rule)

    def add(
        self, name: str, rule: Rule, identifier: str | None, position: int = _EVERYWHERE
    ) -> None:
        self._add(_keys(name)[0], rule, identifier, position)

    def add_short_forms(self, name: str, identifier: str | None, position: int) -> None:
        """Let other sentences call this person by surname, or this body by its initials."""
        for key, rule in _short_forms(name, known_as_person(self._graph, identifier)):
            if identifier or rule not in (Rule.START_OF_NAME, Rule.END_OF_NAME):
                self._add(key, rule, identifier, position)

    def _add(self, key: str, rule: Rule, identifier: str | None, position: int) -> None:
        by_rule = self._senses.get(key)
        if by_rule is None:
            self._senses[key] = {rule: [(position, identifier)]}
        elif (seen := by_rule.get(rule)) is None:
            by_rule[rule] = [(position, identifier)]
        elif len(seen) > 1 or seen[0][1] != identifier:
            insort(seen, (position, identifier), key=_POSITION)

    def _add_subject(self, document: Document) -> None:
        entity = self._graph.kb.entity(document.id) if document.id else None
        title = document.title if document.titled else entity.label if entity else None
        if title is None:
            return
        name = without_qualifier(title)
        bold = [document.name_of(*span) for span in document.bold]
        ship, _, ship_name = name.partition(" ")
        for form in (title, name, name.partition(", ")[0], *bold):
            self.add(form, Rule.SUBJECT, document.id)
        if not name.strip(", "):
            return
        if country := former_state_of(title):
            self.states[country] = document.id
        forms = [*_aliases(self._graph, document.id)]
        if ship in SHIP_PREFIXES and ship_name:
            self.add(ship_name, Rule.SUBJECT, document.id)
        else:
            is_person = known_as_person(self._graph, document.id)
            for form in (name.partition(", ")[0], *bold[:1]):
                forms += _short_forms(form, is_person)
            # A subject may go by the initials of a part of its name.
            initials = _initials(name)[:_MOST_INITIALS]
            spans = ((a, b) for b in range(len(initials) + 1) for a in range(b - 2))
            forms += [] if is_person else [(initials[a:b], Rule.ACRONYM) for a, b in spans]
        for key, rule in forms:
            self._add(key, _OF_SUBJECT.get(rule, rule), document.id, _EVERYWHERE)


def _latest_before(seen: list[tuple[int, str | None]], position: int) -> str | None:
    """Before any entity has been introduced, the first one stands."""
    return seen[max(bisect_right(seen, position, key=_POSITION) - 1, 0)][1]


@memoised
def _link_forms(
    graph: Graph, title: str | None, identifier: str | None, anchor: str
) -> tuple[tuple[_Form, ...], str | None]:
    """The names that a link gives its target, and the country of which that is a former state."""
    entity = graph.kb.entity(identifier) if identifier else None
    title = title or (entity.title or entity.label if entity else anchor)
    name = without_qualifier(title)
    is_term = entity.label.islower() if entity else name.lower() in (anchor, anchor[:-1])
    if is_term and anchor.islower():
        return (), None
    key, place = _key(name), name.partition(", ")[0]
    forms = {_key(place): Rule.LINKED_PLACE, key: Rule.LINKED_NAME, _key(title): Rule.LINKED_NAME}
    # [[Siege of Warsaw|Warsaw]] leads to an event at the place, and does not rename the city.
    is_event = name.endswith((f" of {anchor}", f" in {anchor}"))
    if not (anchor.islower() or anchor in COUNTRIES or is_event):
        forms[_key(anchor)] = Rule.LINKED_NAME if _key(anchor) in forms else Rule.PIPED_LINK
    ship, _, ship_name = name.partition(" ")
    short: tuple[_Form, ...] = ()
    if ship in SHIP_PREFIXES:
        forms[_key(ship_name)] = Rule.LINKED_NAME
    elif ship_name and not anchor.islower():
        short = _short_forms(name, known_as_person(graph, identifier))
    aliases = (form for form in _aliases(graph, identifier) if form[0] != key)
    country = COUNTRY_OF.get(anchor, anchor)
    is_state = country in COUNTRIES and former_state_of(title) == country
    return (*forms.items(), *aliases, *short), country if is_state else None


@lru_cache(maxsize=1 << 15)
def _short_forms(name: str, is_person: bool | None) -> tuple[_Form, ...]:
    if is_person or (is_person is None and shaped_like_person(name) and not _is_phrase(name)):
        parts = name_words(name)
        forms = [(_key(each), Rule.SURNAME) for each in surnames(parts) if not _is_nation(each)]
        if len(parts) > 1:
            # East Asian names put the surname first, and relatives go by their given names.
            forms += [(_key(parts[0]), Rule.FIRST_NAME), (_keys(name)[1], Rule.FIRST_AND_LAST_NAME)]
        return tuple(forms)
    forms = [(initials, Rule.ACRONYM)] if len(initials := _initials(name)) > 2 else []
    return (*forms, *_parts_of(name.partition(", ")[0].split()))


def _is_phrase(name: str) -> bool:
    """`Minority Report` has no surname, but `Bill Gates` has."""
    parts, classes = name.split(), word_classes()
    is_common = classes.common.issuperset(map(str.lower, parts))
    return is_common and parts[0] not in TITLES and classes.gender_of(parts[0]) is None


def _parts_of(parts: list[str]) -> Iterator[_Form]:
    """`Atlantic` for the Atlantic Ocean, `Chathams` for the islands, `Hoyas` for Georgetown's."""
    if not 1 < len(parts) < 5 or any(part.islower() for part in parts):
        return
    if parts[-1] in GENERIC_NAME_WORDS or parts[-1].removesuffix("s") in GENERIC_NAME_WORDS:
        start = " ".join(parts[:-1])
        if not _is_nation(start):
            yield _key(start), Rule.START_OF_NAME
            if parts[-1] in ("Islands", "Mountains"):
                yield _key(f"{start}s"), Rule.START_OF_NAME
    elif parts[0].isupper():
        yield name_key(parts[0]), Rule.START_OF_NAME
    if parts[-1].endswith("s") or len(parts) > 2:
        end = " ".join(parts[1:])
        if not _is_nation(end):
            yield _key(end), Rule.END_OF_NAME


@memoised
def _aliases(graph: Graph, identifier: str | None) -> tuple[_Form, ...]:
    entity = graph.kb.entity(identifier) if identifier else None
    forms: dict[str, Rule] = {}
    for name in entity.names if entity and not entity.label.islower() else ():
        assert entity is not None
        is_borrowed = name in COUNTRIES and name not in (entity.label, entity.title)
        if not name.islower() and not is_borrowed:
            # Lone words are shared: the alias `Kennedy` must not outrank a nearer surname.
            is_lone = " " not in name and not name.isupper() and name != entity.label
            forms.setdefault(_key(name), Rule.ONE_WORD_ALIAS if is_lone else Rule.ALIAS)
    return tuple(forms.items())


def _initials(name: str) -> str:
    capitalised = (word for word in name.split() if word[0].isupper())
    return "".join(word[0] for word in capitalised if word.lower() not in FUNCTION_WORDS)


def _is_nation(name: str) -> bool:
    return name in COUNTRY_OF or name in COUNTRIES


@lru_cache(maxsize=1 << 16)
def _keys(name: str) -> tuple[str, str]:
    """Return the key of the whole name, and the key of a person's first and last names."""
    parts = name_words(name) if " " in name else ()
    # No name has a lone space as its key, so that key matches nothing.
    return _key(name), f"{parts[0]} {parts[-1]} {generation(name)}" if len(parts) > 1 else " "


def _key(name: str) -> str:
    """The key keeps `WHO` and `Who` apart, and lets `the Hague` find `The Hague`."""
    key = name_key(name[4:] if name.startswith(("The ", "the ")) else name)
    return key.upper() if name.isupper() else key
