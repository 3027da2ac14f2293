"""Everything that a name at one place may mean, each with its features."""

from collections.abc import Sequence

from linked_wikitext.core.document import Document
from linked_wikitext.core.graph import Graph
from linked_wikitext.lang.en.word_lists import (
    FEMALE_TITLES,
    MALE_TITLES,
    POSSESSIVES,
    is_content_word,
)
from linked_wikitext.mentions.choice import Option
from linked_wikitext.mentions.kinds import OTHER, PERSON, PLACE, sort_of
from linked_wikitext.mentions.linker.index import NameIndex
from linked_wikitext.mentions.linker.nations import nationality_options, state_options, titles_for
from linked_wikitext.mentions.linker.own_names import OwnNames, Sense
from linked_wikitext.mentions.linker.spans import NameSpan
from linked_wikitext.mentions.linker.surroundings import Surroundings
from linked_wikitext.mentions.nationalities import COUNTRY_OF
from linked_wikitext.mentions.people import gender_in_graph
from linked_wikitext.mentions.rules import (
    BY_RULE,
    SHORT_NAMES,
    WHOLE_NAMES,
    Rule,
    whole_name_features,
)
from linked_wikitext.mentions.vocabulary import is_verb, person_nouns, word_classes
from linked_wikitext.util.words import words

_BEFORE_PLACES = words("in In at near")
_INTRODUCING = words("named called")
_GENDER_OF_TITLE = dict.fromkeys(MALE_TITLES, "male") | dict.fromkeys(FEMALE_TITLES, "female")


class Meanings:
    index: NameIndex
    """The linker sets the index once it knows all the names to look up."""

    def __init__(
        self, document: Document, graph: Graph, own: OwnNames, around: Surroundings
    ) -> None:
        self._document, self._graph, self._own, self._around = document, graph, own, around

    def lookups(self, found: NameSpan) -> Sequence[str]:
        """The names that `options` may ask the index about."""
        if found.name in COUNTRY_OF:
            return titles_for(found.name)
        names = () if self._own.gives_whole(found.bare or found.name) else (found.name,)
        return (*names, found.region) if found.region else names

    def options(self, found: NameSpan) -> list[Option]:
        span, name, around = found.span, found.name, self._around
        if name.endswith("$"):
            return []  # `US$` is a currency.
        if name in COUNTRY_OF:
            return nationality_options(self._document, name, span, around, self._own, self.index)
        if found.bare and not self._affix_belongs_to_name(found):
            return []
        if found.region and (place := self.index.article(found.region)):
            return [
                Option(place, Rule.NAME_WITH_REGION, whole_name_features(Rule.NAME_WITH_REGION))
            ]
        senses = self._own.senses(name, span[0])
        candidates = {} if senses and self._own.gives_whole(name) else self.index.candidates(name)
        if not (senses or candidates):
            return []
        doubts = around.doubts(name, span)
        options = self._own_options(senses, found, doubts) if senses else {}
        for identifier, own_features in candidates.items():
            sort = sort_of(self._graph, identifier)
            if sort == PERSON and around.acts_outside_life(span, identifier):
                continue
            option = options.setdefault(identifier, Option(identifier, Rule.NAME_INDEX, []))
            if option.features:
                option.features = [*option.features, "is given by the text and by the name index"]
            else:
                neighbours = around.adjacent_words(span, sort)
                agreement = around.agreement(span, identifier, sort)
                option.features = [*own_features, *neighbours, *agreement, *doubts]
        for state in state_options(name, span, around, self._own):
            options.setdefault(state.id, state)
        return list(options.values())

    def _own_options(
        self, senses: list[Sense], found: NameSpan, doubts: list[str]
    ) -> dict[str | None, Option]:
        options: dict[str | None, Option] = {}
        for rule, identifier in _strongest(senses):
            if identifier in options:
                option = options[identifier]
                option.features = [*option.features, BY_RULE[rule]]
            elif rule not in SHORT_NAMES or not self._means_another(found, rule, identifier):
                is_whole = rule in WHOLE_NAMES
                sort = "a short name" if rule in SHORT_NAMES else "a name from the text"
                features = [
                    f"is {'a whole' if is_whole else 'a partial'} name from the text",
                    BY_RULE[rule],
                    *self._around.adjacent_words(found.span, sort),
                    *(f"is {sort} that {doubt}" for doubt in doubts),
                ]
                if not is_whole and self.index.article(found.name) not in (None, identifier):
                    features.append(f"{BY_RULE[rule]}, though it is the title of another")
                options[identifier] = Option(identifier, rule, features)
        return options

    def _means_another(self, found: NameSpan, rule: Rule, identifier: str | None) -> bool:
        """Say whether a short name means another here, as `Mrs. Babbage` is not Charles."""
        start = found.span[0]
        before = self._around.before(start)
        if gender := _GENDER_OF_TITLE.get(before):
            entity = self._graph.kb.entity(identifier) if identifier else None
            given_name = entity.label.partition(" ")[0] if entity else ""
            own = gender_in_graph(self._graph, identifier) or word_classes().gender_of(given_name)
            return own not in (None, gender)
        if before in _BEFORE_PLACES and self._around.after(found.span[1]) not in POSSESSIVES:
            namesake = self.index.article(found.name)
            return namesake is not None and sort_of(self._graph, namesake) in (PLACE, OTHER)
        if rule not in (Rule.FIRST_NAME, Rule.SUBJECTS_FIRST_NAME):
            return False
        noun = self._around.before(start - 1) if before in (",", ":") else before
        is_role = noun.removesuffix("s") in person_nouns() or noun == "children"
        # `As a child, Rosalind collected ferns.`
        is_phrase = before == "," and self._around.before(max(start - 3, 0)).lower() == "as"
        return before in _INTRODUCING or (is_role and not is_phrase)

    def _affix_belongs_to_name(self, found: NameSpan) -> bool:
        """Whether `The Who` or `McDonald's` is a name, where `The Army` and `Wendy's` are none."""
        (start, end), name, bare = found.span, found.name, found.bare
        if self._document.tokens[end - 1].isalpha() and not name.startswith("The "):
            return bool(self.index.spells(name) or self._own.gives_whole(name))
        if not self.index.spells(name) or self._own.senses(bare or "", start):
            return False
        if name.endswith("!") or not (name.endswith("'s") or self._around.capitals.opens(start)):
            return True
        after = self._around.after(end)
        is_owner = name.endswith("'s") and is_content_word(after) and not is_verb(after)
        if is_owner and word_classes().gender_of(bare or ""):
            return False
        article = self.index.article(name)
        return article is not None and set(self.index.candidates(bare or "")) <= {article}


def _strongest(senses: list[Sense]) -> list[Sense]:
    """A definition settles an acronym, and a surname in the text outranks an alias in the graph."""
    if len(senses) == 1:
        return senses
    rules = dict(senses)
    if Rule.DEFINED_ACRONYM in rules:
        return [(Rule.DEFINED_ACRONYM, rules[Rule.DEFINED_ACRONYM])]
    if Rule.SURNAME in rules:
        return [sense for sense in senses if sense[0] != Rule.ONE_WORD_ALIAS]
    return senses
