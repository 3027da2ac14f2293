"""What a resolver knows about each thing that a document names: person, gender, number and type."""

from dataclasses import dataclass, field

from linked_wikitext.document import Document, Mention, Span
from linked_wikitext.facts import Entity
from linked_wikitext.knowledge import KnowledgeBase
from linked_wikitext.mentions.lead import defining_phrases, lead_sentence
from linked_wikitext.mentions.nationalities import COUNTRIES
from linked_wikitext.mentions.people import known_as_person, shaped_like_person, without_qualifier
from linked_wikitext.text.english import (
    FEMALE_TITLES,
    FUNCTION_WORDS,
    GENERIC_NAME_WORDS,
    MALE_TITLES,
    QUOTES,
    SHIP_PREFIXES,
    TITLES,
    words,
)

MALE_PRONOUNS = words("he him his himself")
FEMALE_PRONOUNS = words("she her hers herself")

_GENDERS = {"Q6581097": "male", "Q2449503": "male", "Q6581072": "female", "Q1052281": "female"}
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


@dataclass(eq=False)
class Referent:
    """One thing, with the spans that stand for it. `named` is a span that carries its id."""

    is_person: bool
    is_subject: bool = False
    gender: str | None = None
    nouns: set[str] = field(default_factory=set)
    named: Span | None = None
    references: list[Span] = field(default_factory=list)

    @property
    def is_group(self) -> bool:
        return not _GROUPS.isdisjoint(self.nouns)

    @property
    def is_ship(self) -> bool:
        return "vessel" in self.nouns

    def add_noun(self, noun: str) -> None:
        if noun.isalpha() and noun not in FUNCTION_WORDS:
            self.nouns.update((noun, *_BROADER.get(noun, ())))
            self.nouns.update(*(group for group in _SYNONYMS if noun in group))

    def learn_from_context(self, document: Document, mention: Mention) -> None:
        """Read `his wife X`, `Queen X`, `the town of X` and `the album "X"`."""
        tokens, position = document.tokens, mention.start - 1
        while position > 0 and position > mention.start - 3 and tokens[position] in QUOTES | {","}:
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
    entity: Entity | None,
    title: str | None,
    kb: KnowledgeBase,
) -> Referent:
    """The referent of a first mention, from its facts where it has them and else from its name."""
    name = title or (
        entity.title or entity.label if entity else document.text_of(mention.start, mention.end)
    )
    is_person = known_as_person(entity)
    if is_person is None:
        before = document.tokens[mention.start - 1] if mention.start else ""
        is_person = before in TITLES or (
            before not in ("the", "The", "in", "at", *QUOTES) and shaped_like_person(name)
        )
    return _with_facts(Referent(is_person), entity, name, kb)


def describe_subject(document: Document, kb: KnowledgeBase) -> Referent:
    """The article's subject. Where facts are lacking, its pronouns and its lead sentence tell."""
    entity = kb.entity(document.id) if document.id else None
    opening = [token.lower() for token in document.tokens[:1500]]
    male, female = (
        sum(map(group.__contains__, opening)) for group in (MALE_PRONOUNS, FEMALE_PRONOUNS)
    )
    is_person = known_as_person(entity)
    if is_person is None:
        lead = document.tokens[slice(*lead_sentence(document))]
        is_person = _has_life_dates(lead) or (
            shaped_like_person(document.title)
            and male + female > opening.count("it") + opening.count("its")
        )
    subject = _with_facts(Referent(is_person, is_subject=True), entity, document.title, kb)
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


def _with_facts(
    referent: Referent, entity: Entity | None, name: str, kb: KnowledgeBase
) -> Referent:
    if referent.is_person:
        genders = entity.tails("P21") if entity else []
        referent.gender = _GENDERS.get(genders[0]) if genders else None
        return referent
    for type_id in entity.tails("P31") if entity else ():
        if kind := kb.entity(type_id):
            referent.add_noun(_head(kind.label))
    bare = without_qualifier(name)
    if bare != name:
        referent.add_noun(_head(name[len(bare) + 2 : -1]))
    head = _head(bare.partition(", ")[0])
    if head.capitalize() in GENERIC_NAME_WORDS and not bare.islower() and " " in bare:
        referent.add_noun(head)
    if bare.partition(" ")[0] in SHIP_PREFIXES:
        referent.nouns |= {"ship", "vessel"}
    if bare in COUNTRIES:
        referent.nouns = {"country", "nation"}
    return referent


def _head(phrase: str) -> str:
    """`city` in `big city of the United States`."""
    for preposition in (" of ", " in ", " with ", " for "):
        phrase = phrase.partition(preposition)[0]
    last = phrase.rpartition(" ")[2]
    return (
        phrase.rpartition(" ")[0].rpartition(" ")[2] if last.strip("IVX") == "" else last
    ).lower()
