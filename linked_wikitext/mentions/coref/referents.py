"""What a resolver knows about each thing that a document names: person, gender, number and type."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from linked_wikitext.core.document import Document, Mention, Span
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.lang.en.word_lists import (
    FEMALE_TITLES,
    FUNCTION_WORDS,
    GENERIC_NAME_WORDS,
    MALE_TITLES,
    QUOTES,
    SHIP_PREFIXES,
    TITLES,
)
from linked_wikitext.mentions.lead import defining_phrases, lead_sentence
from linked_wikitext.mentions.nationalities import COUNTRIES
from linked_wikitext.mentions.people import known_as_person, shaped_like_person, without_qualifier
from linked_wikitext.util.words import words

MALE_PRONOUNS = words("he him his himself")
FEMALE_PRONOUNS = words("she her hers herself")

_OPENING_TOKENS = 1500
_NOT_BEFORE_PEOPLE = QUOTES | words("the The in at")
_BEFORE_APPOSITION = QUOTES | {","}
_MALE_WORDS = MALE_TITLES | words("actor brother father grandfather husband nephew son uncle")
_FEMALE_WORDS = FEMALE_TITLES | words("actress aunt daughter mother niece sister widow wife")
_GROUPS = words("band club company duo family group party team tribe")
_SHIPS = words("battleship carrier cruiser destroyer frigate liner ship sloop steamer submarine")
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
    words("series show sitcom programme program"),
    words("song single track tune"),
)
_BROADER = {
    **dict.fromkeys(_SHIPS, ("ship", "vessel")),
    **dict.fromkeys(("college", "university", "academy"), ("school", "institution")),
    **dict.fromkeys(("church", "house", "hotel", "castle", "tower"), ("building",)),
    **dict.fromkeys(("moth", "beetle", "snail", "plant", "fish", "bird"), ("species",)),
    "capital": ("city",),
    "municipality": ("town",),
}
_APPOSITIVE_NOUNS = words("""
    album band battleship book borough carrier city club company county cruiser destroyer district
    episode film firm game group island magazine newspaper novel play poem port province region
    river series ship show single song state submarine team town village
""")
TYPE_NOUNS = _APPOSITIVE_NOUNS.union(*_SYNONYMS, *_BROADER.values(), _BROADER) | words("""
    act agency agreement airport alliance army bank battle bridge campaign canal commission
    committee conference council court division empire fleet hospital institute journal lake league
    library ministry mountain museum navy operation pact palace park peninsula railway regiment
    republic revolution society stadium station territory township treaty war
""")
"""The nouns that may stand for something other than the article's subject."""


@dataclass(eq=False, slots=True)
class Referent:
    """One thing, with the spans that stand for it. `named` is a span that carries its id."""

    is_person: bool
    gender: str | None = None
    nouns: frozenset[str] = frozenset()
    named: Span | None = None
    references: list[Span] = field(default_factory=list)

    @property
    def is_group(self) -> bool:
        return not _GROUPS.isdisjoint(self.nouns)

    @property
    def is_ship(self) -> bool:
        return "vessel" in self.nouns

    def add_noun(self, noun: str) -> None:
        self.nouns |= _related(noun)

    def learn_from_context(self, document: Document, mention: Mention) -> None:
        """Read `his wife X`, `Queen X`, `the town of X` and `the album "X"`."""
        tokens, position = document.tokens, mention.start - 1
        while (
            position > 0 and position > mention.start - 3 and tokens[position] in _BEFORE_APPOSITION
        ):
            position -= 1
        before = tokens[position] if position >= 0 else ""
        if self.is_person:
            clues = {before, tokens[mention.start]}
            if self.gender is None and clues & (_MALE_WORDS | _FEMALE_WORDS):
                self.gender = "male" if clues & _MALE_WORDS else "female"
        elif before in _APPOSITIVE_NOUNS and tokens[mention.start - 1] != ",":
            self.add_noun(before)
        elif before == "of" and position and tokens[position - 1] in ("city", "town", "village"):
            self.add_noun(tokens[position - 1])


def describe(
    document: Document,
    mention: Mention,
    identifier: str | None,
    title: str | None,
    graph: Graph,
) -> Referent:
    """The referent of a first mention, from its facts where it has them and else from its name."""
    entity = graph.kb.entity(identifier) if identifier else None
    name = title or (entity and (entity.title or entity.label))
    name = name or document.name_of(mention.start, mention.end)
    is_person = known_as_person(graph, identifier)
    if is_person is None:
        before = document.tokens[mention.start - 1] if mention.start else ""
        is_person = before in TITLES or (
            before not in _NOT_BEFORE_PEOPLE and shaped_like_person(name)
        )
    return _with_facts(is_person, identifier, name, graph)


def describe_subject(document: Document, graph: Graph) -> Referent:
    """The article's subject. Where facts are lacking, its pronouns and its lead sentence tell."""
    opening = Counter(map(str.lower, document.tokens[:_OPENING_TOKENS]))
    male, female = (
        sum(map(opening.__getitem__, each)) for each in (MALE_PRONOUNS, FEMALE_PRONOUNS)
    )
    is_person = known_as_person(graph, document.id)
    if is_person is None:
        lead = document.tokens[slice(*lead_sentence(document))]
        is_person = _has_life_dates(lead) or (
            shaped_like_person(document.title) and male + female > opening["it"] + opening["its"]
        )
    subject = _with_facts(is_person, document.id, document.title, graph)
    if subject.gender is None and is_person and male != female:
        subject.gender = "male" if male > female else "female"
    if not is_person:
        for _, end in defining_phrases(document)[:2]:
            subject.add_noun(document.tokens[end - 1].lower())
    return subject


def _has_life_dates(lead: tuple[str, ...]) -> bool:
    copula = next((i for i, word in enumerate(lead) if word in ("is", "was")), 0)
    opening = lead[:copula]
    years = sum(word.isdigit() and len(word) == 4 for word in opening)
    is_indefinite = lead[copula + 1 : copula + 2] in (("a",), ("an",))
    return "born" in opening or (years > 1 and is_indefinite and lead[0] != "The")


def _with_facts(is_person: bool, identifier: str | None, name: str, graph: Graph) -> Referent:
    if not is_person:
        return Referent(False, nouns=_type_nouns(graph, identifier, name))
    entity = graph.kb.entity(identifier) if identifier else None
    genders = entity.tails(graph.schema.gender_relation) if entity else []
    return Referent(True, graph.schema.genders.get(genders[0]) if genders else None)


@memoised
def _type_nouns(graph: Graph, identifier: str | None, name: str) -> frozenset[str]:
    """What it may be called: by its types, its title's qualifier and its name."""
    bare = without_qualifier(name)
    if bare in COUNTRIES:
        return _related("country")
    entity = graph.kb.entity(identifier) if identifier else None
    kinds = (
        filter(None, map(graph.kb.entity, entity.tails(graph.schema.type_relation)))
        if entity
        else ()
    )
    nouns = [_head(kind.label) for kind in kinds]
    if bare != name:
        nouns.append(_head(name[len(bare) + 2 : -1]))
    first, _, rest = bare.partition(" ")
    if first in SHIP_PREFIXES:
        nouns.append("ship")
    elif rest and (head := _head(bare.partition(", ")[0])).capitalize() in GENERIC_NAME_WORDS:
        nouns.append(head)
    return frozenset().union(*map(_related, nouns))


@lru_cache(maxsize=1 << 12)
def _related(noun: str) -> frozenset[str]:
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
