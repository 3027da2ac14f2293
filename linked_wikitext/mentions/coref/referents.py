"""What a resolver knows about each thing that a document names: person, gender, number and type."""

from collections import Counter

from msgspec import Struct, field

from linked_wikitext.core.document import Document, Mention, Span
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.lang.en.word_lists import (
    FEMALE_NOUNS,
    FEMALE_TITLES,
    MALE_NOUNS,
    MALE_TITLES,
    QUOTES,
    SPEAKING_VERBS,
    TITLES,
)
from linked_wikitext.mentions.kinds import (
    APPOSITIVE_NOUNS,
    GROUPS,
    PLACE,
    related_nouns,
    sort_of,
    type_nouns,
)
from linked_wikitext.mentions.lead import defining_phrases, lead_sentence
from linked_wikitext.mentions.nationalities import COUNTRY_OF
from linked_wikitext.mentions.people import (
    gender_in_graph,
    known_as_person,
    name_words,
    shaped_like_person,
    without_qualifier,
)
from linked_wikitext.mentions.rules import Rule
from linked_wikitext.mentions.vocabulary import person_nouns, word_classes
from linked_wikitext.util.words import words

MALE_PRONOUNS = words("he him his himself")
FEMALE_PRONOUNS = words("she her hers herself")
GENDER_OF_WORD = dict.fromkeys(MALE_TITLES | MALE_NOUNS, "male") | dict.fromkeys(
    FEMALE_TITLES | FEMALE_NOUNS, "female"
)

A_PERSON, PERSONAL_NAME, LONE_WORD = "a person", "a personal name", "an unknown word"
NO_PERSON, UNNAMED = "no person", "an unnamed person"

_TELLING = MALE_PRONOUNS | FEMALE_PRONOUNS | {"it", "its"}
_OF_TERMS = (Rule.LINK, Rule.LINKED_TERM)
_OPENING_TOKENS = 1500
_NOT_BEFORE_PEOPLE = QUOTES | words("the The in In at")
_COPULAS = words("is was are were")
_BEFORE_APPOSITION = QUOTES | {","}


class Referent(Struct, eq=False, gc=False):
    """One thing, with the spans that stand for it. `named` is a span that carries its id."""

    nature: str
    """How sure we are that it is a person."""
    gender: str | None = None
    gender_by_name: str | None = None
    nouns: frozenset[str] = frozenset()
    is_plural: bool = False
    is_place: bool = False
    is_term: bool = False
    """A common noun that an editor linked."""
    gender_by_pronoun: str | None = None
    id: str | None = None
    named: Span | None = None
    references: dict[Span, float] = field(default_factory=dict)

    @property
    def is_group(self) -> bool:
        return not GROUPS.isdisjoint(self.nouns)

    @property
    def is_ship(self) -> bool:
        return "vessel" in self.nouns

    def learn_from_context(self, document: Document, mention: Mention) -> None:
        """Read `his wife X`, `Queen X`, `the town of X` and `the album "X"`."""
        tokens, position = document.tokens, mention.start - 1
        while (
            position > 0 and position > mention.start - 3 and tokens[position] in _BEFORE_APPOSITION
        ):
            position -= 1
        before = tokens[position] if position >= 0 else ""
        if self.nature != NO_PERSON and self.gender is None:
            is_listed = position < mention.start - 1 and before in TITLES
            self.gender = GENDER_OF_WORD.get(tokens[mention.start] if is_listed else before)
            self.gender = self.gender or GENDER_OF_WORD.get(tokens[mention.start])
        speaks = not SPEAKING_VERBS.isdisjoint(tokens[mention.end : mention.end + 2])
        if self.nature == LONE_WORD and (speaks or before in TITLES or before in person_nouns()):
            self.nature = PERSONAL_NAME
        elif self.nature == A_PERSON:
            return
        elif before in APPOSITIVE_NOUNS and tokens[mention.start - 1] != ",":
            self.nature, self.nouns = NO_PERSON, self.nouns | related_nouns(before)
        elif before == "of" and position and tokens[position - 1] in ("city", "town", "village"):
            self.nature, self.nouns = NO_PERSON, self.nouns | related_nouns(tokens[position - 1])


