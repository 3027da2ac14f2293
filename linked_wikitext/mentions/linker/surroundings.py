"""What the words around a name say about it, as features of each thing that it may mean."""

from bisect import bisect_right
from functools import lru_cache

from linked_wikitext.core.document import Document, Span
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.lang.en.name_runs import capitals_of
from linked_wikitext.lang.en.word_lists import AUXILIARIES, GENERIC_NAME_WORDS, QUOTES, TITLES
from linked_wikitext.mentions.kinds import PERSON, TYPE_NOUNS, occupation_nouns, type_nouns
from linked_wikitext.mentions.vocabulary import is_verb, word_class, word_classes

_YEAR_REACH = 40
_OPENING_DATE = len(("On", "March", "21", ",", "2013"))
_YEARS_REMEMBERED = 10
"""A thing is still talked of as present for a while after its end."""


class Surroundings:
    def __init__(self, document: Document, graph: Graph, given: Document) -> None:
        """`given` is the document before its letter case was guessed."""
        self._document, self._tokens, self._graph = document, document.tokens, graph
        self._given_tokens = given.tokens
        self._breaks = {0, *document.sentence_ends}
        self._words = word_classes()
        self.capitals = capitals_of(document)

    def before(self, position: int) -> str:
        """The token before, or nothing at the start of a sentence."""
        return "" if position in self._breaks else self._tokens[position - 1]

    def after(self, end: int) -> str:
        return "" if end in self._breaks else self._tokens[end]

    def adjacent_words(self, span: Span, sort: str) -> tuple[str, str]:
        return _adjacent_words(sort, self.before(span[0]), self.after(span[1]))

    def doubts(self, name: str, span: Span) -> list[str]:
        """The reasons to think that these words are no name, or only a part of one."""
        (start, end), found = span, []
        if self._tokens[start] != self._given_tokens[start]:
            found.append(f"has guessed capitals on {'one word' if end - start == 1 else 'words'}")
        if end - start == 1:
            is_common = name.lower() in self._words.common and not name.isupper()
            if self.capitals.may_be_plain_word(span):
                found.append(f"opens the sentence, as a {'common' if is_common else 'rare'} word")
            elif is_common:
                found.append("is a common word")
            if self.capitals.is_common_word(name):
                found.append("is also written in lower case here")
            if self._words.gender_of(name):
                found.append("is a given name")
        if self.after(end) == "of" and self.after(end + 1).istitle():
            last = self._tokens[end - 1]
            if end - start == 1 or last in GENERIC_NAME_WORDS or last in TITLES:
                found.append("heads a longer name")
        return found

    def agreement(self, span: Span, identifier: str, sort: str) -> list[str]:
        """Whether a noun beside the name, and a year before it, fit this entity."""
        found = []
        if (lifetime := _lifetime(self._graph, identifier)) and (
            year := self._year_before(span[0])
        ):
            first, last = lifetime
            if first <= year <= last + _YEARS_REMEMBERED:
                found.append("existed in the year")
            else:
                found.append(f"is {sort} from {'after' if year < first else 'before'} the year")
        noun = self._noun_before(span[0])
        if noun in self._words.occupations and sort == PERSON:
            if own := occupation_nouns(self._graph, identifier):
                found.append(f"has {'this' if noun in own else 'another'} occupation")
        elif noun in TYPE_NOUNS and (entity := self._graph.kb.entity(identifier)):
            own = type_nouns(self._graph, identifier, entity.title or entity.label)
            if own:
                found.append(f"is of {'this' if noun in own else 'another'} type")
        return found

    def fits_year(self, span: Span, identifier: str) -> bool | None:
        """Whether it existed in the last year before the name. None where either is unknown."""
        return _lived_in(self._graph, identifier, self._year_before(span[0]))

    def acts_outside_life(self, span: Span, identifier: str) -> bool:
        """`In 2021 X started a podcast` is not said of someone who died in 1934."""
        after = self.after(span[1])
        if not is_verb(after) or after in AUXILIARIES:
            return False
        ends = self._document.sentence_ends
        sentence = bisect_right(ends, span[0])
        first = ends[sentence - 1] if sentence else 0
        opening = self._tokens[first : min(first + _OPENING_DATE, span[0])]
        year = _last_year(opening) if opening[:1] in (("In",), ("On",)) else None
        return _lived_in(self._graph, identifier, year) is False

    def _noun_before(self, position: int) -> str:
        """`architect` in `the architect X`; so too in `the album "X"` and `the city of X`."""
        word = self.before(position)
        return self.before(position - 1) if word == "of" or word in QUOTES else word

    def _year_before(self, position: int) -> int | None:
        return _last_year(self._tokens[max(position - _YEAR_REACH, 0) : position])


def _lived_in(graph: Graph, identifier: str, year: int | None) -> bool | None:
    if year is None or (lifetime := _lifetime(graph, identifier)) is None:
        return None
    return lifetime[0] <= year <= lifetime[1] + _YEARS_REMEMBERED


def _last_year(tokens: tuple[str, ...]) -> int | None:
    years = (int(each) for each in filter(str.isdecimal, reversed(tokens)) if len(each) == 4)
    return next(years, None)


@lru_cache(maxsize=1 << 16)
def _adjacent_words(sort: str, before: str, after: str) -> tuple[str, str]:
    return (
        f"is {sort} after {word_class(before) if before else 'a full stop'}",
        f"is {sort} before {word_class(after or '.')}",
    )


@memoised
def _lifetime(graph: Graph, identifier: str) -> tuple[float, float] | None:
    entity, schema = graph.kb.entity(identifier), graph.schema
    began, ended = (
        [date.parts[0] for relation, date in entity.dates if relation in wanted] if entity else []
        for wanted in (schema.openings, schema.closings)
    )
    if not (began or ended):
        return None
    return min(began, default=float("-inf")), max(ended, default=float("inf"))
