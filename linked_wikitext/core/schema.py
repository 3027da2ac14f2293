"""What the rules know of a graph's vocabulary. A graph may leave any of it out."""

import re

from msgspec import UNSET, Struct, UnsetType

from linked_wikitext.core.facts import kind_of
from linked_wikitext.util.errors import PageError

Ids = frozenset[str]

_WIKIDATA_ITEM = re.compile(r"Q[1-9][0-9]*")
_TYPED_ITEM = re.compile(
    r"(?:wd:|https?://www\.wikidata\.org/(?:entity|wiki)/)?(Q[1-9][0-9]{0,17})", re.IGNORECASE
)


class Schema(Struct, frozen=True, kw_only=True):
    relations: Ids | None = None
    """Every relation of a graph with ids of its own. None where ids are Wikidata's."""

    type_relation: str = ""
    subclass_relation: str = ""
    gender_relation: str = ""
    occupation_relation: str = ""
    inception_relation: str = ""
    dissolution_relation: str = ""

    genders: dict[str, str] = {}
    """This maps the id of a gender to `male` or `female`."""
    human_types: Ids = frozenset()
    occupation_types: Ids = frozenset()
    word_types: Ids = frozenset()
    """Items of these types are about a word and not its bearer, as lists of namesakes are."""

    personal: Ids = frozenset()
    """The relations that only people have."""
    impersonal: Ids = frozenset()
    placing: Ids = frozenset()
    """These relations say where a thing lies."""
    creative: Ids = frozenset()
    """Only works have these relations."""
    terms: Ids = frozenset()
    """The tails of these relations are in lower case: an occupation, a genre, an instrument."""
    languages: Ids = frozenset()
    openings: Ids = frozenset()
    """What a year in brackets after a name says, alone or as the first of two."""
    closings: Ids = frozenset()
    life_events: Ids = frozenset()
    occurrences: Ids = frozenset()
    """When an event or a work is named, a date that fits is nearly always one of these."""
    single_valued: Ids | UnsetType = UNSET
    """A subject has one value of these relations. Unset, it leaves a store's digest as it was."""
    cues: dict[str, frozenset[str]] = {}
    """The words that signal a relation, where its label does not give them."""

    @property
    def is_own(self) -> bool:
        """Whether this is a user's graph, and not Wikidata."""
        return self.relations is not None

    def is_item(self, identifier: str) -> bool:
        """Whether the id could be an entity's, and is no relation's, date's or quantity's."""
        if self.relations is None:
            return is_wikidata_item(identifier)
        return (
            identifier not in self.relations
            and kind_of(identifier) == "entity"
            and bool(identifier)
        )

    def item_id(self, given: str) -> str:
        """An id that a user gave, as the graph spells it: `Q42` for `q42` or for its address."""
        if found := self.relations is None and _TYPED_ITEM.fullmatch(given.strip()):
            return found[1].upper()
        if self.relations is not None:
            return given
        raise PageError(
            f"the id {given[:80]!r} is no Wikidata item's. Give one such as Q42, or leave `id` out."
        )


def is_wikidata_item(identifier: str) -> bool:
    return _WIKIDATA_ITEM.fullmatch(identifier) is not None