def describe(
    document: Document, mention: Mention, identifier: str | None, title: str | None, graph: Graph
) -> Referent:
    """The referent of a first mention, from its facts where it has them and else from its name."""
    first, last = document.tokens[mention.start], document.tokens[mention.end - 1]
    if (
        first.islower()
        and last.islower()
        and not known_as_person(graph, identifier)
        and mention.proposer in _OF_TERMS
    ):
        return Referent(NO_PERSON, is_plural=last[-1] == "s", is_term=True)
    entity = graph.kb.entity(identifier) if identifier else None
    name = title or (entity and (entity.title or entity.label))
    name = name or document.name_of(mention.start, mention.end)
    before = document.tokens[mention.start - 1] if mention.start else ""
    is_thing = before in _NOT_BEFORE_PEOPLE or name.removesuffix("s") in COUNTRY_OF
    return Referent(*_traits(graph, identifier, name, is_thing))


def describe_subject(document: Document, graph: Graph) -> Referent:
    """The article's subject. Where facts are lacking, its pronouns and its lead sentence tell."""
    subject = Referent(*_traits(graph, document.id, document.title, False), id=document.id)
    opening = Counter(
        filter(_TELLING.__contains__, map(str.lower, document.tokens[:_OPENING_TOKENS]))
    )
    male, female = (
        sum(map(opening.__getitem__, each)) for each in (MALE_PRONOUNS, FEMALE_PRONOUNS)
    )
    lead = document.tokens[slice(*lead_sentence(document))]
    nouns = [document.tokens[end - 1].lower() for _, end in defining_phrases(document)[:2]]
    if known_as_person(graph, document.id) is None:
        is_person = (
            _has_life_dates(lead)
            or not person_nouns().isdisjoint(nouns)
            or (subject.nature != NO_PERSON and male + female > opening["it"] + opening["its"])
        )
        subject.nature = A_PERSON if is_person else NO_PERSON
    if subject.nature == NO_PERSON:
        last_word = without_qualifier(document.title).rpartition(" ")[2].lower()
        subject.nouns = subject.nouns.union(*map(related_nouns, [*nouns, last_word]))
        subject.is_plural = next((word for word in lead if word in _COPULAS), "") in ("are", "were")
    elif subject.gender is None and male != female:
        subject.gender = "male" if male > female else "female"
    return subject


def _has_life_dates(lead: tuple[str, ...]) -> bool:
    copula = next((i for i, word in enumerate(lead) if word in ("is", "was")), 0)
    opening = lead[:copula]
    years = sum(word.isdigit() and len(word) == 4 for word in opening)
    is_indefinite = lead[copula + 1 : copula + 2] in (("a",), ("an",))
    return "born" in opening or (years > 1 and is_indefinite and lead[0] != "The")


@memoised
def _traits(
    graph: Graph, identifier: str | None, name: str, is_thing: bool
) -> tuple[str, str | None, str | None, frozenset[str], bool, bool]:
    bare, is_person = without_qualifier(name), known_as_person(graph, identifier)
    by_given_name = word_classes().gender_of((*name_words(name), "")[0])
    if is_person:
        return (
            A_PERSON,
            gender_in_graph(graph, identifier),
            by_given_name,
            frozenset(),
            False,
            False,
        )
    nouns, nature = type_nouns(graph, identifier, name), NO_PERSON
    is_place = ", " in bare or (identifier is not None and sort_of(graph, identifier) == PLACE)
    if is_person is None and not is_thing and not nouns - person_nouns():
        if shaped_like_person(name) or (by_given_name and " " not in bare):
            nature = PERSONAL_NAME
        elif bare.istitle() and " " not in bare and bare not in TITLES:
            nature = LONE_WORD
    return nature, None, by_given_name, nouns, is_thing and bare.endswith("s"), is_place
