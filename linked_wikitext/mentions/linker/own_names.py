"""The names that a document itself gives: its subject, its links and their short forms."""

from bisect import bisect_right, insort
from operator import attrgetter

from msgspec import Struct

from linked_wikitext.core.document import Document, Link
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
    known_as_person,
    name_words,
    shaped_like_person,
    surnames,
    without_qualifier,
)
from linked_wikitext.mentions.rules import Rule

_EVERYWHERE = -1
_POSITION = attrgetter("position")


class Sense(Struct, frozen=True, gc=False):
    """What a name means in this document, and on what evidence."""

    id: str | None
    proposer: str
    score: float
    position: int = _EVERYWHERE


class OwnNames:
    """Looks a name up. Of equally good senses, the one introduced last before the place wins."""

    def __init__(self, document: Document, graph: Graph) -> None:
        self._graph = graph
        self._senses: dict[str, list[Sense]] = {}
        self._full_names: dict[tuple[str, str], Sense] = {}
        self.states: dict[str, str | None] = {}
        """For a country, the regime that this article means by its name."""
        self._add_subject(document)
        for link in document.links:
            self._add_link(link, document.name_of(link.start, link.end))

    def sense(self, name: str, position: int) -> Sense | None:
        senses = self._senses.get(_key(name))
        if senses is None:
            parts = name_words(name) if " " in name else ()
            return self._full_names.get((parts[0], parts[-1])) if len(parts) > 1 else None
        if len(senses) == 1:
            return senses[0]
        return senses[max(bisect_right(senses, position, key=_POSITION) - 1, 0)]

    def add(self, name: str, sense: Sense) -> None:
        self._add_key(_key(name), sense)

    def _add_key(self, key: str, sense: Sense) -> None:
        """Only a key's best-scoring senses are kept, in order of position."""
        senses = self._senses.get(key)
        if senses is None or sense.score > senses[0].score:
            self._senses[key] = [sense]
        elif sense.score == senses[0].score and (len(senses) > 1 or sense.id != senses[0].id):
            insort(senses, sense, key=_POSITION)

    def add_short_forms(self, name: str, identifier: str | None, position: int) -> None:
        """Let later sentences call this person by surname, or this body by its initials."""
        is_person = known_as_person(self._graph, identifier)
        if is_person or (is_person is None and shaped_like_person(name)):
            self._add_person(name, Sense(identifier, Rule.SURNAME, 0.8, position))
        elif len(initials := "".join(w[0] for w in name.split() if w[0].isupper())) > 2:
            self.add(initials, Sense(identifier, Rule.ACRONYM, 0.7, position))

    def add_subject_name(self, name: str, identifier: str | None) -> None:
        self.add(name, Sense(identifier, Rule.SUBJECT, 0.97))

    def _add_person(self, name: str, sense: Sense) -> None:
        parts = name_words(name)
        for surname in surnames(parts):
            if surname not in COUNTRY_OF and surname not in COUNTRIES:
                self.add(surname, sense)
        if len(parts) > 1:
            full_name = Sense(sense.id, Rule.FIRST_AND_LAST_NAME, 0.8)
            self._full_names.setdefault((parts[0], parts[-1]), full_name)
            # East Asian names put the surname first, and relatives go by their given names.
            self.add(parts[0], Sense(sense.id, Rule.FIRST_NAME, 0.55, sense.position))

    def _add_subject(self, document: Document) -> None:
        entity = self._graph.kb.entity(document.id) if document.id else None
        title = document.title if document.titled else entity.label if entity else None
        if title is None:
            return
        name = without_qualifier(title)
        bold = [document.name_of(*span) for span in document.bold]
        for form in (title, name, name.partition(", ")[0], *bold):
            self.add_subject_name(form, document.id)
        if not name.strip(", "):
            return
        self._add_aliases(document.id, 0.93, _EVERYWHERE)
        if country := former_state_of(title):
            self.states[country] = document.id
        is_person = known_as_person(self._graph, document.id)
        parts = name.partition(", ")[0].split()
        if len(parts) > 1 and parts[0] in SHIP_PREFIXES:
            self.add_subject_name(" ".join(parts[1:]), document.id)
        elif is_person or (is_person is None and shaped_like_person(" ".join(parts))):
            for form in (name, *bold[:1]):
                self._add_person(form, Sense(document.id, Rule.SUBJECTS_SURNAME, 0.96))
        else:
            self.add_short_forms(name, document.id, _EVERYWHERE)
            if len(parts) > 1 and GENERIC_NAME_WORDS.issuperset(parts[1:]):
                self.add(parts[0], Sense(document.id, Rule.SUBJECTS_SHORT_NAME, 0.55))

    def _add_link(self, link: Link, anchor: str) -> None:
        entity = self._graph.kb.entity(link.id) if link.id else None
        title = link.title or (entity.title or entity.label if entity else anchor)
        name = without_qualifier(title)
        is_term = entity.label.islower() if entity else name.lower() in (anchor, anchor[:-1])
        if is_term and anchor.islower():
            return
        country = COUNTRY_OF.get(anchor, anchor)
        if country in COUNTRIES and former_state_of(title) == country:
            self.states.setdefault(country, link.id)
        sense = Sense(link.id, Rule.LINKED_NAME, 0.95, link.start)
        self.add(title, sense)
        place = name.partition(", ")[0]
        if name != title:
            self.add(name, Sense(link.id, Rule.LINKED_NAME, 0.9, link.start))
        if place != name:
            self.add(place, Sense(link.id, Rule.LINKED_NAME, 0.75, link.start))
        if anchor != title and not anchor.islower():
            if _key(anchor) in (_key(title), _key(name), _key(place)):
                self.add(anchor, sense)
            elif anchor not in COUNTRIES:
                # A piped link may lead to a story about the name: [[Siege of Warsaw|Warsaw]].
                self.add(anchor, Sense(link.id, Rule.PIPED_LINK, 0.6, link.start))
        self._add_aliases(link.id, 0.85, link.start)
        ship, _, ship_name = name.partition(" ")
        if ship in SHIP_PREFIXES:
            self.add(ship_name, sense)
        elif ship_name and not anchor.islower():
            self.add_short_forms(name, link.id, link.start)

    def _add_aliases(self, identifier: str | None, score: float, position: int) -> None:
        if identifier:
            # Lone words are shared: the alias `Kennedy` must not outrank a nearer surname.
            for keys, own_score in zip(
                _alias_keys(self._graph, identifier), (score, 0.78), strict=True
            ):
                sense = Sense(identifier, Rule.ALIAS, own_score, position)
                for key in keys:
                    self._add_key(key, sense)


@memoised
def _alias_keys(graph: Graph, identifier: str) -> tuple[list[str], list[str]]:
    """The keys of an entity's capitalised names: the full ones, and the lone words."""
    entity = graph.kb.entity(identifier)
    full: list[str] = []
    lone: list[str] = []
    if entity and not entity.label.islower():
        for name in entity.names:
            is_borrowed = name in COUNTRIES and name not in (entity.label, entity.title)
            if (name[:1].isupper() or name.startswith("the ")) and not is_borrowed:
                is_lone = " " not in name and not name.isupper() and name != entity.label
                (lone if is_lone else full).append(_key(name))
    return full, lone


def _key(name: str) -> str:
    """Keeps `WHO` and `Who` apart, and lets `the Hague` find `The Hague`."""
    key = name_key(name[4:] if name.startswith(("The ", "the ")) else name)
    return key.upper() if name.isupper() else key


def is_too_plain(name: str) -> bool:
    """Whether these words alone can single nothing out: `Army`, `President`, `B`."""
    return (
        len(name) < 2
        or name in GENERIC_NAME_WORDS
        or name in TITLES
        or (name.lower() in FUNCTION_WORDS and not name.isupper())
    )
